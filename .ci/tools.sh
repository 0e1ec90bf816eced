# What the scripts here share. It is read from the repository's root.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
tools=$target/venv/bin

need() {
    if ! dpkg -s "$@" >/dev/null 2>&1; then
        sudo=$([ "$(id -u)" = 0 ] || echo sudo)
        $sudo apt-get update -q
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "$@"
    fi
}

need_python_tools() {
    need python3-venv
    python3 -m venv "$target/venv"
    "$tools/pip" install --quiet --disable-pip-version-check -r .ci/requirements.txt
}

test_window() {
    need_python_tools
    cargo build --locked
    HEXARIUM=$target/debug/hexarium PYTHONDONTWRITEBYTECODE=1 "$tools/pytest" -p no:cacheprovider --tb=short "$@"
}
