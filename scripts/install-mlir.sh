#!/usr/bin/env bash
# Installs whatever is missing of MLIR 22 and a C++ compiler, on Debian or
# Ubuntu. With $MLIRGO_LLVM set, it leaves MLIR alone.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

version=22
prefix=/usr/lib/llvm-$version

missing=()
have g++ || missing+=(g++)
have git || missing+=(git)
if [ -z "${MLIRGO_LLVM:-}" ]; then
	[ -e $prefix/lib/libMLIRCAPIIR.a ] || missing+=("libmlir-$version-dev")
	[ -e $prefix/bin/mlir-opt ] || missing+=("mlir-$version-tools")
	[ -e $prefix/lib/libLLVM.so ] || missing+=("llvm-$version-dev")
	[ -e $prefix/bin/llvm-tblgen ] || missing+=("llvm-$version")
	# LLVM's archives call these, so a static program needs their archives too.
	[ -e /usr/include/zlib.h ] || missing+=(zlib1g-dev)
	[ -e /usr/include/zstd.h ] || missing+=(libzstd-dev)
fi
[ ${#missing[@]} = 0 ] && exit

status=0
apt_install "${missing[@]}" || status=$?
[ $status = 0 ] && exit

say "" "Could not install: ${missing[*]}" ""
if [ $status = 2 ]; then
	codename=$(sed -n 's/^\(UBUNTU\|VERSION\)_CODENAME=//p' /etc/os-release | tail -n 1)
	say "This distribution has no MLIR $version. Add LLVM's own packages, then run this again:" \
		"  wget -qO- https://apt.llvm.org/llvm-snapshot.gpg.key | sudo tee /etc/apt/trusted.gpg.d/llvm.asc" \
		"  echo 'deb https://apt.llvm.org/$codename/ llvm-toolchain-$codename-$version main' | sudo tee /etc/apt/sources.list.d/llvm-$version.list"
else
	say "On Debian or Ubuntu, run this as root. It replaces any other version's libmlir-N-dev:" \
		"  apt-get update && apt-get install ${missing[*]}"
fi
die "" "Or, on any Linux with g++ and git, take MLIR from conda-forge:" \
	"  micromamba create -p ~/mlir -c conda-forge mlir=$version" \
	"  export MLIRGO_LLVM=~/mlir"
