# Publishes the command's binaries when a tag such as v1.2.3 is pushed.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Compare the tag with the crate's version
        run: |
          version=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "morphscope-cli").version')
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the crate's version is $version."
            exit 1
          fi

  test:
    needs: version
    uses: ./.github/workflows/ci.yml

  notices:
    needs: version
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update stable
      - run: cargo xtask notices command THIRD-PARTY-NOTICES.txt
      - uses: actions/upload-artifact@v7
        with:
          name: documents
          path: |
            README.md
            LICENSE-APACHE
            LICENSE-MIT
            THIRD-PARTY-NOTICES.txt
          if-no-files-found: error

  build:
    needs: version
    strategy:
      matrix:
        # crates/xtask/notices/about.toml and .github/actions/check/steps.sh name these targets too.
        # Linux builds on Debian 12, so that the binary runs with an older glibc than the runner's.
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, container: "rust:1-bookworm" }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, container: "rust:1-bookworm" }
          - { target: aarch64-apple-darwin, runner: macos-latest }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: x86_64-pc-windows-msvc, runner: windows-latest, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/morphscope${{ matrix.suffix }}
      RUSTUP_TOOLCHAIN: stable
      CARGO_PROFILE_RELEASE_STRIP: "true"
      # Users then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      # Built-in data must have the same bytes on Windows.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update --target "$TARGET"
      - run: cargo build --release --locked --package morphscope-cli --target "$TARGET"
      - name: Start the binary
        run: '"$BINARY" --version'
      - uses: actions/upload-artifact@v7
        with:
          name: morphscope-${{ matrix.target }}
          path: ${{ env.BINARY }}
          if-no-files-found: error

  publish:
    needs: [test, notices, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
      - name: Pack the archives
        run: |
          mkdir release
          for folder in morphscope-*; do
            cp documents/* "$folder"
            if [[ $folder == *windows* ]]; then
              zip -qr "release/$folder.zip" "$folder"
            else
              # An artifact does not keep a file's mode.
              chmod +x "$folder/morphscope"
              tar --owner=0 --group=0 -czf "release/$folder.tar.gz" "$folder"
            fi
          done
          cd release
          sha256sum morphscope-* > SHA256SUMS
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          options=(--verify-tag --generate-notes)
          if [[ $GITHUB_REF_NAME == *-* ]]; then options+=(--prerelease); fi
          gh release create "$GITHUB_REF_NAME" "${options[@]}" release/*
