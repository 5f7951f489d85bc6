#!/usr/bin/env bash
# Does what a user would, in a module of its own: dumps MLIR's arith dialect,
# generates a package from the dump, and runs the quickstart on that package.
# Then it runs the example compiler. Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

rm -rf build/demo
mkdir -p build/demo
sed 's|github.com/mlirgo/mlirgo/dialects/arith|demo/arith|' examples/quickstart/main.go >build/demo/main.go
cd build/demo
printf 'module demo\n\ngo 1.26.0\n' >go.mod
printf 'go 1.26.0\n\nuse .\n\nuse ../..\n' >go.work
export GOWORK=$PWD/go.work

show() {
	say "" "\$ $*"
	"$@"
}

say "In build/demo:"
include=$MLIRGO_LLVM/include
show "$MLIRGO_LLVM/bin/llvm-tblgen" --dump-json -I "$include" "$include/mlir/Dialect/Arith/IR/ArithOps.td" -o arith.json
show go tool mlir-go-gen --out arith arith.json
show ls arith
show go run .

cd ../..
unset GOWORK
say "" "A whole compiler, which docs/tutorial.md walks through:"
show cat examples/compiler/fib.calc
show go run ./examples/compiler examples/compiler/fib.calc
