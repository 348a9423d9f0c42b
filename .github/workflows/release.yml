# A tag such as v0.2.0 makes a draft release. Started by hand, this only tests and packs.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # A test whose tool a runner lacks is left out, unless that is Python.
  CI: "false"
  REQUIRED_TOOLS: python3

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable && rustup update --no-self-update stable
      - run: cargo test --locked
      - run: python3 .ci/package.py x86_64-unknown-linux-gnu dist
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist

  others:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: linux
          path: target/linux
      - run: rustup default stable && rustup update --no-self-update stable
      - run: cargo test --locked
      - run: python .ci/package.py ${{ matrix.target }} dist --linux target/linux/mazetrace-linux.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: others
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
