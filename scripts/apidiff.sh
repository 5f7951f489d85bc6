#!/usr/bin/env bash
# Usage: apidiff.sh COMMIT
# Fails if the working tree breaks the exported Go API that COMMIT had.
# Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

[ -n "${1:-}" ] || die "Name the commit to compare with: make apidiff BASE=COMMIT"
base=$(git rev-parse --verify --quiet "$1^{commit}") || die "There is no commit $1."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
GOWORK=off go -C tools build -o "$work/apidiff" ./apidiff

mkdir "$work/base"
git archive "$base" | tar -x -C "$work/base"
"$work/apidiff" "$work/base" . || die "The API is not compatible with $1."
say "The API is compatible with $1."
