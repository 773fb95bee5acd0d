#!/usr/bin/env bash
# run.sh DATA_DIR: word F1 on the test sets of DATA_DIR/measure, beside jieba and Lucene's smartcn.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=cmake/dev/common.sh
source "$here/../../../cmake/dev/common.sh"

data=${1:?usage: run.sh DATA_DIR}
work=$build/bench/accuracy
command -v javac >/dev/null || need default-jdk-headless
need python3-jieba liblucene8-java
build_program
"$root/models/word_lists.sh" "$work"
/usr/bin/python3 "$here/accuracy.py" "$build/hmm" "$data" "$work"
