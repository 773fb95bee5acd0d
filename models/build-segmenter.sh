#!/usr/bin/env bash
# Rebuilds models/zh-segmenter.hmm. docs/training-segmenters.md says what DATA_DIR must hold.
set -euo pipefail

(($# == 1)) || { echo "usage: $0 DATA_DIR" >&2 && exit 2; }
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=cmake/dev/common.sh
source "$here/../cmake/dev/common.sh"
[[ -d $1/open/gcdt ]] || die "$1 has no open/gcdt"
export PYTHONDONTWRITEBYTECODE=1

# A new number for every change of tokens: an index built with one must be rebuilt for the next.
name=zh-segmenter-1
work=$build/segmenter-sources

"$here/word_lists.sh" "$work"
python3 "$here/restyle_treebanks.py" "$1/open" "$work/jieba.txt" "$work/icu.txt" "$work"
for corpus in gcdt gsd; do
  python3 "$here/vary_sentences.py" "$work/$corpus.txt" 3 "$work" \
    /usr/lib/python3/dist-packages/jieba/dict.txt >"$work/$corpus-varied.txt"
done

build_program
"$build/hmm" train segmenter "$work/gcdt-varied.txt" "$work/names.txt" \
  --auxiliary "$work/gsd-varied.txt" \
  --word-list "$work/jieba.txt" --word-list "$work/icu.txt" --char-map "$work/characters.txt" \
  --iterations 8 --name "$name" --notice "$here/zh-segmenter.notice.txt" \
  -o "$here/zh-segmenter.hmm"
