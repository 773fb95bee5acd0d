#!/usr/bin/env bash
# dev.sh test|test-all|lint
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=bindings/go/environment.sh
source "$here/environment.sh"

# Go's cache of results does not know when the C library has changed.
go_test() { go test -C "$here/$1" -count=1 "${@:2}"; }

lint() {
  local module unformatted
  GOBIN=$build/go/bin go install honnef.co/go/tools/cmd/staticcheck@v0.8.2
  for module in "$here/hmm" "$here/hmmbleve" "$root/tests/bench/interfaces/go"; do
    unformatted=$(gofmt -l "$module")
    [[ -z $unformatted ]] || die "gofmt would change $unformatted"
    (cd "$module" && go vet ./... && "$build/go/bin/staticcheck" ./...)
  done
}

need_go
install_library
case ${1:-} in
  test | test-all)
    go_test hmm
    go_test hmmbleve
    need python3
    python3 -B "$here/docs_test.py" -k fragment
    ;;&
  test-all)
    go_test hmm -race
    GOEXPERIMENT=cgocheck2 go_test hmm
    need git
    python3 -B "$here/docs_test.py" -k elsewhere
    ;;
  test) ;;
  lint) lint ;;
  *) die "usage: dev.sh test|test-all|lint" ;;
esac
