package mlirimpl_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A table that the compiler cannot lay out statically would be built, and
// allocated, by every program that imports its package.
func TestImportingAllocatesNothing(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	cmd.Env = append(cmd.Environ(), "GODEBUG=inittrace=1")
	trace, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, trace)
	}
	packages := 0
	for line := range strings.Lines(string(trace)) {
		if strings.HasPrefix(line, "init github.com/mlirgo/mlirgo/dialects/") {
			if packages++; !strings.HasSuffix(line, " 0 allocs\n") {
				t.Error(line)
			}
		}
	}
	if packages < 49 {
		t.Errorf("only %d packages were initialized:\n%s", packages, trace)
	}
}
