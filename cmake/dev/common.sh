# shellcheck shell=bash
# Installing and building, for ./dev and the scripts of the bindings and benchmarks.
# All of it reports on standard error, which leaves standard output to results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

die() {
  echo "dev: $*" >&2
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need PACKAGE...: installs the Debian packages that are missing.
need() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: no apt-get here, so these must be installed already: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  echo "dev: installing ${missing[*]}" >&2
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  as_root "${apt[@]}" update >&2 || echo "dev: going on with the package lists at hand" >&2
  as_root "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# python_environment FOLDER REQUIREMENT...: makes a virtual environment that holds them.
python_environment() {
  local folder=$1
  shift
  if [[ $(cat "$folder/requirements" 2>/dev/null) == "$*" ]]; then return; fi
  need python3 python3-venv
  echo "dev: installing $* in $folder" >&2
  python3 -m venv "$folder"
  "$folder/bin/pip" install --quiet --disable-pip-version-check "$@" >&2
  echo "$*" >"$folder/requirements"
}

# configure [CMAKE_OPTION...]
configure() {
  need g++ cmake ninja-build libicu-dev libhwy-dev libboost-serialization-dev libeigen3-dev \
    libxxhash-dev nlohmann-json3-dev libcli11-dev
  if (($#)) || [[ ! -e $build/CMakeCache.txt ]]; then
    local generator=()
    [[ -e $build/CMakeCache.txt ]] || generator=(-G Ninja)
    cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >&2
  fi
}

# configure_for_tests [CMAKE_OPTION...]
# shellcheck disable=SC2120
configure_for_tests() {
  need doctest-dev librapidcheck-dev libbenchmark-dev pkg-config python3 locales
  configure -DHMM_BUILD_TESTS=ON -DHMM_BUILD_BENCHMARKS=ON ${HMM_WERROR:+-DHMM_WERROR=ON} "$@"
}

build_targets() {
  cmake --build "$build" --target "$@" >&2
}

build_program() {
  configure
  build_targets hmm hmm_program
}

# enable_binding NAME: adds a folder of bindings/ to the CMake build.
enable_binding() {
  local enabled
  enabled=$(sed -n 's/^HMM_BINDINGS:STRING=//p' "$build/CMakeCache.txt" 2>/dev/null || true)
  [[ ";$enabled;" == *";$1;"* ]] || configure -DHMM_BINDINGS="${enabled:+$enabled;}$1"
}

# project_files PATTERN...: the files, tracked or new, that match git's patterns.
project_files() {
  git -C "$root" ls-files --cached --others --exclude-standard -- "$@"
}

# tidy FILE...: clang-tidy on C and C++ sources that the build knows. Version 22 skips system headers,
# which makes it several times quicker.
tidy() {
  need clang-tidy-22
  printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p "$build" 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
}
