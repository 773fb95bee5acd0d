# shellcheck shell=bash
# For the benchmarks of general HMMs: installs the Python peers, and defines bench_python.
# shellcheck source=cmake/dev/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/dev/common.sh"

python_environment "$build/bench/engine-venv" hmmlearn==0.3.3 dynamax==1.0.3 jax==0.10.2

# The peers get the best BLAS kernels of the processor, and one thread.
unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
export OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
export JAX_PLATFORMS=cpu JAX_COMPILATION_CACHE_DIR=$build/bench/jax-cache
export JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS=0
export HMM_LIBRARY=$build/libhmm.so PYTHONPATH=$root/tests/bench

bench_python() {
  "$build/bench/engine-venv/bin/python" "$@"
}
