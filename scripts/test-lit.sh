#!/usr/bin/env bash
# Builds the programs of examples/toy, and runs their lit suite. Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

PATH=$PWD/build/toy:$MLIRGO_LLVM/bin:/usr/lib/llvm-22/bin:$PATH
if ! { have lit && have FileCheck && have not && have split-file; } && ! apt_install llvm-22-tools; then
	[ -z "${CI:-}" ] || die "Cannot run the lit suite: install llvm-22-tools."
	say "Skipped the lit suite: it needs lit, FileCheck, not and split-file, which Debian has in llvm-22-tools."
	exit 0
fi
go build -o build/toy/ ./examples/toy/...
lit --succinct --verbose --param "output=$PWD/build/toy/test" examples/toy/test
