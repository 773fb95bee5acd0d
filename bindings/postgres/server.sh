# shellcheck shell=bash
# Building the extension, and a throw-away server for its tests and benchmarks.
# shellcheck source=cmake/dev/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/dev/common.sh"

configure_extension() {
  need postgresql-common
  postgres_version=$(/usr/share/postgresql-common/supported-versions | tail -n 1)
  need "postgresql-server-dev-$postgres_version"
  configure
  enable_binding postgres
}

# with_server COMMAND...: runs it with PGHOST and the like set for a new server on loopback.
with_server() (
  need "postgresql-$postgres_version" python3-psycopg2
  # The server may run as another user, who cannot read the checkout.
  stage=$(mktemp -d)
  trap 'rm -rf "$stage"' EXIT
  DESTDIR=$stage cmake --install "$build" --component postgres >/dev/null
  chmod -R a+rX "$stage"
  PYTHONPATH=$root/bindings/common pg_virtualenv -t -v "$postgres_version" \
    -i '--encoding=UTF8 --locale=C.UTF-8' -o listen_addresses=localhost \
    -o "extension_destdir=$stage" "$@"
)
