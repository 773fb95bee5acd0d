#!/usr/bin/env bash
# run.sh DATA_DIR [speed|accuracy]: the tagger beside NLTK's perceptron and jieba-rs.
# docs/benchmarks/tagger.md says what DATA_DIR must hold.
set -euo pipefail
# shellcheck source=cmake/dev/common.sh
source "$(dirname "$0")/../../../cmake/dev/common.sh"

data=${1:?usage: run.sh DATA_DIR [speed|accuracy]}
here=$root/tests/bench/tagger
work=$build/bench/tagger
hmm=$build/hmm
ewt=$data/open/en_ewt-ud
gsd=$data/open/zh_gsdsimp-ud
export PYTHONDONTWRITEBYTECODE=1

# nltk TREEBANK: prints its accuracy and words a second.
nltk() {
  "$work-python/bin/python" "$here/nltk_peer.py" "$1"-{train,dev}.conllu "$work-python/${1##*/}.json"
}

# score GOLD MODEL [EVAL_OPTION...]: the accuracy on all words, and on unknown ones.
score() {
  "$hmm" eval "$1" --model "${@:2}" |
    awk '/^tag accuracy/ { all = $NF } /^unknown-word/ { print all " (" $NF ")" }'
}

# trained GOLD TRAIN_ARGUMENT...
trained() {
  "$hmm" train tagger "${@:2}" -o "$work/model.hmm"
  score "$1" "$work/model.hmm"
}

speed() {
  local peer nltk_speed
  peer=$("$root/tests/bench/segmenter/build_peer.sh")
  cat "$data"/text/*.txt >"$work/text.txt"
  python3 "$here/split_treebank.py" "$ewt-dev.conllu" "$work"
  nltk_speed=$(nltk "$ewt" | cut -d ' ' -f 2)
  "$build/bench/tagger_bench" "$peer" "$work/text.txt" "$root/models/en-tagger.hmm" \
    "$work/untagged.txt" --benchmark_repetitions=7 --benchmark_enable_random_interleaving=true \
    --benchmark_format=csv 2>/dev/null | awk -F , -v nltk="$nltk_speed" '
    function chinese(job, name) {
      printf "| %s | %.0f MB/s | jieba-rs, %.0f MB/s | %.2f |\n", job, rate[name] / 1e6,
        rate["jieba"] / 1e6, rate[name] / rate["jieba"]
    }
    /_median/ { split($1, name, /["\/]/); rate[name[2]] = $7 }
    END {
      print "| Job | libhmm | Peer | Ratio |\n|---|---|---|---|"
      printf "| English words | %.1f million words/s | NLTK, %d words/s | %.0f |\n",
        rate["english"] / 1e6, nltk, rate["english"] / nltk
      chinese("Raw Chinese: cut and tag", "tags")
      chinese("The same, with folded terms", "terms")
      chinese("The same, with confidences", "confidences")
    }'
}

supervised() {
  local daily=$data/measure/peoples_daily_199801.txt kept method
  kept=$(($(wc -l <"$daily") * 9 / 10))
  head -n "$kept" "$daily" >"$work/daily-train.txt"
  tail -n "+$((kept + 1))" "$daily" >"$work/daily-test.txt"
  printf '| Tagger | EWT | GSDSimp | People'\''s Daily |\n|---|---|---|---|\n'
  echo "| Shipped models | $(score "$ewt-dev.conllu" "$root/models/en-tagger.hmm")" \
    "| $(score "$gsd-dev.conllu" "$root/models/zh-tagger.hmm") | |"
  for method in context counts; do
    echo "| \`--method $method\` | $(trained "$ewt"-{dev,train}.conllu --method $method)" \
      "| $(trained "$gsd"-{dev,train}.conllu --method $method)" \
      "| $(trained "$work"/daily-{test,train}.txt --method $method) |"
  done
  echo "| NLTK's perceptron | $(nltk "$ewt" | cut -d ' ' -f 1) | $(nltk "$gsd" | cut -d ' ' -f 1) | |"
}

# unsupervised NAME TREEBANK
unsupervised() {
  local gold=$2-dev.conllu raw=(--raw "$work/untagged.txt") size start
  python3 "$here/split_treebank.py" "$2-train.conllu" "$work" 30 300 3000
  printf '\n| %s: start | Alone | With Baum-Welch |\n|---|---|---|\n' "$1"
  start=(--method counts --tag-dict "$work/dictionary.txt")
  echo "| A tag dictionary | | $(trained "$gold" "${start[@]}" "${raw[@]}" | cut -d ' ' -f 1) |"
  for size in 30 300 3000; do
    start=(--method counts "$work/tagged-$size.txt")
    echo "| $size tagged sentences | $(trained "$gold" "${start[@]}" | cut -d ' ' -f 1)" \
      "| $(trained "$gold" "${start[@]}" "${raw[@]}" | cut -d ' ' -f 1) |"
  done
}

accuracy() {
  echo
  supervised
  unsupervised EWT "$ewt"
  unsupervised GSDSimp "$gsd"
  echo
  python3 "$here/calibration.py" "$hmm" "$root/models/en-tagger.hmm" "$ewt-dev.conllu" \
    "$root/models/zh-tagger.hmm" "$gsd-dev.conllu"
}

mkdir -p "$work"
python_environment "$work-python" nltk==3.10.4
configure_for_tests
build_targets hmm hmm_program tagger_bench
if [[ ${2:-} != accuracy ]]; then speed; fi
if [[ ${2:-} != speed ]]; then accuracy; fi
