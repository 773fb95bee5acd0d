#!/usr/bin/env bash
# lint.sh format|check [FILE...]: the linters of everything but the bindings' own languages.
set -euo pipefail
# shellcheck source=cmake/dev/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# A folder of src/ includes only itself and folders of earlier layers; the program uses the library
# through hmm.h alone, and base/ for plumbing.
check_folder_order() {
  local layers=(base "kernels unicode" "trellis emission lexicon" model train text format capi)
  local earlier="" layer folder failed=0
  for layer in "${layers[@]}" cli; do
    if [[ $layer == cli ]]; then earlier="base|"; fi
    for folder in $layer; do
      if grep -rn '^#include "' "src/$folder" | grep -Ev "#include \"($earlier$folder)/"; then
        failed=1
      fi
    done
    earlier+="${layer// /|}|"
  done
  ((failed == 0)) || die "these includes go against the order of the folders"
}

check_scripts() {
  need shellcheck
  project_files dev .ci/run '*.sh' | xargs shellcheck --external-sources
  python_environment "$build/lint" ruff==0.14.0 mypy==1.18.2 numpy
  "$build/lint/bin/ruff" check --quiet .
  "$build/lint/bin/ruff" format --quiet --check .
  project_files '*.py' ':!*_test.py' | xargs -r "$build/lint/bin/mypy"
}

verb=$1
shift
files=("$@")
for file in "$@"; do
  [[ $file =~ \.(h|c|cpp)$ ]] || die "$file is no C or C++ file"
done
if (($# == 0)); then
  need git
  cd "$root"
  mapfile -t files < <(project_files '*.h' '*.c' '*.cpp')
fi

need clang-format-19
if [[ $verb == format ]]; then exec clang-format-19 -i "${files[@]}"; fi
clang-format-19 --dry-run --Werror "${files[@]}"
(cd "$root" && check_folder_order)
configure_for_tests
if (($# == 0)); then
  check_scripts
  # A binding lints its own sources, as it knows the headers that they need.
  mapfile -t files < <(project_files '*.c' '*.cpp' ':!bindings')
fi
mapfile -t sources < <(printf '%s\n' "${files[@]}" | grep -v '\.h$')
if ((${#sources[@]})); then tidy "${sources[@]}"; fi
