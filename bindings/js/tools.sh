# Sourced by the build scripts. Puts Node and a Rust that can target WebAssembly on the PATH.

js_root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
wasm_target=wasm32-unknown-unknown
# The scripts look for the build's output here.
export CARGO_TARGET_DIR="$js_root/target"

has_wasm_target() {
    compgen -G "$(rustc --print target-libdir --target "$wasm_target")/libstd-*" >/dev/null
}

# Usage: install_packages FOLDER   Installs its npm packages, unless they are up to date.
install_packages() {
    if ! cmp -s "$1/package-lock.json" "$1/node_modules/.installed"; then
        (cd "$1" && npm ci --no-audit --no-fund && cp package-lock.json node_modules/.installed)
    fi
}

# Usage: together COMMAND...   Runs the commands side by side. It waits for all, and fails if one did.
together() {
    local command job jobs=() status=0
    for command; do
        # A job in the background would otherwise ignore Ctrl-C.
        (
            trap - INT
            "$command"
        ) &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do wait "$job" || status=$?; done
    return "$status"
}

# Usage: cargo_wasm ARGUMENT...   `cargo build` for WebAssembly.
cargo_wasm() {
    # Panic messages name source files, and a module that is published should not name the builder's folders.
    local flags sources
    read -ra flags <<<"${RUSTFLAGS:-}"
    flags+=("--remap-path-prefix=${js_root%/bindings/js}/=")
    cargo fetch --quiet --locked --manifest-path "$js_root/Cargo.toml" --target "$wasm_target"
    for sources in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/; do flags+=("--remap-path-prefix=$sources="); done
    # This form of RUSTFLAGS allows spaces in a path.
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        cargo build --locked --manifest-path "$js_root/Cargo.toml" --target "$wasm_target" "$@"
}

# Usage: bindgen MODULE FOLDER   Writes a module that was built, and its JavaScript glue, into the folder.
bindgen() {
    "$CARGO_TARGET_DIR/debug/omok-bindgen" "$CARGO_TARGET_DIR/$wasm_target/release/$1.wasm" "$2"
}

if ! has_wasm_target; then
    if [ ! -x "$js_root/.toolchain/bin/cargo" ] && ! rustup target add "$wasm_target"; then
        if ! command -v micromamba >/dev/null; then
            echo "Rust's $wasm_target target is needed; install it, rustup or micromamba" >&2
            exit 2
        fi
        echo "Installing Rust for WebAssembly from conda-forge instead" >&2
        micromamba create --quiet --yes --prefix "$js_root/.toolchain" --channel conda-forge \
            rust=1.96.0 "rust-std-$wasm_target=1.96.0"
    fi
    has_wasm_target || export PATH="$js_root/.toolchain/bin:$PATH"
fi

"$js_root/../../.ci/need" npm nodejs npm
install_packages "$js_root"
