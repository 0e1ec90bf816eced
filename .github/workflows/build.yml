# Checked with actionlint. Only Linux and the web folder have been built and run; .ci/systems type-checks the others.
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
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - run: cargo install --locked --path . --root dist
      - run: dist/bin/hexarium run nursery --ticks 3000
      # An artifact would lose the permission to execute.
      - run: .ci/pack dist/bin/hexarium* > hexarium.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: hexarium-${{ runner.os }}-${{ runner.arch }}
          path: hexarium.tar.gz

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: hexarium-web
          path: web/dist
