#!/usr/bin/env bash
# Usage: test-versions.sh [VERSION...]
# Tests the runtime and the generator on conda-forge's MLIR 20 and 21, or on the
# full versions given. For 22 it tests the C++, since GCC built that MLIR and clang
# built Debian's. Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

conda_tool >/dev/null || die "Install micromamba, mamba or conda, so that this can fetch other versions of MLIR."
[ $# != 0 ] || set -- 20.1.8 21.1.8
root=$PWD
norm=runtime/capsule/internal/norm

test_version() {
	local major=${1%%.*} prefix exports
	local out=$root/build/mlir$major
	prefix=$(conda_prefix "mlir$major" "mlir=$1")
	exports=$(CGO_ENABLED=0 go tool mlir-go-gen env --llvm "$prefix")
	eval "$exports"
	if [ "$major" -ge 22 ]; then
		say "MLIR $major: dialects that are written in Go, beside their C++ twins, and a lean program"
		go test -count=1 ./runtime/internal/host ./examples/{compiler,dialect} ./internal/linkage
		go test -count=1 -timeout 30m ./internal/twins -live
		return
	fi
	rm -rf "$out"
	mkdir -p "$out"

	say "MLIR $major: the runtime"
	test_runtime -count=1

	say "MLIR $major: ops without their C++, whose properties are reached by layout"
	go test -count=1 -run TestUnlinkedOpsAreVerified ./gen

	say "MLIR $major: the committed dialects"
	go run ./$norm >"$out/committed.mlir"
	"$prefix/bin/mlir-opt" "$out/committed.mlir" -o /dev/null

	say "MLIR $major: its own dialects"
	sed 's|github.com/mlirgo/mlirgo/dialects/|versions/dialects/|' $norm/main.go >"$out/main.go"
	cd "$out"
	printf 'module versions\n\ngo 1.26.0\n' >go.mod
	printf 'go 1.26.0\n\nuse .\n\nuse ../..\n' >go.work
	export GOWORK=$out/go.work
	CGO_ENABLED=0 go tool mlir-go-gen upstream --out dialects
	go build ./dialects/...
	go run . | diff -u committed.mlir -
}

for version; do
	(test_version "$version")
done
say "Python's keep-alives, on bindings that nanobind made"
jaxlib=$(conda_prefix jaxlib "jaxlib=*=cpu*" python=3.12)
"$jaxlib/bin/python" runtime/capsule/testdata/test_nanobind.py
say "MLIR $* pass."
