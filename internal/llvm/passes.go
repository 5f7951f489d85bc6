package llvm

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var passRecord = regexp.MustCompile(`(?m)^\s*def\s+\w+\s*:\s*(Interface)?Pass<`)

// PassRoots returns the sorted paths of the install's .td files that define passes.
func (in *Install) PassRoots() ([]string, error) {
	var roots []string
	tree := os.DirFS(in.IncludeDir())
	err := fs.WalkDir(tree, "mlir", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".td") {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		if strings.Contains(string(text), "Pass<") && passRecord.Match(text) {
			roots = append(roots, filepath.Join(in.IncludeDir(), filepath.FromSlash(name)))
		}
		return err
	})
	if err != nil || len(roots) == 0 {
		return nil, fmt.Errorf("%s has no MLIR passes under include/mlir; %s", in.Dir, installHint)
	}
	return roots, nil
}
