#!/usr/bin/env bash
# Rebuilds models/zh-tagger.hmm and models/en-tagger.hmm. docs/tagger.md says what DATA_DIR must hold.
set -euo pipefail

(($# == 1)) || { echo "usage: $0 DATA_DIR" >&2 && exit 2; }
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=cmake/dev/common.sh
source "$here/../cmake/dev/common.sh"
open=$1/open
[[ -d $open/gcdt ]] || die "$1 has no open/gcdt"

# A new number for every change of tags.
version=1
work=$build/tagger-sources

"$here/word_lists.sh" "$work"
python3 "$here/prepare_tagger_text.py" "$open/zh_gsdsimp-ud-train.conllu" "$work"
# Most of jieba's entries have a count of 2 or 3, and their tags add nothing.
awk '$2 >= 4' "$work/jieba.txt" >"$work/jieba-common.txt"

build_program
"$build/hmm" train tagger "$work/gsd.txt" \
  --auxiliary "$work/gsd-joined.txt" --auxiliary "$open/gcdt" \
  --word-list "$work/jieba-common.txt" --char-map "$work/characters.txt" \
  --name "zh-tagger-$version" --notice "$here/zh-tagger.notice.txt" -o "$here/zh-tagger.hmm"

python3 "$here/recut_english.py" "$open/en_ewt-ud-train.conllu" "$build/hmm" >"$work/ewt-recut.txt"
# Typographic quotation marks, which the treebank seldom has, are read as plain ones.
printf '\xe2\x80%b %s\n' '\x98' "'" '\x99' "'" '\x9c' '"' '\x9d' '"' >"$work/quotes.txt"
"$build/hmm" train tagger "$open/en_ewt-ud-train.conllu" \
  --auxiliary "$work/ewt-recut.txt" --char-map "$work/quotes.txt" \
  --name "en-tagger-$version" --notice "$here/en-tagger.notice.txt" -o "$here/en-tagger.hmm"
