package compat_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

func TestLayersImportOneWay(t *testing.T) {
	optional := []string{"runtime/pass", "runtime/rewrite", "runtime/jit", "runtime/capsule"}
	generator := []string{"cmd", "gen", "tblgen-json"}
	for layer, forbidden := range map[string][]string{
		"cmd/...":                 {"runtime", "dialects"},
		"gen/...":                 {"cmd", "runtime", "dialects"},
		"tblgen-json":             {"cmd", "gen", "internal", "runtime", "dialects"},
		"dialects/linalg":         slices.Concat(generator, optional),
		"runtime/mlirimpl":        slices.Concat(generator, optional, []string{"dialects"}),
		"runtime/mlir":            slices.Concat(generator, optional, []string{"dialects", "runtime/mlirimpl"}),
		"runtime/internal/core":   slices.Concat(generator, optional, []string{"dialects", "runtime/mlirimpl", "runtime/mlir"}),
		"runtime/internal/native": slices.Concat(generator, optional, []string{"dialects", "runtime/mlirimpl", "runtime/mlir", "runtime/internal/core", "runtime/internal/table"}),
		"runtime/internal/table":  {"runtime/mlir", "runtime/internal/core", "runtime/internal/native"},
		"runtime/internal/diag":   {"runtime/mlir", "runtime/internal/core", "runtime/internal/native", "runtime/internal/table"},
		"internal/mlirtext":       slices.Concat(generator, []string{"runtime", "dialects"}),
		"runtime/pass":            slices.Concat(generator, optional[1:], []string{"dialects"}),
		"runtime/rewrite":         slices.Concat(generator, optional[2:], []string{"dialects"}),
		"runtime/jit":             slices.Concat(generator, []string{"runtime/rewrite", "runtime/capsule", "dialects"}),
		"runtime/capsule":         slices.Concat(generator, optional[:3], []string{"dialects"}),
	} {
		list := exec.Command("go", "list", "-deps", "./"+layer)
		list.Dir = mlirtest.Path(t, ".")
		for _, dependency := range strings.Fields(mlirtest.Output(t, list)) {
			for _, path := range forbidden {
				if strings.HasPrefix(dependency+"/", mlirtest.ModulePath+"/"+path+"/") {
					t.Errorf("%s imports %s", layer, dependency)
				}
			}
		}
	}
}

// Each native package links a part of MLIR, or compiles C++.
func TestBuildingIRLinksOneNativePackage(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "./dialects/arith", "./dialects/scf", "./dialects/linalg")
	list.Dir = mlirtest.Path(t, ".")
	for _, dependency := range strings.Fields(mlirtest.Output(t, list)) {
		// Package platform has no cgo, and a dialect's own part of the C API is linked with the dialect anyway.
		if name, ok := strings.CutPrefix(dependency, mlirtest.ModulePath+"/"+nativeFolder); ok && name != "platform" && name != "linalg" {
			t.Errorf("the dialects import %s", dependency)
		}
	}
}
