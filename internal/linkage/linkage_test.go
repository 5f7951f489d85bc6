package linkage_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/linkage"
	"github.com/mlirgo/mlirgo/internal/llvm"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// evaluate returns env after a real shell has run the exports for an install.
func evaluate(t *testing.T, prefix string, env []string) []string {
	in, err := llvm.Open(prefix)
	if err != nil {
		t.Fatal(err)
	}
	flags, err := linkage.Of(in)
	if err != nil {
		t.Fatal(err)
	}
	sh := exec.Command("sh", "-c", flags.Exports(func(name string) string { return lookup(env, name) })+"/usr/bin/env")
	sh.Env = env
	return slices.Sorted(slices.Values(strings.Split(strings.TrimSpace(mlirtest.Output(t, sh)), "\n")))
}

func lookup(env []string, name string) string {
	for _, entry := range env {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

func TestExports(t *testing.T) {
	v19, v20 := mlirtest.EmptyInstall(t, 19), mlirtest.EmptyInstall(t, 20)
	own := []string{"GOFLAGS=-tags=old '-ldflags=-s -w' -tags=a,b", "CGO_LDFLAGS=-ltoy"}
	once := evaluate(t, v20, own)
	for name, want := range map[string]string{
		"MLIRGO_LLVM":  "DIR",
		"GOFLAGS":      `-tags=old "-ldflags=-s -w" -tags=a,b,mlirgo_env`,
		"CGO_CPPFLAGS": `"-IDIR/include" -DMLIRGO_MLIR_VERSION=20`,
		"CGO_LDFLAGS": `-ltoy "-LDIR/lib" "-Wl,-rpath,DIR/lib" -Wl,--start-group -lMLIRCAPIIR -lMLIRExecutionEngine -Wl,--end-group ` +
			"-l:libMLIR.so.20.1 -l:libLLVM.so -lstdc++ -lm",
	} {
		if got := strings.ReplaceAll(lookup(once, name), v20, "DIR"); got != want {
			t.Errorf("%s = %s\nwant %s", name, got, want)
		}
	}
	if twice := evaluate(t, v20, once); !slices.Equal(twice, once) {
		t.Errorf("evaluated twice:\n%q, want\n%q", twice, once)
	}
	if switched := evaluate(t, v20, evaluate(t, v19, own)); !slices.Equal(switched, once) {
		t.Errorf("evaluated after another install's:\n%q, want\n%q", switched, once)
	}
	if got := lookup(evaluate(t, v20, []string{}), "GOFLAGS"); got != "-tags=mlirgo_env" {
		t.Errorf("GOFLAGS = %s", got)
	}
}
