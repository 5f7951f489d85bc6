#!/usr/bin/env bash
# Runs the tests of misuse again, under settings that bring hidden faults out.
set -euo pipefail
. scripts/lib.sh

strict="env ${strict_malloc[*]}"

say "With freed memory overwritten, and GOGC=1:"
go test -exec "$strict GOGC=1" -skip Memory ./runtime/mlir ./runtime/internal/{host,mistakes,stress}

# One build for both, since either one compiles the standard library again.
say "With the race detector and cgocheck2:"
GOEXPERIMENT=cgocheck2 go test -race -exec "$strict" -skip Memory ./runtime/internal/stress
