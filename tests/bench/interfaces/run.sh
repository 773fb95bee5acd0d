#!/usr/bin/env bash
# run.sh DATA: each feature through each interface, beside the C call. In the environment, CASES is
# a regular expression that picks cases, and INTERFACES a list such as Go,program.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=bindings/go/environment.sh
source "$here/../../../bindings/go/environment.sh"
# shellcheck source=bindings/java/maven.sh
source "$root/bindings/java/maven.sh"
# shellcheck source=bindings/postgres/server.sh
source "$root/bindings/postgres/server.sh"

data=${1:?usage: run.sh DATA}
need libsqlite3-dev python3 time
configure_for_tests
configure_extension
enable_binding sqlite
build_targets interfaces_bench hmm_sqlite hmm_postgres
build_java_benchmarks
need_go
install_library
go build -C "$here/go" -o "$build/bench/go_runner"

with_server /usr/bin/python3 -B "$here/interfaces.py" "$data" "$benchmark_classpath" |
  grep -v '^\(Creating\|Dropping\) '
