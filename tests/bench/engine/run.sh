#!/usr/bin/env bash
# run.sh DATA [--filter PATTERN] [--alone]: inference and training beside hmmlearn and dynamax.
# It draws its own sequences, and does not read DATA.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=cmake/dev/common.sh
source "$here/../../../cmake/dev/common.sh"

environment=$build/bench/engine-venv
python_environment "$environment" hmmlearn==0.3.3 dynamax==1.0.3 jax==0.10.2

# The peers get the best BLAS kernels of the processor, and one thread.
unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
export OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
# Freed memory is used again, so that no side is timed on page faults.
export MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000
export JAX_PLATFORMS=cpu JAX_COMPILATION_CACHE_DIR=$build/bench/jax-cache
export JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS=0
export HMM_LIBRARY=$build/libhmm.so PYTHONPATH=$here/..
exec "$environment/bin/python" "$here/engine.py" "${@:2}"
