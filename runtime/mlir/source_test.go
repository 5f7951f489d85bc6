package mlir_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func TestWithSourcePrintsAsMlirOptDoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "twice.mlir")
	const source = "func.func @f(%x: i32) {\r\n  \t%y = arith.addi %x, %x : i32\r\n\t\t%y = arith.addi %x, %x : i32\r\n}"
	expect.OK(t, os.WriteFile(path, []byte(source), 0o666))
	want, _ := exec.Command(mlirtest.Tool(t, "mlir-opt"), path).CombinedOutput()

	_, err := expect.Module(t, "").Context().ParseOperation(path, source)
	e, ok := errors.AsType[*mlir.Error](err)
	if !ok {
		t.Fatal(err)
	}
	if got := e.Diagnostics[0].WithSource(os.ReadFile); got != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := e.Diagnostics[0].WithSource(func(string) ([]byte, error) { return nil, os.ErrNotExist }); strings.Count(got, "\n") != 2 {
		t.Errorf("without the file got\n%s", got)
	}
}
