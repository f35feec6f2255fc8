# Builds the wheels, the sdist, the npm package and the binaries. For a tag it attaches them to a
# draft release; it publishes to no registry. This workflow has only been linted, never run.
name: release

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
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the binary
        run: |
          cargo build --release --locked --target "$TARGET" --target-dir built
          mkdir dist
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/tilefall-$TARGET.zip" "./built/$TARGET/release/tilefall.exe"
          else
            tar -czf "dist/tilefall-$TARGET.tar.gz" -C "built/$TARGET/release" tilefall
          fi
      # On Linux this builds in a manylinux container, so that the wheel suits older systems too.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --manifest-path bindings/python/Cargo.toml --out dist
      - name: Compare the wheel with the binary
        run: |
          python -m pip install dist/*.whl
          order=(generate mayan --moves 4 --count 20 --seed 1)
          "built/$TARGET/release/tilefall" "${order[@]}" -o binary.jsonl
          python -m tilefall "${order[@]}" -o wheel.jsonl
          cmp binary.jsonl wheel.jsonl
          python -m tilefall verify wheel.jsonl
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  portable:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: mkdir dist && npm pack ./bindings/js --pack-destination dist
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path bindings/python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: portable
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [native, portable]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
