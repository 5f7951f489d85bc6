// Package llvm finds an installed MLIR, runs its llvm-tblgen, and reads from it
// which dialects and libraries it has.
package llvm

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

// The range of tested major versions. A newer one is accepted.
const (
	MinVersion = 19
	MaxVersion = 22
)

// DirVariable is the environment variable that names the install to use.
const DirVariable = "MLIRGO_LLVM"

var installHint = fmt.Sprintf("install MLIR (on Debian or Ubuntu: apt-get install libmlir-%[1]d-dev mlir-%[1]d-tools llvm-%[1]d-dev), "+
	"or name an install with --llvm or $%[2]s", MaxVersion, DirVariable)

// An Install is an LLVM prefix or a CMake build tree: the folder that holds bin, include and lib.
type Install struct {
	Dir     string // absolute
	Version int    // major

	includeDirs []string // those of MLIR first, and its sources before what was made of them
}

// Find opens dir, or else the install that $MLIRGO_LLVM names, or else the
// first MLIR that has a tool on PATH or lies in a usual place. There, a tested
// version wins over a newer one.
func Find(dir string) (*Install, error) {
	if dir != "" {
		return Open(dir)
	}
	if dir := os.Getenv(DirVariable); dir != "" {
		in, err := Open(dir)
		if err != nil {
			return nil, fmt.Errorf("$%s: %w", DirVariable, err)
		}
		return in, nil
	}
	return firstWithMLIR(append(prefixesOnPath(), usualPrefixes()...))
}

func firstWithMLIR(prefixes []string) (*Install, error) {
	var newer *Install
	for _, dir := range prefixes {
		// Many machines have an LLVM without MLIR, or an old one, first on PATH.
		switch in, err := Open(dir); {
		case err != nil || !in.hasODS():
		case in.Version <= MaxVersion:
			return in, nil
		case newer == nil:
			newer = in
		}
	}
	if newer == nil {
		return nil, fmt.Errorf("found no llvm-tblgen with MLIR %d or later; %s", MinVersion, installHint)
	}
	return newer, nil
}

// searchedVersions returns the suffixes to try: the tested ones from the newest, and then some years of later ones.
func searchedVersions() []int {
	var versions []int
	for v := MaxVersion; v >= MinVersion; v-- {
		versions = append(versions, v)
	}
	for v := MaxVersion + 1; v <= MaxVersion+8; v++ {
		versions = append(versions, v)
	}
	return versions
}

func prefixesOnPath() []string {
	tools := []string{"mlir-tblgen", "llvm-tblgen"}
	for _, v := range searchedVersions() {
		tools = append(tools, fmt.Sprint("mlir-tblgen-", v), fmt.Sprint("llvm-tblgen-", v))
	}
	var prefixes []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			continue
		}
		for _, tool := range tools {
			path, err := exec.LookPath(filepath.Join(dir, tool))
			if err == nil {
				path, err = filepath.EvalSymlinks(path)
			}
			if err == nil {
				prefixes = append(prefixes, filepath.Dir(filepath.Dir(path)))
			}
		}
	}
	return prefixes
}

func usualPrefixes() []string {
	var prefixes []string
	for _, v := range searchedVersions() {
		prefixes = append(prefixes, fmt.Sprint("/usr/lib/llvm-", v))
	}
	return append(prefixes, "/opt/homebrew/opt/llvm", "/usr/local/opt/llvm")
}

// Open returns the install in dir, unless it is too old.
func Open(dir string) (*Install, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	in := &Install{Dir: abs}
	if in.Version = in.readVersion(); in.Version == 0 {
		return nil, fmt.Errorf("%s is not an LLVM install; name the folder that holds bin/llvm-tblgen, include and lib, such as /usr/lib/llvm-%d", dir, MaxVersion)
	}
	if err := checkVersion(dir, in.Version); err != nil {
		return nil, err
	}
	if in.includeDirs, err = in.findIncludeDirs(); err != nil {
		return nil, err
	}
	return in, nil
}

// Caveat returns a line for the user if the install is newer than any that was tested, and otherwise "".
func (in *Install) Caveat() string {
	if in.Version <= MaxVersion {
		return ""
	}
	return fmt.Sprintf("LLVM %d in %s is untested; the tested versions are %d to %d", in.Version, in.Dir, MinVersion, MaxVersion)
}

func checkVersion(path string, version int) error {
	if version < MinVersion {
		return fmt.Errorf("%s has version %d, and the oldest that works is %d; %s", path, version, MinVersion, installHint)
	}
	return nil
}

var (
	libraryVersion = regexp.MustCompile(`^libMLIR(?:PythonCAPI)?\.(?:so\.)?(\d+)`)
	headerVersion  = regexp.MustCompile(`#define LLVM_VERSION_MAJOR (\d+)`)
)

// readVersion returns 0 if the folder shows no version.
func (in *Install) readVersion() int {
	if m := headerVersion.FindSubmatch(in.configHeader()); m != nil {
		version, _ := strconv.Atoi(string(m[1]))
		return version
	}
	return versionOfLibraries(in.LibDir())
}

func versionOfLibraries(dir string) int {
	for _, name := range filesIn(dir) {
		if m := libraryVersion.FindStringSubmatch(name); m != nil {
			version, _ := strconv.Atoi(m[1])
			return version
		}
	}
	return 0
}

// filesIn returns the sorted names in dir, or none if it cannot be read.
// Unlike filepath.Glob, it gives no meaning to the characters of dir.
func filesIn(dir string) []string {
	entries, _ := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name()
	}
	return names
}

// IncludeDir returns the folder of MLIR's .td files and hand-written headers.
func (in *Install) IncludeDir() string { return in.includeDirs[0] }

// IncludeDirs returns all folders of headers. A build tree has several.
func (in *Install) IncludeDirs() []string { return slices.Clone(in.includeDirs) }

// LibDir returns the folder of MLIR's libraries.
func (in *Install) LibDir() string { return filepath.Join(in.Dir, "lib") }

func (in *Install) hasODS() bool {
	return exists(filepath.Join(in.IncludeDir(), "mlir", "IR", "OpBase.td"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, os.ErrNotExist)
}

// Tool returns the path of one of the install's programs, such as "mlir-opt".
func (in *Install) Tool(name string) (string, error) {
	path, err := exec.LookPath(filepath.Join(in.Dir, "bin", name))
	if err != nil {
		return "", fmt.Errorf("%s has no bin/%s; %s", in.Dir, name, installHint)
	}
	return path, nil
}
