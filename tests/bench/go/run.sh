#!/usr/bin/env bash
# run.sh DATA: the Go binding beside gojieba and C, and bleve's phrases, on DATA/measure/cmrc2018.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=bindings/go/environment.sh
source "$here/../../../bindings/go/environment.sh"

data=${1:?usage: run.sh DATA}/measure/cmrc2018
work=$build/bench/go
need python3
need_go
install_library
mkdir -p "$work"
cut -f 2 "$data/passages.tsv" >"$work/paragraphs.txt"
cut -f 2 "$data/queries.tsv" >"$work/queries.txt"
go test -C "$here" -c -o "$work/bench"

"$work/bench" -test.bench . -test.benchtime 20ms -rounds 15 \
  -paragraphs "$work/paragraphs.txt" -queries "$work/queries.txt" | python3 "$here/table.py"

echo
go test -C "$root/bindings/go/hmmbleve" -count 1 -v -run AnyStretch \
  -args -documents "$work/paragraphs.txt" | grep -o '[0-9]* of [0-9]* stretches.*'
