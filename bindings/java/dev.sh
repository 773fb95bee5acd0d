#!/usr/bin/env bash
# dev.sh test|test-all|lint: the Java binding's part of ./dev.
set -euo pipefail
# shellcheck source=bindings/java/maven.sh
source "$(dirname "${BASH_SOURCE[0]}")/maven.sh"

# The server comes with a JDK that is new enough for Lucene 10 too.
install_opensearch() {
  [[ ! -e $1/libexec/opensearch/bin/opensearch ]] || return 0
  command -v micromamba >/dev/null ||
    die "the OpenSearch test installs its server from conda-forge: install micromamba first"
  echo "dev: installing OpenSearch in $1" >&2
  micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge \
    opensearch=3.5.0 >&2
}

case ${1:-} in
  test)
    build_jni
    maven verify
    ;;
  test-all)
    build_jni
    install_opensearch "$build/opensearch"
    maven -Psolr,spark,server -Dopensearch.prefix="$build/opensearch" verify
    ;;
  lint)
    configure_jni
    tidy "$root"/bindings/java/jni/*.cpp
    maven -Psolr,spark,benchmarks,lint -DskipTests verify
    ;;
  *) die "usage: dev.sh test|test-all|lint" ;;
esac
