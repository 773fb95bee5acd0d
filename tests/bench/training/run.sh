#!/usr/bin/env bash
# run.sh DATA: agreement with hmmlearn, the quality of default fits, threads and memory.
# It reads the earthquakes and Japanese Vowels from DATA/series.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/bench/python.sh
source "$here/../python.sh"

data=${1:?usage: run.sh DATA}
bench_python "$here/agreement.py"
echo
bench_python "$here/quality.py" "$data"
echo
bench_python "$here/scaling.py"
