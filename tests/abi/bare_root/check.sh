#!/usr/bin/env bash
# check.sh DIST: installs the release files in a new minimal Debian, which has neither ICU nor
# Highway, and segments a sentence there from C, Python and Java.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=cmake/dev/standalone.sh
source "$here/../../../cmake/dev/standalone.sh"

dist=$1
text=我们在北京学习中文
words="我们 在 北京 学习 中文"

need debootstrap
folder=$(mktemp -d)
trap 'as_root rm -rf --one-file-system "$folder"' EXIT
debian=$folder/debian files=$folder/files
mirror=$(debian_mirror) || die "apt knows no Debian mirror"
as_root debootstrap --variant=minbase --include=python3 bookworm "$debian" "$mirror" >"$folder/log" ||
  die "debootstrap failed: $(tail "$folder/log")"
[[ -z $(as_root find "$debian" -name 'libicu*' -o -name 'libhwy*') ]] || die "the root is not bare"

mkdir "$files"
tar -C "$files" --strip-components=1 -xf "$dist/libhmm-$version-linux-x86_64.tar.gz"
cp "$dist/libhmm_${version}_amd64.deb" "$files/libhmm.deb"
cp "$dist/libhmm-$version.jar" "$files/libhmm.jar"
cp "$here/segment.py" "$files"
cc "$here/segment.c" -I"$files/include" -L"$files/lib" -lhmm -o "$files/segment"
javac -encoding UTF-8 -Xlint -Werror -cp "$files/libhmm.jar" -d "$files" "$here/Segment.java"
jlink --add-modules java.base --output "$files/java"
as_root cp -a "$files" "$debian/files"

inside() {
  as_root chroot "$debian" env -i PATH=/usr/bin:/usr/sbin:/bin:/sbin LC_ALL=C.UTF-8 "$@"
}

segments() {
  local printed
  printed=$(inside "$@" "$text")
  [[ $printed == "$words" ]] || die "$* printed: $printed"
}

segments LD_LIBRARY_PATH=/files/lib /files/segment
segments python3 /files/segment.py /files/lib/libhmm.so
# Without /proc, Java needs telling where its own libraries are.
segments LD_LIBRARY_PATH=/files/java/lib /files/java/bin/java -cp /files/libhmm.jar:/files Segment

inside dpkg --install /files/libhmm.deb >/dev/null
segments /files/segment
segments hmm segment
