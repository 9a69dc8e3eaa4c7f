name: Release

# A tag makes a draft release, after which page.yml publishes the page. A run by hand only checks and builds the files.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # The steps ask for Debian's packages.
    container:
      image: rust:1.95-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 20
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: |
          git config --system --add safe.directory '*'
          apt-get update -qq && apt-get install -y -qq python3-venv
      # The home folder that GitHub gives a container is not root's own, and Firefox refuses that.
      - run: HOME=/root bash .ci/release

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, parts: linux-x86_64 linux-arm64 web, own: linux*x86_64 }
          - { os: windows-latest, parts: windows-x86_64, own: win_amd64 }
          - { os: macos-latest, parts: macos-arm64 macos-x86_64, own: macosx*arm64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: github.ref_type == 'tag'
        name: Check that the tag is the version
        run: grep -x "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - if: runner.os == 'macOS'
        run: rustup target add x86_64-apple-darwin
      - run: PYTHON=python scripts/release ${{ matrix.parts }}
      - name: Try the wheel's command and module
        run: |
          python -m pip install dist/*${{ matrix.own }}*.whl
          test "$(omok judge examples/board.txt)" = $'1\n8 6'
          omok grade examples/solutions/correct.py
          python -m doctest bindings/python/README.md
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.os }}
          path: dist/omok*

  release:
    if: github.ref_type == 'tag'
    needs: [checks, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
      - run: sha256sum omok* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes omok* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
