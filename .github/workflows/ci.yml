name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  all:
    runs-on: ubuntu-latest
    timeout-minutes: 60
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
          rustup component add clippy rustfmt
          apt-get update -qq && apt-get install -y -qq python3-venv
      # The home folder that GitHub gives a container is not root's own, and Firefox refuses that.
      - run: HOME=/root bash .ci/run

  # .ci/release sees these two only through Wine and a compiler.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: cargo test --locked
