#!/usr/bin/env bash
# Runs every linter, and fails if any does. Run it through with-mlir.sh.
set -euo pipefail
. scripts/lib.sh

if ! { have ruff && have mypy && have shellcheck; }; then
	linters=$(conda_prefix linters ruff mypy shellcheck) ||
		die "Install ruff, mypy and shellcheck, or micromamba so that this can fetch them."
	PATH=$PATH:$linters/bin
fi

if ! { have clang-format-22 && have clang-tidy-22; }; then
	apt_install clang-format-22 clang-tidy-22 || die "Install clang-format 22 and clang-tidy 22."
fi

formatted() { ! gofmt -l "$@" 2>&1 | grep .; }

failed=()
check() {
	say "lint: $1"
	"${@:2}" || failed+=("$1")
}

mapfile -t go_files < <(source_files '*.go')
mapfile -t python_files < <(source_files '*.py')
mapfile -t shell_files < <(source_files '*.sh')

check gofmt formatted "${go_files[@]}"
check "go mod tidy" go mod tidy -diff

# The tests lint the rest of testdata, which compiles only beside what they generate.
lint_go() {
	check "go vet $*" go vet "$@"
	check "staticcheck $*" go tool -modfile=tools/go.mod staticcheck "$@"
}
lint_go ./... ./testdata/{frozen,frozen2,rogue,twins/kit,twins/rules} ./runtime/capsule/testdata/testext ./runtime/mlirimpl/testdata/constructors
lint_go -tags="$(with_tag python,secondcopy,soak)" ./runtime/capsule ./runtime/internal/malformed
lint_go -tags="$(with_tag static)" ./internal/linkage
check "go vet tools" go -C tools vet ./...

# A header is C++ if it includes MLIR's C++ API.
mapfile -t cxx_files < <(source_files '*.[ch]pp' && source_files '*.h' | xargs grep -lE '^#include [<"]mlir/')
check clang-format clang-format-22 --dry-run --Werror "${cxx_files[@]}"
# The C++ in testdata compiles only beside what mlir-tblgen generates.
tidy() {
	printf '%s\n' "${cxx_files[@]}" | grep '^./runtime/.*\.cpp$' | xargs -P "$(nproc)" -I {} \
		clang-tidy-22 --quiet {} -- -std=c++17 -DNDEBUG -Wall -isystem "$MLIRGO_LLVM/include"
}
check clang-tidy tidy

check shellcheck shellcheck --external-sources .ci/run "${shell_files[@]}"
if [ ${#python_files[@]} != 0 ]; then
	check "ruff check" ruff check --no-cache "${python_files[@]}"
	check "ruff format" ruff format --no-cache --check "${python_files[@]}"
	# One at a time, since scripts in different folders may share a name.
	for file in "${python_files[@]}"; do
		check "mypy $file" mypy --cache-dir build/mypy --no-namespace-packages --disallow-untyped-defs --ignore-missing-imports "$file"
	done
fi
[ ${#failed[@]} = 0 ] || die "Failed:" "${failed[@]}"
