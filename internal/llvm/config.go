package llvm

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// This file reads how an LLVM was configured.

func (in *Install) configHeader() []byte {
	header, _ := os.ReadFile(filepath.Join(in.Dir, "include", "llvm", "Config", "llvm-config.h"))
	return header
}

// Uses reports whether LLVM was built with an optional library, such as "ZLIB".
func (in *Install) Uses(library string) bool {
	return bytes.Contains(in.configHeader(), []byte("#define LLVM_ENABLE_"+library+" 1"))
}

// cmakeValue returns what find_package would set a variable of "LLVM" or "MLIR" to, or "".
func (in *Install) cmakeValue(project, variable string) string {
	config, _ := os.ReadFile(filepath.Join(in.LibDir(), "cmake", strings.ToLower(project), project+"Config.cmake"))
	m := regexp.MustCompile(`(?m)^set\(` + project + "_" + variable + ` "?(.*?)"?\)\s*$`).FindSubmatch(config)
	if m == nil {
		return ""
	}
	return string(m[1])
}

// LacksRTTI reports whether LLVM was built without C++'s run-time type information, as it is by default.
func (in *Install) LacksRTTI() bool {
	return slices.Contains([]string{"OFF", "NO", "FALSE", "0"}, strings.ToUpper(in.cmakeValue("LLVM", "ENABLE_RTTI")))
}

// findIncludeDirs returns the one folder of an install. A build tree has only generated
// headers there, and its CMake package says where the others are.
func (in *Install) findIncludeDirs() ([]string, error) {
	own := filepath.Join(in.Dir, "include")
	if exists(filepath.Join(own, "mlir")) {
		return []string{own}, nil
	}
	var dirs []string
	for _, project := range []string{"MLIR", "LLVM"} {
		for dir := range strings.SplitSeq(in.cmakeValue(project, "INCLUDE_DIRS"), ";") {
			if !filepath.IsAbs(dir) {
				continue // an install's are relative to a variable
			}
			if !exists(dir) {
				return nil, fmt.Errorf("%s is a build tree whose headers were in %s, which is gone; run CMake again, or install it", in.Dir, dir)
			}
			dirs = append(dirs, filepath.Clean(dir))
		}
	}
	if !slices.Contains(dirs, own) {
		dirs = append(dirs, own)
	}
	return dirs, nil
}

// generatedDir returns the folder of the headers that mlir-tblgen made.
func (in *Install) generatedDir() string {
	for _, dir := range in.includeDirs {
		if exists(filepath.Join(dir, "mlir", "IR", "BuiltinOps.h.inc")) {
			return dir
		}
	}
	return in.IncludeDir()
}
