# shellcheck shell=bash
# Sourced by the scripts that build for other platforms from x86-64 Linux. Each function installs
# what it needs, and sets the variables that Cargo reads.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/omok
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' "$root/Cargo.toml")

arm_target=aarch64-unknown-linux-gnu
windows_target=x86_64-pc-windows-gnu

# Usage: from_conda NAME PACKAGE...   Installs the packages once, and puts their programs on the PATH.
from_conda() {
    local prefix=$tools/$1
    shift
    if [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$*" ]; then
        command -v micromamba >/dev/null || { echo "$* is needed; please install it, or micromamba" >&2; exit 2; }
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@" >&2
        echo "$*" >"$prefix/.installed"
    fi
    export PATH="$prefix/bin:$PATH"
}

# The minimum Rust that the project states, with the library for Arm and the source to build others.
use_oldest_rust() {
    if command -v micromamba >/dev/null; then
        from_conda "rust-$oldest_rust" {rust,rust-src,"rust-std-$arm_target"}"=$oldest_rust"
    elif command -v rustup >/dev/null; then
        rustup toolchain install --no-self-update --profile minimal "$oldest_rust" \
            --component rust-src --target "$arm_target" >&2
        export RUSTUP_TOOLCHAIN=$oldest_rust
    else
        echo "Rust $oldest_rust is needed; please install rustup or micromamba" >&2
        exit 2
    fi
    [[ $(rustc --version) = "rustc $oldest_rust "* ]] || { echo "rustc is not $oldest_rust" >&2; exit 2; }
}

use_arm() {
    "$root/.ci/need" aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    "$root/.ci/need" qemu-aarch64 qemu-user
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
}

# conda-forge has no standard library for this target, so Cargo builds it, which is an unstable feature.
use_windows() {
    "$root/.ci/need" x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32
    "$root/.ci/need" wine wine wine64
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=$root/scripts/wine
    local rustlib part
    rustlib=$(rustc --print sysroot)/lib/rustlib
    mkdir -p "$rustlib/$windows_target/lib"
    for part in rsbegin rsend; do
        [ -f "$rustlib/$windows_target/lib/$part.o" ] || rustc --target "$windows_target" --emit=obj -O \
            -o "$rustlib/$windows_target/lib/$part.o" "$rustlib/src/rust/library/rtstartup/$part.rs"
    done
}
