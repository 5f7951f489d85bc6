#!/usr/bin/env bash
# Regenerates the committed files. With --check, fails if that changed any.
# Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

grep -qs 'LLVM_VERSION_MAJOR 22$' "$MLIRGO_LLVM/include/llvm/Config/llvm-config.h" ||
	die "dialects/ is made from MLIR 22, which $MLIRGO_LLVM is not. Unset MLIRGO_LLVM, or set it to MLIR 22."

checksums() { source_files '*' | xargs -d '\n' sha256sum; }

before=$(checksums)
go generate ./...
if [ "${1:-}" = --check ] && ! diff <(echo "$before") <(checksums); then
	die "These files were out of date. Run \"make generate\" and commit the result."
fi
