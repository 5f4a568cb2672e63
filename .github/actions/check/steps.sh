#!/usr/bin/env bash
# The shell steps of action.yml, which sets the variables in capitals. Written for bash 3.2, as macOS has it.
set -euo pipefail

root=$(cd "$GITHUB_ACTION_PATH/../../.." && pwd)
if command -v sha256sum > /dev/null; then sha256=(sha256sum); else sha256=(shasum -a 256); fi

fail() {
  echo "::error::$1"
  exit 2
}

# is_on INPUT VALUE
is_on() {
  case $2 in
    true) return 0 ;;
    false) return 1 ;;
    *) fail "The input $1 must be true or false." ;;
  esac
}

# The key comes from the sources, because a branch moves and the action's checkout has no commit.
locate() {
  local sources name=morphscope
  cd "$root"
  sources=$(find Cargo.toml Cargo.lock crates -type f -exec "${sha256[@]}" {} + | LC_ALL=C sort | "${sha256[@]}")
  if is_on catalog "$CATALOG"; then name+=-catalogue; fi
  name+=-$RUNNER_OS-$RUNNER_ARCH-${sources:0:16}
  {
    echo "folder=$RUNNER_TEMP/$name"
    # A build needs the C library of the image that it was made on.
    echo "key=$name-${ImageOS:-self-hosted}"
  } >> "$GITHUB_OUTPUT"
}

# The name of this runner's archive in release.yml. Empty unless the action is used at the tag of its version.
release_archive() {
  local version
  version=$(sed -n 's/^version = "\(.*\)".*/\1/p' "$root/Cargo.toml")
  if [[ $ACTION_REF != "v$version" ]]; then return; fi
  case $RUNNER_OS-$RUNNER_ARCH in
    Linux-X64) echo morphscope-x86_64-unknown-linux-gnu.tar.gz ;;
    Linux-ARM64) echo morphscope-aarch64-unknown-linux-gnu.tar.gz ;;
    macOS-X64) echo morphscope-x86_64-apple-darwin.tar.gz ;;
    macOS-ARM64) echo morphscope-aarch64-apple-darwin.tar.gz ;;
    Windows-X64) echo morphscope-x86_64-pc-windows-msvc.zip ;;
  esac
}

download() {
  curl --fail --silent --show-error --location --retry 3 --output "$1" \
    "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/$1"
}

unpack() {
  local sum
  sum=$("${sha256[@]}" < "$1")
  grep -qxF "${sum:0:64}  $1" SHA256SUMS || fail "$1 does not match the release's checksum."
  if [[ $1 == *.zip ]]; then unzip -q "$1"; else tar -xzf "$1"; fi
  mkdir -p "$INSTALLED/bin"
  cp "${1%%.*}"/* "$INSTALLED/bin"
}

install() {
  local archive
  archive=$(release_archive)
  cd "$(mktemp -d "$RUNNER_TEMP/morphscope.XXXXXX")"
  if [[ -n $archive ]] && download "$archive" && download SHA256SUMS; then
    unpack "$archive"
  else
    command -v cargo > /dev/null || fail "No release binary was found, and cargo is not on the PATH to build one."
    echo "No release binary was found for this ref and runner. Building morphscope."
    cd "$root"
    cargo install --locked --force --path crates/cli --root "$INSTALLED"
  fi
  if is_on catalog "$CATALOG"; then "$INSTALLED/bin/morphscope" catalog update --into "$INSTALLED/catalogue"; fi
}

# add_lines PREFIX TEXT: one argument for each line that is not blank.
add_lines() {
  local line
  while IFS= read -r line; do
    line=${line%$'\r'}
    if [[ $line == *[![:space:]]* ]]; then arguments+=("$1$line"); fi
  done <<< "$2"
}

check() {
  local morphscope=$INSTALLED/bin/morphscope arguments=("--fail-on=$FAIL_ON")
  if is_on recursive "$RECURSIVE"; then arguments+=(--recursive); fi
  if is_on allow-undetermined "$ALLOW_UNDETERMINED"; then arguments+=(--allow-undetermined); fi
  if is_on catalog "$CATALOG"; then arguments+=("--catalog=$INSTALLED/catalogue"); fi
  add_lines --schema= "$SCHEMAS"
  add_lines --var-file= "$VAR_FILES"
  add_lines --var= "$VARS"
  arguments+=(--)
  add_lines "" "$FOLDERS"

  if [[ -n $SARIF_FILE ]]; then
    mkdir -p -- "$(dirname -- "$SARIF_FILE")"
    # The run below gives the verdict.
    "$morphscope" check --format=sarif "${arguments[@]}" > "$SARIF_FILE" || true
    if [[ ! -s $SARIF_FILE ]]; then
      rm -f -- "$SARIF_FILE"
      fail "morphscope wrote no SARIF. Its message is above."
    fi
  fi
  "$morphscope" check --format=github "${arguments[@]}"
}

case $1 in
  locate) locate ;;
  install) install ;;
  check) check ;;
esac
