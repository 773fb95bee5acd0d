#!/usr/bin/env bash
# Writes the word lists and the character map that the shipped models learn from, out of Debian's
# packages: OUT_DIR/jieba.txt, icu.txt and characters.txt, and a corpus of names, names.txt.
set -euo pipefail

(($# == 1)) || { echo "usage: $0 OUT_DIR" >&2 && exit 2; }
out=$1
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=cmake/dev/common.sh
source "$here/../cmake/dev/common.sh"
need python3-jieba opencc libicu-dev

mkdir -p "$out"
for table in TSCharacters TWVariantsRev HKVariantsRev; do
  opencc_dict -i "/usr/share/opencc/$table.ocd2" -o "$out/$table.txt" -f ocd2 -t text
done
c++ -std=c++20 "$here/print_icu_words.cpp" -licuuc -licudata -o "$out/print_icu_words"
"$out/print_icu_words" >"$out/icu_all.txt"
python3 "$here/select_words.py" /usr/lib/python3/dist-packages/jieba/dict.txt "$out"
