//go:build secondcopy

package capsule_test

import (
	"os"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/capsule"
)

// "make test-python" builds this against an MLIR that is not Python's.
func TestSecondCopyIsRefused(t *testing.T) {
	python := os.Getenv("MLIRGO_TEST_PYTHON")
	check(t, capsule.Start(python))
	program, err := os.Executable()
	check(t, err)

	m := parse(t)
	_, sending := capsule.ToPython(m)
	_, importing := capsule.Exec("script", "from mlir import ir")
	for _, want := range []string{"two copies of MLIR", program, "libMLIRPythonCAPI.so", "mlir-go-gen env --python " + python} {
		wantError(t, sending, want)
		wantError(t, importing, want)
	}
	check(t, m.Verify())
}
