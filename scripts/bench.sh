#!/usr/bin/env bash
# Usage: bench.sh [-page FILE] [ROW...]
# Measures the project beside its baselines. Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

[ -x /usr/bin/time ] || apt_install time || die "Install GNU time, which reads the generator's peak memory."
prefix=$(python_prefix) || die "The Python baseline needs micromamba, mamba or conda."
mkdir -p build
go build -o build/bench ./internal/bench
build/bench -python "$prefix/bin/python" "$@"
