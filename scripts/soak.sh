#!/usr/bin/env bash
# The safety tests at full length, which take too long for "make test".
set -euo pipefail
. scripts/lib.sh

strict="env ${strict_malloc[*]}"
packages=(./runtime/{mlir,pass,rewrite,jit} ./runtime/internal/{host,mistakes,stress})

say "soak: a million calls against the model, and resident memory"
go test -v -timeout 1h -exec "$strict" ./runtime/internal/stress -soak

say "soak: malformed ops, trees and bytecode"
go test -v -timeout 1h -tags "$(with_tag soak)" ./runtime/internal/malformed -soak

say "soak: the race detector, cgocheck2 and GOGC=1"
GOEXPERIMENT=cgocheck2 go test -race -timeout 1h -exec "$strict GOGC=1" -skip Memory "${packages[@]}"

say "soak: without the generation check, the tests must fail"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
handle=$PWD/runtime/internal/core/handle.go
sed 's/ && native.Generation(ptr) == generation//' "$handle" >"$work/handle.go"
if cmp -s "$handle" "$work/handle.go"; then
	die "Cannot find the generation check in $handle: update the pattern in $0."
fi
printf '{"Replace": {"%s": "%s"}}' "$handle" "$work/handle.go" >"$work/overlay.json"
for package in mistakes stress; do
	go test -c -overlay "$work/overlay.json" -o "$work/test" "./runtime/internal/$package"
	if env "${strict_malloc[@]}" "$work/test" -test.run 'Lifetime|Model' >/dev/null 2>&1; then
		die "The tests of $package pass without the generation check."
	fi
done
say "soak: passed"
