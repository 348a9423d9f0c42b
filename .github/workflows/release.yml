# A tag such as v0.2.0 makes a draft release, and puts the browser page on GitHub Pages.
# Started by hand, this only tests and packs.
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
      - run: .ci/build-app target/site
      - run: cargo test --locked
      - run: python3 .ci/package.py x86_64-unknown-linux-gnu dist
      - run: zip --junk-paths dist/mazetrace-page.zip target/site/* && cd dist && sha256sum mazetrace-page.zip >mazetrace-page.zip.sha256
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site
      - uses: actions/upload-artifact@v4
        with:
          name: archive-linux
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
          name: archive-linux
          path: target/linux
      - run: rustup default stable && rustup update --no-self-update stable
      - run: cargo test --locked
      - run: python .ci/package.py ${{ matrix.target }} dist --linux target/linux/mazetrace-linux.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.target }}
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
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    if: github.ref_type == 'tag'
    needs: others
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
