package mistakes

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// A nil dereference must stay an ordinary panic. LLVM takes over the signals only
// once, so each case has a process of its own.
func TestNilDereference(t *testing.T) {
	const inChild = "MLIRGO_TEST_CHILD"
	for name, before := range map[string]func(f *fixture){
		"plain": func(*fixture) {},
		"object": func(f *fixture) {
			engine, err := jit.NewEngine(f.m)
			f.ok(err)
			f.ok(engine.WriteObject(io.Discard))
		},
		"snapshot": func(f *fixture) {
			file := pass.Option{Name: "filename", Value: filepath.Join(f.TempDir(), "snapshot.mlir")}
			f.ok(pass.Run(f.m.Operation(), pass.Named("snapshot-op-locations", file)))
		},
		"a later pass of the same run": func(f *fixture) {
			file := pass.Option{Name: "filename", Value: filepath.Join(f.TempDir(), "snapshot.mlir")}
			f.ok(pass.Run(f.m.Operation(), pass.Named("snapshot-op-locations", file), pass.Func("oops", func(mlir.Operation) error {
				defer func() { recover() }()
				return fmt.Errorf("there was no panic, but %v", valueOf(nil))
			})))
		},
	} {
		t.Run(name, func(t *testing.T) {
			if os.Getenv(inChild) == "" {
				child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
				child.Env = append(os.Environ(), inChild+"=1")
				if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), "PASS: "+t.Name()) {
					t.Errorf("%v\n%.1000s", err, output)
				}
				return
			}
			before(newFixture(t))
			defer func() {
				if _, ok := recover().(runtime.Error); !ok {
					t.Error("there was no panic")
				}
			}()
			var none *fixture
			t.Log(valueOf(none))
		})
	}
}

func valueOf(f *fixture) any { return f.x }
