#!/usr/bin/env bash
# Runs the interop tests against MLIR 19's Python bindings, and the runtime's
# tests on that MLIR. Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

need_conda "the Python tests"
prefix=$(python_prefix)
python=$prefix/bin/python
export MLIRGO_TEST_PYTHON=$python
out=build/python

say "A program that links another MLIR than Python does:"
go test -tags="$(with_tag secondcopy)" ./runtime/capsule

exports=$(CGO_ENABLED=0 go tool mlir-go-gen env --python "$python")
eval "$exports"

# Executables are position-independent so that they share compiled packages with the extensions.
say "The runtime on MLIR 19, and Go that embeds Python:"
test_runtime -buildmode=pie -tags="$(with_tag python)"

say "Python that imports Go:"
go build -buildmode=c-shared -o $out/testext.so ./runtime/capsule/testdata/testext
env "${strict_malloc[@]}" PYTHONPATH=$out "$python" -X faulthandler runtime/capsule/testdata/test_extension.py

say "The example:"
go build -buildmode=c-shared -o $out/strength.so ./examples/python
PYTHONPATH=$out "$python" examples/python/main.py | diff -u examples/python/output.mlir -

say "One program in Python and in Go:"
"$python" runtime/capsule/testdata/parity.py >$out/parity.mlir
go run -buildmode=pie ./runtime/capsule/internal/norm | diff -u $out/parity.mlir -

say "The tour in both languages:"
"$python" examples/tour/main.py | diff -u examples/tour/output.txt -

say "The program that examples/matmul is compared with:"
"$python" testdata/python/matmul.py | diff -u <(printf '%s [ 4.  0.  0. 12.]\n' loops named) -
say "The Python tests pass."
