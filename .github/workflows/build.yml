# Checked with actionlint. Of these targets, only Linux and the web folder have been built and run.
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
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo install --locked --path . --root dist
      - run: dist/bin/hexarium run nursery --ticks 3000
      # An artifact would lose the permission to execute.
      - run: tar -czf hexarium.tar.gz LICENSE README.md -C dist/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: hexarium-${{ runner.os }}-${{ runner.arch }}
          path: hexarium.tar.gz

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v4
        with:
          name: hexarium-web
          path: web/dist
