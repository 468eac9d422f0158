# shellcheck shell=bash
# What the tests written in shell share. Each gets a scratch folder with a space in its name.
set -euo pipefail

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d -t "${SCRATCH_NAME:-penta test}.XXXXXX")
readonly checkout scratch
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# CTest shows this exit status as a skip.
skip() {
  echo "SKIPPED: $*"
  exit 77
}

# expect_in FILE TEXT...
expect_in() {
  local file=$1 text
  shift
  for text in "$@"; do
    grep -qF -- "$text" "$file" || fail "'$text' is not in $file:"$'\n'"$(cat "$file")"
  done
}

# expect_not_in FILE TEXT
expect_not_in() {
  [[ -f $1 ]] || fail "there is no $1"
  ! grep -F -- "$2" "$1" || fail "'$2' is in $1"
}

# expect_refusal TEXT COMMAND...: the command fails, and says so.
expect_refusal() {
  ! "${@:2}" >"$scratch/refusal" 2>&1 || fail "this succeeded: ${*:2}"
  expect_in "$scratch/refusal" "$1"
}

# Runs the named functions in turn.
run_tests() {
  local name
  for name in "$@"; do
    echo "--- ${name//_/ } (from $SECONDS s)"
    "$name"
  done
}

# copy_checkout FOLDER PATH...
copy_checkout() {
  local folder=$1
  shift
  mkdir -p "$folder"
  cp -R "${@/#/"$checkout/"}" "$folder"
}
