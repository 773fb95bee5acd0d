#!/usr/bin/env bash
# run.sh DATA_DIR: the segmenter beside jieba-rs, on the UTF-8 files of DATA_DIR/text.
# The counts model is trained on DATA_DIR/open/gcdt/train.
set -euo pipefail
# shellcheck source=cmake/dev/common.sh
source "$(dirname "$0")/../../../cmake/dev/common.sh"

data=${1:?usage: run.sh DATA_DIR}
work=$build/bench/segmenter
peer=$("$root/tests/bench/segmenter/build_peer.sh")
configure_for_tests
build_targets hmm hmm_program segmenter_bench
mkdir -p "$work"
need python3-jieba
awk 'NR % 34 == 0 && NR <= 340000' /usr/lib/python3/dist-packages/jieba/dict.txt >"$work/words.txt"
cat "$data"/text/*.txt >"$work/text.txt"
"$build/hmm" train segmenter "$data/open/gcdt/train" --method counts -o "$work/counts.hmm" >&2

"$build/bench/segmenter_bench" "$peer" "$work/text.txt" "$work/counts.hmm" "$work/words.txt" \
  --benchmark_repetitions=7 --benchmark_enable_random_interleaving=true

for _ in {1..10}; do cat "$work/text.txt"; done >"$work/large.txt"
bytes=$(wc -c <"$work/large.txt")
median=$(for _ in {1..5}; do
  start=$(date +%s%N)
  "$build/hmm" segment --input "$work/large.txt" >/dev/null
  echo $(($(date +%s%N) - start))
done | sort -n | sed -n 3p)
rm "$work/large.txt"
echo
echo "hmm segment on $((bytes / 1000000)) MB: $((bytes * 1000 / median)) MB/s"
echo "libhmm.so: $(wc -c <"$build/libhmm.so") bytes"
