# shellcheck shell=bash
# Standalone builds for each platform, shared by package.sh and platforms.sh.
# shellcheck source=cmake/dev/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

standalone=$build/standalone
archives=${HMM_ARCHIVES:-$build/archives}
export ZIG_GLOBAL_CACHE_DIR=$standalone/zig-cache ZIG_LOCAL_CACHE_DIR=$standalone/zig-cache

declare -A zig_targets=(
  ["linux-x86_64"]=x86_64-linux-gnu.2.17
  ["linux-aarch64"]=aarch64-linux-gnu.2.17
  ["linux-armhf"]=arm-linux-gnueabihf.2.17
  ["windows-x86_64"]=x86_64-windows-gnu
)

version=$(sed -n 's/^#define HMM_VERSION_[A-Z]* //p' "$root/include/hmm/hmm.h" | paste -sd.)
export version

# Prints the mirror that this machine's apt uses.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands it
  local list=(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian')
  [[ -n $("${list[@]}") ]] || as_root apt-get -qq update >&2 || true
  "${list[@]}" | sed -n 1p | grep .
}

# Debian's source packages hold the upstream archives unchanged. CMake checks their SHA-256.
fetch_archives() {
  if [[ -n ${HMM_ARCHIVES:-} || -e $archives/complete ]]; then return; fi
  need debian-archive-keyring
  local state=$standalone/apt mirror suite
  mirror=$(debian_mirror) ||
    die "apt knows no Debian mirror: set HMM_ARCHIVES to a folder with ICU 72.1 and Highway 1.2.0"
  mkdir -p "$state/lists/partial" "$state/parts" "$archives"
  for suite in bookworm trixie; do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$state/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$state/sources.list"
    -o Dir::Etc::SourceParts="$state/parts" -o Dir::State::Lists="$state/lists"
    -o Dir::Cache="$state" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update >&2
  (cd "$archives" && "${apt[@]}" source --download-only --tar-only icu/bookworm highway/trixie >&2)
  touch "$archives/complete"
}

# Zig's runtime has plain versions of C's memory and math routines (its memset stores a byte at a
# time), and the linker prefers them to the system's. This takes them out of our copy of Zig.
use_system_routines() {
  local imports='/"compiler_rt\/(mem[a-z]+|bcmp|exp2?|log[0-9]*|sin|cos|sincos)\.zig"/'
  if [[ -n $(sed -En "${imports}p" "$1") ]]; then sed -Ei "${imports}d" "$1"; fi
}

# Sets $zig.
install_toolchain() {
  need cmake ninja-build binutils icu-devtools libboost-serialization-dev libeigen3-dev \
    libxxhash-dev nlohmann-json3-dev libcli11-dev
  python_environment "$standalone/zig" ziglang==0.15.2
  zig=$(echo "$standalone"/zig/lib/python*/site-packages/ziglang/zig)
  use_system_routines "${zig%/*}/lib/compiler_rt.zig"
  fetch_archives
}

require_platforms() {
  local platform
  for platform in "$@"; do
    [[ -n ${zig_targets[$platform]:-} ]] || die "$platform is not one of: ${!zig_targets[*]}"
  done
}

# The GNU name of a Linux platform, which prefixes its tools and its folder in /usr.
triple_of() {
  echo "${zig_targets[$1]%%.*}"
}

# configure_platform PLATFORM [CMAKE_OPTION...]
configure_platform() {
  local platform=$1
  shift
  # A compiler cache cannot tell two of Zig's versions or headers apart behind its wrapper script.
  env -u CMAKE_C_COMPILER_LAUNCHER -u CMAKE_CXX_COMPILER_LAUNCHER \
    cmake -S "$root" -B "$standalone/$platform" -G Ninja --log-level=WARNING \
    --toolchain "$root/cmake/standalone/zig.cmake" -DHMM_ZIG="$zig" \
    -DHMM_ZIG_TARGET="${zig_targets[$platform]}" -DHMM_STANDALONE=ON -DHMM_ARCHIVES="$archives" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DHMM_EMBED_MODELS=ON "$@" >&2
}

# build_platform PLATFORM TARGET...
build_platform() {
  cmake --build "$standalone/$1" --target "${@:2}" >&2
}
