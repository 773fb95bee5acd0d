#!/usr/bin/env bash
# Builds jieba-rs behind a C interface, and prints the library's path.
set -euo pipefail
# shellcheck source=cmake/dev/common.sh
source "$(dirname "$0")/../../../cmake/dev/common.sh"

command -v cargo >/dev/null || die "jieba-rs needs a recent cargo: see https://rustup.rs"
cargo build --quiet --release --target-dir "$build/bench/jieba" \
  --manifest-path "$root/tests/bench/segmenter/jieba_peer/Cargo.toml" >&2
echo "$build/bench/jieba/release/libjieba_peer.so"
