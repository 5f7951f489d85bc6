#!/usr/bin/env bash
# Usage: apidiff.sh COMMIT
# Fails if the working tree breaks the exported Go API that COMMIT had.
# Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

[ -n "${1:-}" ] || die "Name the commit to compare with: make apidiff BASE=COMMIT"
base=$(git rev-parse --verify --quiet "$1^{commit}") || die "There is no commit $1."

module=github.com/mlirgo/mlirgo
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
apidiff=$(go tool -n -modfile=tools/go.mod apidiff)

mkdir "$work/base"
git archive "$base" | tar -x -C "$work/base"
(cd "$work/base" && GOWORK=off "$apidiff" -m -w "$work/old" $module)
"$apidiff" -m -w "$work/new" $module

# apidiff exits with 0 whatever it finds.
"$apidiff" -m -incompatible "$work/old" "$work/new" 2>/dev/null >"$work/breaks"

# Generated code fills in tables of an internal package, through mlirimpl's aliases.
aliased=$(cat "$work"/base/runtime/mlirimpl/*.go | sed -nE 's/^\s*(type )?[A-Z]\w* += core\.(\w+)$/\2/p' | paste -sd '|')
"$apidiff" -m -incompatible -allow-internal "$work/old" "$work/new" |
	{ grep -E "^- \./runtime/internal/core\.($aliased)[.:]" || true; } >>"$work/breaks"

if [ -s "$work/breaks" ]; then
	cat "$work/breaks"
	die "These changes would break programs that were written against $1."
fi
say "The API is compatible with $1."
