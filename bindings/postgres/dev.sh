#!/usr/bin/env bash
# dev.sh test|test-all|lint
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=bindings/postgres/server.sh
source "$here/server.sh"

configure_extension
case ${1:-} in
  test | test-all)
    need python3
    build_targets hmm_program hmm_postgres
    PYTHONPATH=$here/../common python3 -B "$here/tests/library_test.py"
    if [[ $1 == test-all ]]; then with_server /usr/bin/python3 -B "$here/tests/server_test.py"; fi
    ;;
  lint) tidy "$here"/*.c ;;
  *) die "usage: dev.sh test|test-all|lint" ;;
esac
