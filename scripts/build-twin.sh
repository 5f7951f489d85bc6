#!/usr/bin/env bash
# Usage: build-twin.sh NAME [FLAG...]
# Builds testdata/twins/NAME from mlir-tblgen's C++, and prints the program's path.
# Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

name=$1
source=testdata/twins/$name
flags=("${@:2}")
exports=$(CGO_ENABLED=0 go tool mlir-go-gen env)
eval "$exports"
read -ra cpp_flags <<<"$CGO_CPPFLAGS"
read -ra link_flags <<<"$CGO_LDFLAGS"

# Traits are right only if the twin is built by the kind of compiler that built the library.
compiler=g++
if grep -qaF 'IsTerminator<Empty>' "$MLIRGO_LLVM"/lib/libMLIR.so.*; then
	compiler=clang++-22
	have $compiler || apt_install clang-22 || die "Install clang 22, which built this MLIR."
fi

# A twin that is no dialect is a whole program.
if [ -f "$source/main.cpp" ]; then
	sum=$(cat - "$source"/*.cpp "$source"/*.h "$0" <<<"$MLIRGO_LLVM" | sha256sum)
	out=${XDG_CACHE_HOME:-$HOME/.cache}/mlirgo/twins/$name-${sum:0:16}
	if [ ! -f "$out" ]; then
		say "Building the C++ twin of $name."
		mkdir -p "$(dirname "$out")"
		$compiler -std=c++17 -O2 -DNDEBUG -fno-exceptions -w "${cpp_flags[@]}" "$source/main.cpp" "${link_flags[@]}" -o "$out"
	fi
	echo "$out"
	exit
fi

# What it is built from names its folder, so that it is built once.
sum=$({
	echo "$MLIRGO_LLVM ${flags[*]}"
	cat "$source"/*.td "$source/twin.cpp" testdata/twins/twin.h "$0"
} | sha256sum)
out=${XDG_CACHE_HOME:-$HOME/.cache}/mlirgo/twins/$name-${sum:0:16}
if [ ! -f "$out/twin.o" ]; then
	say "Building the C++ twin of $name."
	mkdir -p "$out"
	for part in Dialect:dialect Enums:enum Attrs:attrdef Types:typedef Ops:op; do
		for half in h:decls cpp:defs; do
			"$MLIRGO_LLVM/bin/mlir-tblgen" -I "$MLIRGO_LLVM/include" "--gen-${part#*:}-${half#*:}" \
				-DDIALECT_ALONE "--dialect=$name" "--attrdefs-dialect=$name" "--typedefs-dialect=$name" "$source"/*.td -o "$out/${part%:*}.${half%:*}.inc"
		done
	done
	if grep -q Rewriters.inc "$source/twin.cpp"; then
		"$MLIRGO_LLVM/bin/mlir-tblgen" -I "$MLIRGO_LLVM/include" --gen-rewriters "$source"/*.td -o "$out/Rewriters.inc"
	fi
	$compiler -std=c++17 -DNDEBUG -fno-exceptions -w "${flags[@]}" "${cpp_flags[@]}" -I testdata/twins -I "$out" \
		-c "$source/twin.cpp" -o "$out/twin.o"
fi
cc -O2 "${cpp_flags[@]}" testdata/twins/driver.c "$out/twin.o" "${link_flags[@]}" -o "$out/twin"
echo "$out/twin"
