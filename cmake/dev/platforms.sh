#!/usr/bin/env bash
# platforms.sh [--packaged] [PLATFORM...]: runs the portable C test on each standalone build, and
# holds its output to the frozen results and to the ordinary build's. Linux x86-64 is tested from
# its release files; with --packaged, all are.
set -euo pipefail
# shellcheck source=cmake/dev/standalone.sh
source "$(dirname "${BASH_SOURCE[0]}")/standalone.sh"

work=$standalone/checks
export HMM_DIST=$work/dist LC_ALL=C.UTF-8
export WINEPREFIX=$standalone/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
passed=0

pass() {
  echo "ok: $*"
  passed=$((passed + 1))
}

# same EXPECTED COMMAND...
same() {
  "${@:2}" | diff --strip-trailing-cr "$1" - || die "${*:2} does not print $1"
}

# check_results TITLE TARGET COMMAND...: COMMAND runs the portable test, on the instruction set
# TARGET (a regular expression).
check_results() {
  local title=$1 wanted=$2 target format
  shift 2
  target=$("$@" target | tr -d '\r')
  [[ $target =~ ^($wanted)$ ]] || die "$title uses $target, not $wanted"
  for format in "$root"/tests/abi/format-*; do
    (cd "$format" && same results.txt "$@" read)
  done
  (
    cd "$(mktemp -d -p "$work")"
    same "$work/native.txt" "$@" exercise
    [[ -e "模型 𠮷.hmm" ]] || die "$title gave a file the wrong name"
  )
  pass "$title ($target) gives the same results"
}

# check_program TITLE COMMAND...: COMMAND runs the packaged hmm program.
check_program() {
  local title=$1 text=他们在南京研究隐马尔可夫模型。
  shift
  "$build/hmm" tag "$text" >"$work/tagged.txt"
  iconv -f UTF-8 -t GB18030 <<<"$text" >"$work/国标.txt"
  same "$work/tagged.txt" "$@" tag "$text"
  (cd "$work" && same tagged.txt "$@" tag --input 国标.txt --encoding GB18030)
  pass "$title runs the program"
}

check_elf() {
  local dynamic symbols alignment
  dynamic=$(readelf --wide --dynamic "$1")
  symbols=$(readelf --wide --dyn-syms "$1")
  grep -q 'SONAME.*\[libhmm.so.1\]' <<<"$dynamic" || die "$1 has the wrong SONAME"
  if grep NEEDED <<<"$dynamic" | grep -Ev '\[(lib(c|m|dl|pthread|rt)\.so|ld-linux)'; then
    die "$1 needs more than the C library"
  fi
  [[ $(grep -o 'GLIBC_[0-9.]*' <<<"$symbols GLIBC_2.17" | sort -V | tail -n 1) == GLIBC_2.17 ]] ||
    die "$1 needs a glibc after 2.17"
  grep -q 'UND memset' <<<"$symbols" || die "$1 does not use the system's memset"
  for alignment in $(readelf --wide --segments "$1" | awk '$1 == "LOAD" { print $NF }'); do
    ((alignment >= $2)) || die "$1 is not aligned for pages of $2 bytes"
  done
}

# link_portable PLATFORM OUTPUT LINK_OPTION...
link_portable() {
  "$standalone/$1/zig/cc" -std=c99 -I"$root/include" "$root"/tests/abi/portable/*.c -o "${@:2}"
}

# prepare_linux PLATFORM PAGE_SIZE: sets $portable.
prepare_linux() {
  local library=$libraries/libhmm.so
  check_elf "$library" "$2"
  python3 "$root/tests/abi/guard.py" "$library"
  pass "$1 exports the API alone, and needs only glibc 2.17"
  portable=$work/portable-$1
  link_portable "$1" "$portable" "$library" -Wl,-rpath,"$libraries"
}

check_static_library() {
  python3 "$root/tests/abi/guard.py" "$tree/lib/libhmm.a"
  local flags
  read -ra flags < <(PKG_CONFIG_PATH=$tree/lib/pkgconfig pkg-config --cflags --libs hmm-static)
  cc -std=c99 "$root"/tests/abi/portable/*.c -o "$work/portable-static" "${flags[@]}"
  check_results "linux-x86_64, linked statically," '.+' "$work/portable-static"
}

check_without_models() {
  tar -C "$work" -xf "$HMM_DIST/libhmm-no-models-$version-linux-x86_64.tar.gz"
  local bare=$work/libhmm-no-models-$version-linux-x86_64 message
  if message=$("$bare/bin/hmm" segment 你好 2>&1); then die "$bare has a model"; fi
  [[ $message == *"built without"* && -z $(find "$bare" -name '*.hmm') ]] || die "$bare: $message"
  same <("$build/hmm" segment 你好吗) "$bare/bin/hmm" segment 你好吗 \
    --model "$root/models/zh-segmenter.hmm"
  pass "the variant without models has none, and opens one from a file"
}

# Each check_PLATFORM finds the libraries in $libraries, and the unpacked release, if any, in $tree.
check_linux-x86_64() {
  need qemu-user
  prepare_linux linux-x86_64 4096
  check_results linux-x86_64 '.+' "$portable"
  check_results "x86-64 without AVX-512" AVX2 qemu-x86_64 -cpu max,-avx512f "$portable"
  check_results "x86-64 without AVX" SSE4 qemu-x86_64 -cpu Westmere "$portable"
  check_results "x86-64 without SSE4" 'EMU128|SCALAR' qemu-x86_64 -cpu core2duo "$portable"
  check_program linux-x86_64 "$tree/bin/hmm"
  check_static_library
  check_without_models
  bash "$root/tests/abi/bare_root/check.sh" "$HMM_DIST"
  pass "C, Python and Java segment text in a bare Debian root"
}

# check_arm PLATFORM TARGET LIBC_PACKAGE QEMU...
check_arm() {
  local platform=$1 emulator=("${@:4}" -L "/usr/$(triple_of "$1")")
  need qemu-user "$3"
  prepare_linux "$platform" 16384
  check_results "$platform" "$2" "${emulator[@]}" "$portable"
  if [[ -n $tree ]]; then check_program "$platform" "${emulator[@]}" "$tree/bin/hmm"; fi
}

check_linux-aarch64() { check_arm linux-aarch64 'NEON.*' libc6-arm64-cross qemu-aarch64 -p 16384; }
check_linux-armhf() { check_arm linux-armhf 'EMU128|SCALAR' libc6-armhf-cross qemu-arm; }

check_jni_dll() {
  local names
  names=$(objdump -p "$1" | sed -n '/Name Pointer. Table/,/^$/s/.*\[ *[0-9]*\] //p')
  [[ $(grep -v ^Java_org_libhmm_ <<<"$names" | paste -sd ' ') == "JNI_OnLoad JNI_OnUnload" ]] ||
    die "$1 does not export just the JNI entry points"
  pass "hmm_jni.dll exports the JNI entry points alone"
}

check_windows-x86_64() {
  need wine wine64
  if [[ -n $tree ]]; then cp "$tree/bin/libhmm.dll" "$work"; else cp "$libraries/libhmm.dll" "$work"; fi
  if objdump -p "$work/libhmm.dll" | grep 'DLL Name' | grep -Eiv 'KERNEL32|api-ms-win-crt-'; then
    die "libhmm.dll needs more than Windows"
  fi
  python3 "$root/tests/abi/guard.py" "$work/libhmm.dll"
  pass "windows-x86_64 exports the API alone, and needs only Windows"
  link_portable windows-x86_64 "$work/portable.exe" "$libraries/libhmm.dll.a"
  check_results windows-x86_64 '.+' wine "$work/portable.exe"
  if [[ -n $tree ]]; then
    check_program windows-x86_64 wine "$tree/bin/hmm.exe"
    check_jni_dll "$standalone"/stage/natives/windows-x86_64/hmm_jni.dll
  fi
  wineserver --wait
}

packaged=(linux-x86_64)
if [[ ${1:-} == --packaged ]]; then packaged=("${!zig_targets[@]}") && shift; fi
platforms=("$@")
if (($# == 0)); then platforms=(linux-x86_64 windows-x86_64 linux-aarch64 linux-armhf); fi
require_platforms "${platforms[@]}"

configure_for_tests
build_targets portable hmm_program
install_toolchain
rm -rf "$work"
mkdir -p "$work/native"
(cd "$work/native" && "$build/tests/abi/portable" exercise >"$work/native.txt")

for platform in "${platforms[@]}"; do
  if [[ " ${packaged[*]} " == *" $platform "* ]]; then
    bash "$root/cmake/dev/package.sh" "$platform" >&2
    tree=$work/libhmm-$version-$platform libraries=$work/libhmm-$version-$platform/lib
    (cd "$work" && cmake -E tar xf "$HMM_DIST/libhmm-$version-$platform".*)
  else
    configure_platform "$platform"
    build_platform "$platform" hmm
    tree="" libraries=$standalone/$platform
  fi
  "check_$platform"
done
echo "platforms: $passed passed, 0 failed"
