#!/usr/bin/env bash
# run.sh DATA [--filter PATTERN] [--alone]: inference and training beside hmmlearn and dynamax.
# It draws its own sequences, and does not read DATA.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/bench/python.sh
source "$here/../python.sh"

# Freed memory is used again, so that no side is timed on page faults.
export MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000
bench_python "$here/engine.py" "${@:2}"
