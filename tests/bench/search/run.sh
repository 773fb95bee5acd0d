#!/usr/bin/env bash
# run.sh DATA: ranking, phrases and index sizes in Lucene, bleve and SQLite.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=bindings/go/environment.sh
source "$here/../../../bindings/go/environment.sh"
# shellcheck source=bindings/java/maven.sh
source "$root/bindings/java/maven.sh"

data=${1:?usage: run.sh DATA}
cmrc=$(realpath -e "$data/measure/cmrc2018")
need libsqlite3-dev python3
enable_binding sqlite
build_targets hmm_sqlite
build_java_benchmarks
need_go
install_library

java -cp "$benchmark_classpath" -Dcmrc="$cmrc" org.libhmm.benchmarks.Retrieval
echo
cut -f 2 "$cmrc/passages.tsv" >"$build/passages.txt"
go test -C "$root/bindings/go/hmmbleve" -count 1 -v -run AnyStretch \
  -args -documents "$build/passages.txt" | grep -o '[0-9]* of [0-9]* stretches.*'
echo
PYTHONPATH=$root/bindings/common /usr/bin/python3 -B "$here/fts5.py" "$data"
