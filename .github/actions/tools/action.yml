name: Tools
description: Node, and a cache for what `cargo xtask` installs.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 22
        cache: npm
    - uses: actions/cache@v6
      with:
        path: ~/.cache/morphscope
        key: tools-${{ runner.os }}-${{ hashFiles('crates/xtask/src/toolchain.rs') }}
    - run: rustup update stable
      shell: bash
