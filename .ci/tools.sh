# Installs pinned tools into the user's cache and puts them on PATH. Sourced by ./dev.
# shellcheck shell=bash

RUST=1.96.0
TRUNK=0.21.14
BINARYEN=121
MDBOOK=0.5.2
MKDOCS_MATERIAL=9.6.21
FIREFOX_VERSION=157.0
GECKODRIVER_VERSION=0.37.1
# The command must be the same version as the library.
WASM_BINDGEN=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
CACHE=${RAFTLENS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/raftlens}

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

# Everything that can be checked is checked before the first build, which takes minutes.
need_rust() {
  has cc || fail "install a C compiler first: Debian's build-essential, or \`xcode-select --install\` on macOS"
  if has micromamba; then
    tool "rust-$RUST-trunk-$TRUNK" from_conda "rust=$RUST" "rust-std-wasm32-unknown-unknown=$RUST" "trunk=$TRUNK" \
      "binaryen=$BINARYEN" libprotobuf=3.21.12
  elif has rustup; then
    check_protoc
    rustup toolchain install "$RUST" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown --no-self-update
    export RUSTUP_TOOLCHAIN=$RUST
  else
    fail "install micromamba or rustup first; either one can fetch the rest"
  fi
}

# The raft crate's build refuses any other major version.
check_protoc() {
  local found
  found=$("${PROTOC:-protoc}" --version 2>/dev/null) || found=none
  [[ $found == "libprotoc 3."* ]] ||
    fail "the raft crate needs protoc 3, and this machine has $found. Install Debian's protobuf-compiler, or protoc 21.12" \
      "from github.com/protocolbuffers/protobuf/releases (it calls itself 3.21.12), or micromamba, which can fetch it"
}

need_wasm_optimiser() {
  has micromamba && return
  # An empty module is enough to try every flag.
  # shellcheck disable=SC2046
  printf '\0asm\1\0\0\0' | wasm-opt $(cat web/site/wasm-opt-flags.txt) - -o /dev/null 2>/dev/null ||
    fail "the optimised build needs wasm-opt $BINARYEN, and this machine has $(wasm-opt --version 2>/dev/null || echo none)." \
      "Install it from github.com/WebAssembly/binaryen/releases (Debian 12's is too old), or micromamba, which can fetch it"
}

# Trunk then finds every tool on PATH, and can work offline.
need_wasm_tools() {
  need_rust
  has micromamba || tool "trunk-$TRUNK" cargo install trunk --locked --version "$TRUNK" --root
  # Optimisation and TLS would each take minutes to build, and only its test runner uses TLS.
  tool "wasm-bindgen-$WASM_BINDGEN" cargo install wasm-bindgen-cli --version "$WASM_BINDGEN" --bin wasm-bindgen \
    --no-default-features --debug --config profile.dev.debug=false --root
  cargo fetch --locked --quiet
}

find_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome || true)}
  export CHROMIUM
  [[ -n $CHROMIUM ]]
}

need_chromium() {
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
  local libraries=()
  [[ $(uname) != Linux ]] || libraries=(gtk3 alsa-lib dbus)
  # conda-forge's Firefox does not bring the libraries that it needs. The subshell keeps their programs off PATH.
  (tool "$name" from_conda "firefox=$FIREFOX_VERSION" "geckodriver=$GECKODRIVER_VERSION" ${libraries[@]+"${libraries[@]}"})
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

need_browser_tools() {
  need_chromium
  need_firefox
  need_docs_tools
}
