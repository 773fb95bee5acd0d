#!/usr/bin/env bash
# Writes a small file of each kind in today's format, with its results, for every later release to
# open. Run it once for each new format version.
set -euo pipefail
# shellcheck source=cmake/dev/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/dev/common.sh"

version=$(sed -n 's/.*kFormatVersion = \([0-9]*\);/\1/p' "$root/src/format/envelope.h")
folder=$root/tests/abi/format-$version
[[ ! -e $folder ]] || die "$folder is frozen already"

configure_for_tests
build_targets portable
mkdir "$folder"
cd "$folder"
"$build/tests/abi/portable" write
"$build/tests/abi/portable" read >results.txt
