# What the scripts here share. It is read from the repository's root.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
tools=$target/venv/bin
# For builds that run little. Optimising the crate takes minutes.
unoptimised=(--config profile.dev.package.hexarium.opt-level=0)

need() {
    if ! dpkg -s "$@" >/dev/null 2>&1; then
        sudo=$([ "$(id -u)" = 0 ] || echo sudo)
        # The parts that run in the background install too, and apt-get does not wait its turn.
        $sudo flock /var/lock/hexarium-ci env DEBIAN_FRONTEND=noninteractive \
            sh -c 'apt-get update -q && apt-get install -qy --no-install-recommends "$@"' sh "$@"
    fi
}

need_python_tools() {
    need python3-venv
    [ -x "$tools/pip" ] || python3 -m venv "$target/venv"
    "$tools/pip" install --quiet --disable-pip-version-check -r .ci/requirements.txt
}

# Without the window most dependencies have other features. What runs on such builds is small, so build fast, and apart.
use_headless_builds() {
    target=$target/headless
    export CARGO_TARGET_DIR=$target CARGO_PROFILE_DEV_OPT_LEVEL=0
}

need_display() {
    need xvfb xdotool libx11-6 libxi6 libxkbcommon0 libgl1 libgl1-mesa-dri x11-xkb-utils xclip
}

test_window() {
    need_python_tools
    cargo build --locked
    HEXARIUM=$target/debug/hexarium PYTHONDONTWRITEBYTECODE=1 "$tools/pytest" -p no:cacheprovider --tb=short "$@"
}

wasm=wasm32-unknown-unknown
windows=x86_64-pc-windows-msvc
macos=aarch64-apple-darwin

# usage: need_rust_for TARGET...
# Puts on the PATH a Rust that has these targets: the one at hand if it does, or else conda-forge's, with all three.
need_rust_for() {
    local triple missing= prefix=$target/rust-for-other-systems
    for triple in "$@"; do
        [ -d "$(rustc --print target-libdir --target "$triple")" ] || missing=yes
    done
    if [ -z "$missing" ]; then
        return
    elif command -v micromamba >/dev/null; then
        [ -x "$prefix/bin/cargo" ] ||
            micromamba create -qy -p "$prefix" -c conda-forge {rust,rust-std-{$wasm,$windows,$macos}}=1.96.0
        PATH=$prefix/bin:$PATH
    else
        rustup target add "$@"
    fi
}

# Neither Debian nor conda-forge has it. It builds much faster with only its matching of licence texts optimised.
need_cargo_about() {
    PATH=$PATH:$target/cargo-about/bin
    mkdir -p "$target"
    # A part in the background may be building it already.
    (
        flock 9
        command -v cargo-about >/dev/null || CARGO_PROFILE_DEV_DEBUG=false \
            cargo install --quiet --locked --debug cargo-about@0.9.3 --features cli --root "$target/cargo-about" \
            --config profile.dev.package.spdx.opt-level=2
    ) 9>"$target/cargo-about.lock"
}

# usage: check_notices FOLDER TARGET
# The folder has our licence, the fonts' own licence texts, and a notice of every crate in a build for the target.
check_notices() {
    cmp LICENSE "$1/LICENSE.txt"
    {
        printf '%s\n' "UBUNTU FONT LICENCE" "SIL OPEN FONT LICENSE" "BITSTREAM VERA LICENSE" "(c) 2014 John Slegers"
        cargo tree --locked --target "$2" --edges normal,no-proc-macro --prefix none | awk '{ print "  " $1, substr($2, 2) }'
    } | while IFS= read -r wanted; do
        grep -qF "$wanted" "$1/NOTICES.txt" || { echo "$1/NOTICES.txt lacks: $wanted" >&2 && exit 1; }
    done
}
