# shellcheck shell=bash
# What the Go tests and benchmarks need: a new enough Go, and an installed libhmm.
# shellcheck source=cmake/dev/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/dev/common.sh"

# Debian 12's Go is too old for bleve, but it can fetch a newer one, which is a Go module too.
need_go() {
  local wanted=go1.26.8 toolchain
  command -v go >/dev/null || need golang-go ca-certificates
  if printf '%s\n' go1.26 "$(GOTOOLCHAIN=local go env GOVERSION)" | sort -CV; then return; fi
  toolchain=$build/go/$wanted
  if [[ ! -d $toolchain ]]; then
    local module
    module=golang.org/toolchain@v0.0.1-$wanted.$(go env GOOS)-$(go env GOARCH)
    mkdir -p "$build/go"
    (cd / && go mod download "$module")
    rm -rf "$toolchain.part"
    cp -r --no-preserve=mode "$(go env GOMODCACHE)/$module" "$toolchain.part"
    # A module's files are never executable, and it holds no go.mod of another module.
    chmod -R +x "$toolchain.part/bin" "$toolchain.part/pkg/tool"
    find "$toolchain.part" -name _go.mod -execdir cp _go.mod go.mod \;
    mv "$toolchain.part" "$toolchain"
  fi
  export PATH=$toolchain/bin:$PATH GOROOT=$toolchain
}

install_library() {
  local prefix=$build/go/prefix
  need pkg-config
  configure
  build_targets hmm hmm_static hmm_program
  cmake --install "$build" --prefix "$prefix" --component core >/dev/null
  PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name hmm.pc)")
  export PKG_CONFIG_PATH LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..
}
