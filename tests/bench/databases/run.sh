#!/usr/bin/env bash
# run.sh DATA: the SQLite and PostgreSQL extensions beside built-in tokenizers, on DATA/text.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=bindings/postgres/server.sh
source "$here/../../../bindings/postgres/server.sh"

data=${1:?usage: run.sh DATA}
need libsqlite3-dev python3
configure_extension
enable_binding sqlite
build_targets hmm_sqlite hmm_postgres
with_server /usr/bin/python3 -B "$here/databases.py" "$data" | grep -v '^\(Creating\|Dropping\) '
