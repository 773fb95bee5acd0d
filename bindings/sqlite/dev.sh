#!/usr/bin/env bash
# dev.sh test|test-all|lint
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=cmake/dev/common.sh
source "$here/../../cmake/dev/common.sh"

need libsqlite3-dev
configure_for_tests
enable_binding sqlite
case ${1:-} in
  test | test-all)
    build_targets hmm_program hmm_sqlite hmm_sqlite_other_units hmm_sqlite_linked_app
    # Debian's Python, unlike many, lets SQLite load extensions.
    PYTHONPATH=$here/../common /usr/bin/python3 -B "$here/tests/sqlite_test.py"
    ;;
  lint) tidy "$here"/*.c "$here"/tests/*.c "$here"/../common/*.c ;;
  *) die "usage: dev.sh test|test-all|lint" ;;
esac
