# Installs pinned tools into the user's cache and puts them on PATH. Sourced by ./dev.
# shellcheck shell=bash

RUST=1.96.0
TRUNK=0.21.14
MDBOOK=0.5.2
MKDOCS_MATERIAL=9.6.21
FIREFOX_VERSION=157.0
GECKODRIVER_VERSION=0.37.1
# The command must be the same version as the library.
WASM_BINDGEN=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
CACHE=${RAFTLENS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/raftlens}
TRUNK_FLAGS=()

has() { command -v "$1" >/dev/null; }

fail() {
  echo "dev: $*" >&2
  exit 1
}

# tool FOLDER COMMAND...: runs the command unless it has finished before, with the folder as its last argument.
tool() {
  local folder=$CACHE/$1
  shift
  if [[ ! -e $folder/.installed ]]; then
    echo "Installing $(basename "$folder") in $CACHE"
    rm -rf "$folder" && mkdir -p "$CACHE"
    "$@" "$folder"
    touch "$folder/.installed"
  fi
  export PATH=$folder/bin:$PATH
}

from_conda() { micromamba create --yes --quiet --override-channels --channel conda-forge "${@:1:$#-1}" --prefix "${!#}"; }

need_build_tools() {
  if has micromamba; then
    tool "rust-$RUST-src-trunk-$TRUNK" from_conda "rust=$RUST" "rust-src=$RUST" "rust-std-wasm32-unknown-unknown=$RUST" \
      "trunk=$TRUNK" binaryen=121 libprotobuf=3.21.12
    # Every tool that Trunk would download is now on PATH, or is about to be.
    TRUNK_FLAGS=(--offline)
  elif has rustup; then
    { has protoc && has wasm-opt; } || fail "install protoc and wasm-opt first (Debian's protobuf-compiler and binaryen), or micromamba, which can fetch them"
    rustup toolchain install "$RUST" --profile minimal --component clippy,rustfmt,rust-src --target wasm32-unknown-unknown --no-self-update
    export RUSTUP_TOOLCHAIN=$RUST
    tool "trunk-$TRUNK" cargo install trunk --locked --version "$TRUNK" --root
  else
    fail "install micromamba or rustup first; either one can fetch the rest"
  fi
  tool "wasm-bindgen-$WASM_BINDGEN" cargo install wasm-bindgen-cli --version "$WASM_BINDGEN" --bin wasm-bindgen --root
  cargo fetch --locked --quiet
}

find_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome || true)}
  export CHROMIUM
  [[ -n $CHROMIUM ]]
}

need_browser_tools() {
  if ! has node || (($(node -p 'parseInt(process.versions.node)') < 20)); then
    has micromamba || fail "the browser tests need Node.js 20 or later"
    tool node-22 from_conda nodejs=22
  fi
  if [[ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]]; then
    (cd web && npm ci --no-audit --no-fund)
  fi
  if find_chromium; then
    return
  elif has apt-get && [[ $(id -u) == 0 ]]; then
    apt-get update -qq && apt-get install -y -qq chromium fonts-inter >/dev/null
    find_chromium
  else
    (cd web && npx playwright install chromium)
  fi
}

# Without micromamba, Selenium uses the Firefox that is installed, and downloads whatever is missing.
need_firefox() {
  has micromamba || return 0
  local name=firefox-$FIREFOX_VERSION-geckodriver-$GECKODRIVER_VERSION
  # conda-forge's Firefox does not bring the libraries that it needs. The subshell keeps their programs off PATH.
  (tool "$name" from_conda "firefox=$FIREFOX_VERSION" "geckodriver=$GECKODRIVER_VERSION" gtk3 alsa-lib dbus)
  export FIREFOX_PREFIX=$CACHE/$name
}

install_mkdocs() {
  python3 -m venv "$1" && "$1/bin/pip" install --quiet "mkdocs-material==$MKDOCS_MATERIAL"
}

need_docs_tools() {
  if has micromamba; then
    tool "mdbook-$MDBOOK" from_conda "mdbook=$MDBOOK"
    python3 -c 'import ensurepip' 2>/dev/null || tool python-3.12 from_conda python=3.12
  else
    tool "mdbook-$MDBOOK" cargo install mdbook --locked --version "$MDBOOK" --root
  fi
  tool "mkdocs-material-$MKDOCS_MATERIAL" install_mkdocs
}
