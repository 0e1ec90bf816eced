# A tag such as v1.2.0 publishes the site on GitHub Pages, and the binaries and wheels as a release. Started by hand,
# it only builds. In the repository's settings, Pages must come from Actions, and its environment must allow the tags.
#
# Checked with actionlint, and never run on GitHub. Linux and the site are tested by .ci/run, and Windows under Wine.
# For macOS the code is only type-checked.
name: Build

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the glibc that it was built with, or a later one. Many clusters still have this one, 2.28.
          - { os: ubuntu-latest, container: "almalinux:8", name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      NAME: hexarium-${{ matrix.name }}
      # The links that these binaries make lead to the published site.
      HEXARIUM_SITE: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}/
      # Windows does not come with the Visual C++ runtime, so the binary holds its own. Its stack is as large as on Linux.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static -C link-arg=/STACK:8388608
    steps:
      - if: matrix.container
        run: |
          dnf install -y gcc git tar gzip python3.12-pip
          curl --proto =https -fsS https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup update stable
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - run: cargo install --locked --path . --root dist
      - run: dist/bin/hexarium run nursery --ticks 3000
      - name: The binary asks for no Visual C++ runtime
        run: if grep -qai 'vcruntime[0-9]*\.dll' dist/bin/hexarium*; then exit 1; fi
      # An artifact would lose the permission to execute.
      - run: .ci/pack dist/bin/hexarium* > "$NAME.tar.gz"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.tar.gz
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the wheel, and try it
        run: |
          python=$(command -v python3.12 || command -v python)
          "$python" -m pip install maturin==1.17.0
          python/build-wheel wheels --release --interpreter "$python"
          "$python" -m pip install wheels/*.whl
          "$python" -c "import hexarium as hx; assert hx.Run().advance(3000)['survived']"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}-wheel
          path: wheels/*.whl

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - run: cargo install --locked mdbook@0.5.2
      - run: web/build
      - run: mdbook build --dest-dir web/dist/manual
      - run: tar -czf hexarium-site.tar.gz -C web/dist .
      - uses: actions/upload-artifact@v7
        with:
          name: hexarium-site
          path: hexarium-site.tar.gz
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  release:
    if: github.ref_type == 'tag'
    needs: [binary, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - name: The tag names the crate's version
        run: test "v$(cargo pkgid --package hexarium | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - uses: actions/download-artifact@v8
        with:
          pattern: hexarium-*
          merge-multiple: true
          path: dist
      - run: sha256sum hexarium-* > SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file .github/release-notes.md
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
