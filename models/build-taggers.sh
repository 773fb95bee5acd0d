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
python3 "$here/join_affixes.py" "$open/zh_gsdsimp-ud-train.conllu" >"$work/gsd-joined.txt"

build_program
"$build/hmm" train tagger "$open/zh_gsdsimp-ud-train.conllu" \
  --auxiliary "$work/gsd-joined.txt" --auxiliary "$open/gcdt" \
  --word-list "$work/jieba.txt" --char-map "$work/characters.txt" \
  --name "zh-tagger-$version" --notice "$here/zh-tagger.notice.txt" -o "$here/zh-tagger.hmm"
"$build/hmm" train tagger "$open/en_ewt-ud-train.conllu" \
  --name "en-tagger-$version" --notice "$here/en-tagger.notice.txt" -o "$here/en-tagger.hmm"
