#!/usr/bin/env bash
# Usage: with-mlir.sh COMMAND...
# Runs a command in the repository's root, with cgo and the generator set to the
# same MLIR: that in $MLIRGO_LLVM, or else Debian's 22, installed if need be.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

have go || die "Go 1.26 or later is needed: see https://go.dev/doc/install"
scripts/install-mlir.sh
if [ -n "${MLIRGO_LLVM:-}" ]; then
	exports=$(CGO_ENABLED=0 go tool mlir-go-gen env)
	eval "$exports"
else
	export MLIRGO_LLVM=/usr/lib/llvm-22
fi
exec "$@"
