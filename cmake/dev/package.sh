#!/usr/bin/env bash
# package.sh [PLATFORM...]: makes the release files, in dist/ or $HMM_DIST.
# package.sh archives: only fetches the source archives of ICU and Highway.
set -euo pipefail
# shellcheck source=cmake/dev/standalone.sh
source "$(dirname "${BASH_SOURCE[0]}")/standalone.sh"
# shellcheck source=bindings/java/maven.sh
source "$root/bindings/java/maven.sh"

dist=$(realpath -m "${HMM_DIST:-$root/dist}")
stage=$standalone/stage
umask 022
shopt -s extglob

# write_notices PLATFORM VARIANT: prints the licences of all that is linked in.
write_notices() {
  local sources=$standalone/$1/sources runtime=${zig%/*} file
  local -A texts=(
    ["ICU"]=$sources/icu/LICENSE
    ["Highway"]=$sources/highway-1.2.0/LICENSE-BSD3
    ["Eigen"]=/usr/share/doc/libeigen3-dev/copyright
    ["Eigen: Mozilla Public License 2.0"]=/usr/share/common-licenses/MPL-2.0
    ["JSON for Modern C++"]=/usr/share/doc/nlohmann-json3-dev/copyright
    ["xxHash"]=/usr/share/doc/libxxhash-dev/copyright
    ["CLI11"]=/usr/share/doc/libcli11-dev/copyright
    ["LLVM libc++"]=$runtime/lib/libcxx/LICENSE.TXT
    ["LLVM libc++abi"]=$runtime/lib/libcxxabi/LICENSE.TXT
    ["LLVM libunwind"]=$runtime/lib/libunwind/LICENSE.TXT
    ["Zig's compiler runtime"]=$runtime/LICENSE
    ["MinGW-w64, on Windows"]=$runtime/lib/libc/mingw/COPYING
  )
  if [[ -z $2 ]]; then
    for file in "$root"/models/*.txt; do texts["Models: ${file##*/}"]=$file; done
  fi
  local title
  printf '%s\n' "${!texts[@]}" | LC_ALL=C sort | while read -r title; do
    printf '======== %s ========\n\n' "$title"
    cat "${texts[$title]}"
    echo
  done
}

# seal_static_library PLATFORM FILE: turns libhmm.a into one object that holds its C++ runtime and
# shows only hmm_*, so that a C compiler can link it, beside any other ICU or C++ library.
seal_static_library() {
  local folder=$standalone/$1 triple runtime roots
  triple=$(triple_of "$1")
  need "binutils-${triple//_/-}"
  # Zig names its runtime only in a linker's command line, by full paths when run from here.
  (cd "$folder" && ZIG_VERBOSE_LINK=1 zig/c++ -shared libhmm.a -o empty.so 2>link.txt)
  mapfile -t runtime < <(grep '^ld.lld' "$folder/link.txt" |
    grep -oP "\Q$ZIG_GLOBAL_CACHE_DIR\E/\S+/lib(c\+\+|unwind|compiler)\w*\.a")
  ((${#runtime[@]} == 4)) || die "$folder/link.txt does not name Zig's four runtime libraries"
  mapfile -t roots < <(sed -n 's/^function \(.*\):.*/--undefined=\1/p' "$root/tests/abi/baseline.txt")
  # GNU ld, because lld drops the unwinding tables here.
  "$triple-ld" --relocatable --gc-sections --force-group-allocation "${roots[@]}" \
    "$2" "${runtime[@]}" -o "$folder/hmm.o"
  "$triple-objcopy" --wildcard --keep-global-symbol='hmm_*' --remove-section=.llvm_addrsig \
    --strip-unneeded "$folder/hmm.o"
  rm "$2"
  "$zig" ar rcs "$2" "$folder/hmm.o"
}

# make_deb PLATFORM VARIANT TREE
make_deb() {
  local -A architectures=(["linux-x86_64"]=amd64 ["linux-aarch64"]=arm64 ["linux-armhf"]=armhf)
  local name=libhmm$2 architecture=${architectures[$1]} deb=$stage/deb-$1$2
  local docs=$deb/usr/share/doc/$name other=libhmm-no-models
  if [[ -n $2 ]]; then other=libhmm; fi
  mkdir -p "$deb/DEBIAN"
  cp -a "$3" "$deb/usr"
  mkdir -p "$docs"
  cat "$root/NOTICE" "$root/LICENSE" >"$docs/copyright"
  echo "activate-noawait ldconfig" >"$deb/DEBIAN/triggers"
  cat >"$deb/DEBIAN/control" <<CONTROL
Package: $name
Version: $version
Architecture: $architecture
Maintainer: The libhmm project
Installed-Size: $(du -sk "$deb/usr" | cut -f1)
Depends: libc6 (>= 2.17)
Conflicts: $other
Replaces: $other
Section: libs
Priority: optional
Description: hidden Markov models, Chinese word segmentation and tagging
 The shared and static libraries, the C header and the hmm program.
CONTROL
  dpkg-deb --root-owner-group -Zgzip --build "$deb" "$dist/${name}_${version}_$architecture.deb" >&2
}

# package_platform PLATFORM VARIANT, where VARIANT is "" or "-no-models".
package_platform() {
  local platform=$1 variant=$2 embed=ON
  local name=libhmm$variant-$version-$platform natives=$stage/natives$variant
  local tree=$stage/$name
  if [[ -n $variant ]]; then embed=OFF; fi
  configure_platform "$platform" -DHMM_BINDINGS=java -DHMM_EMBED_MODELS=$embed
  build_platform "$platform" hmm hmm_static hmm_program hmm_jni
  cmake --install "$standalone/$platform" --component core --prefix "$tree" >/dev/null
  write_notices "$platform" "$variant" >"$tree/share/doc/libhmm/THIRD-PARTY-NOTICES"

  mkdir -p "$natives"
  cp -r "$standalone/$platform"/bindings/java/natives/* "$natives"
  cp "$tree"/share/doc/libhmm/{LICENSE,NOTICE,THIRD-PARTY-NOTICES} "$natives"

  if [[ $platform == windows-* ]]; then
    # A MinGW archive would need this very runtime. The import library also suits Microsoft's linker.
    rm "$tree/lib/libhmm.a" "$tree/lib/pkgconfig/hmm-static.pc"
    cp "$tree/lib/libhmm.dll.a" "$tree/lib/hmm.lib"
    (cd "$stage" && cmake -E tar cf "$dist/$name.zip" --format=zip "$name")
  else
    seal_static_library "$platform" "$tree/lib/libhmm.a"
    tar -C "$stage" --owner=0 --group=0 --sort=name -czf "$dist/$name.tar.gz" "$name"
    make_deb "$platform" "$variant" "$tree"
  fi
}

# package_java VARIANT [MAVEN_OPTION...]
package_java() {
  local java=$root/bindings/java
  maven --quiet -DskipTests -Dhmm.natives="$stage/natives$1" "${@:2}" clean package >&2
  cp "$java/core/target/libhmm-$version.jar" "$dist/libhmm$1-$version.jar"
  cp "$java"/*/target/libhmm-@(lucene|spark)-"$version.jar" "$dist"
  cp "$java/opensearch/target/analysis-hmm-$version.zip" "$dist/analysis-hmm$1-$version.zip"
}

if [[ ${1:-} == archives ]]; then
  fetch_archives
  echo "$archives"
  exit
fi

platforms=("$@") profiles=()
if (($# == 0)); then platforms=(linux-x86_64 linux-aarch64 windows-x86_64) profiles=(-Pspark); fi
require_platforms "${platforms[@]}"
install_toolchain
command -v javac >/dev/null || need default-jdk-headless
command -v mvn >/dev/null || need maven
rm -rf "$stage"
mkdir -p "$stage" "$dist"
# The builds are left with their models in.
for variant in -no-models ""; do
  for platform in "${platforms[@]}"; do package_platform "$platform" "$variant"; done
  package_java "$variant" "${profiles[@]}"
done
cd "$dist"
sha256sum -- *hmm* | tee SHA256SUMS
