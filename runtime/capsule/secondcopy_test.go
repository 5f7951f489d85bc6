//go:build secondcopy

package capsule_test

import (
	"os"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/capsule"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// "make test-python" builds this against an MLIR that is not Python's.
func TestSecondCopyIsRefused(t *testing.T) {
	python := os.Getenv("MLIRGO_TEST_PYTHON")
	check(t, capsule.Start(python))
	program, err := os.Executable()
	check(t, err)

	m := parse(t)
	_, sending := capsule.ToPython(m)
	script, err := capsule.Exec("script", "from mlir import ir\nmodule = ir.Module.parse('', ir.Context())")
	check(t, err)
	module, err := script.Get("module")
	check(t, err)
	_, receiving := capsule.FromPython[*mlir.Module](module)
	for _, want := range []string{"two copies of MLIR", program, "libMLIRPythonCAPI.so", "mlir-go-gen env --python " + python} {
		wantError(t, sending, want)
		wantError(t, receiving, want)
	}

	// Text still crosses.
	_, err = m.Context().ParseModule(module.String())
	check(t, err)
	check(t, m.Verify())
}
