#!/usr/bin/env bash
# run.sh BUILD [SECONDS [NAME]]: runs each fuzzer for that long, or else for a short seeded run.
# Corpora and findings stay in BUILD/fuzz.
set -euo pipefail

build=$(realpath "$1")
examples=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../models/examples")
mkdir -p "$build"/fuzz/{binary_model,json_model,statistics,dictionary,corpus,text,table}
cd "$build/fuzz"

write_seeds() {
  local hmm=$build/hmm kind method family choice
  printf '我们/r 喜欢/v 北京/n 。/w\n他们/r 在/p 上海/n 买/v KX350/n 。/w\n' >tagged.txt
  printf 'year,x,y\n2001,1,7\n2002,9,1\n2003,2,5\n2004,8,0\n2005,1,6\n2006,7,2\n' >table.csv
  for kind in segmenter tagger; do
    for method in context counts; do
      "$hmm" train $kind tagged.txt --method $method -o "binary_model/$kind-$method"
    done
  done
  cp "$examples"/*.json json_model
  for family in poisson gaussian gmm "gaussian --covariance full" "gmm --covariance tied"; do
    # shellcheck disable=SC2086
    "$hmm" fit table.csv --states 2 --emission $family -o "json_model/$family.json" &>/dev/null
  done
  for family in json_model/*.json; do "$hmm" convert "$family" "binary_model/${family##*/}.hmm"; done
  printf '桂雾茶 3 n\r\nBlue Harbor云盘\t5\tnz\n[叹气]\nr/min\n和服\n' >dictionary/words
  printf '南京市长\tsplit=南京 市长\n江大桥\t9\tforce\n北京 0\n大学生\tsplit\n' >dictionary/rules
  printf '\x89她在中华人民共和国買了ＫＸ350，8.7%% résumé👩‍🔬 1,000 ㍿ ﬁ\r\n𠀾。' >text/mixed
  for choice in 0 8 16 24; do
    printf '%b' "\\0$(printf %o "$choice")" | cat - tagged.txt >"corpus/tagged-$choice"
  done
  printf '\0# text = a\n1-2\t我们\t_\t_\t_\t_\t_\t_\t_\t_\n1\t我\t_\tPRON\tPN\t_\t0\troot\t_\t_\n\n' >corpus/conllu
  printf '\x1219980101-01-001-001/m [中央/n 电台/n]nt 1\\/2/m -LRB-/w\n' >corpus/compounds
  printf '\x1c我们 喜欢 上海\n' >corpus/unlabelled
  printf '\x1e北京 n ns\nNew York\tn\n' >corpus/tags
  printf '\5北京 9 ns\n' >corpus/words
  printf '\7們 们\n' >corpus/characters
  printf '\1' | cat - table.csv >table/numbers
  printf '\1Title\n\nsequence;day;x;state\na;1.1.2020;"1.200,5";s\n;;;\na;2.1.2020;NA;\n' >table/rich
  printf '\0a b a\nb b\n' >table/lines
}

run() {
  local length=(-max_total_time="$seconds")
  if ((seconds == 0)); then length=(-seed=1 -runs=5000); fi
  if "$build/tests/fuzz/$1_fuzzer" "${length[@]}" -timeout=20 -artifact_prefix="$1-" "$1" &>"$1.log"; then
    echo "fuzz $1: $(tail -n 1 "$1.log")"
  else
    tail -n 60 "$1.log"
    return 1
  fi
}

seconds=${2:-0}
write_seeds
export -f run
export build seconds
# shellcheck disable=SC2016
find . -mindepth 1 -maxdepth 1 -type d -name "${3:-*}" -printf '%f\n' | xargs -P "$(nproc)" -n 1 bash -c 'run "$0"'
