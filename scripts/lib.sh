# shellcheck shell=bash
# Functions for the other scripts, which source this from the repository's root.

say() { printf '%s\n' "$@" >&2; }

die() {
	say "$@"
	exit 1
}

have() { command -v "$1" >/dev/null; }

# source_files PATTERN prints the files whose names match, outside build/ and
# hidden folders.
source_files() {
	find . -type d \( -name '.?*' -o -path ./build \) -prune -o -type f -name "$1" -print | sort
}

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# apt_install PACKAGE... installs packages, after saying so. It returns 2 if the
# distribution lacks one of them, and 1 for any other failure.
apt_install() {
	have apt-get || return 1
	if [ "$(id -u)" != 0 ] && ! have sudo; then
		say "Installing needs root, and there is no sudo."
		return 1
	fi
	say "Installing with apt-get: $*"
	# A source that is unreachable may have nothing to do with these packages.
	as_root apt-get update -qq || say "Going on with the package lists as they are."
	local package
	for package; do
		apt-cache show "$package" >/dev/null 2>&1 || return 2
	done
	# --no-remove, because the packages of different MLIR versions conflict.
	as_root env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y -qq --no-install-recommends --no-remove "$@" >&2 || return 1
}

# conda_tool prints the first of micromamba, mamba and conda that is installed.
conda_tool() {
	local tool
	for tool in micromamba mamba conda; do
		command -v "$tool" && return
	done
	return 1
}

# conda_prefix NAME PACKAGE... prints the path of a cached environment of
# conda-forge packages, which it creates on first use.
conda_prefix() {
	local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/mlirgo/$1 tool verb=create
	shift
	if [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ]; then
		tool=$(conda_tool) || return 1
		[ -d "$prefix/conda-meta" ] && verb=install
		say "Installing from conda-forge into $prefix: $*"
		"$tool" "$verb" -y -q -p "$prefix" --override-channels -c conda-forge "$@" >&2 || return 1
		echo "$*" >"$prefix/.packages"
	fi
	echo "$prefix"
}

# need_conda WHAT ends the script if there is no tool to install WHAT's packages:
# with one line, and in CI with failure.
need_conda() {
	conda_tool >/dev/null && return
	[ -z "${CI:-}" ] || die "Cannot run $1: they need micromamba, mamba or conda."
	say "Skipped $1: they need micromamba, mamba or conda."
	exit 0
}

# python_prefix prints the path of an environment with MLIR's Python bindings.
python_prefix() { conda_prefix mlir19 mlir-python-bindings=19.1.7 mlir=19.1.7 python=3.12 numpy; }

# with_tag TAG prints TAG and the build tags of $GOFLAGS, which a -tags flag would replace.
with_tag() {
	if [[ $(go env GOFLAGS) =~ .*-tags=([^\ ]*) ]]; then echo "${BASH_REMATCH[1]},$1"; else echo "$1"; fi
}

# With these settings, a use after free reads garbage.
strict_malloc=(MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0)

# test_runtime FLAG... runs the runtime's tests on an MLIR older than 22. It leaves
# out those that compare dialects/ with 22 or expect its messages, and the examples
# of patterns, which need 22.
test_runtime() {
	local packages test=(go test -exec "env ${strict_malloc[*]}" "$@")
	mapfile -t packages < <(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' ./runtime/... |
		grep -v -e /mlirimpl -e /malformed -e /mistakes -e /rewrite)
	"${test[@]}" "${packages[@]}" && "${test[@]}" -skip '^Example' ./runtime/rewrite
}
