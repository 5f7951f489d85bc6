package capsule_test

import (
	"fmt"
	"log"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/capsule"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func ExampleExtension() {
	// In the main package, this is the body of an exported PyInit_counter.
	initCounter := func() unsafe.Pointer {
		return capsule.Extension("counter", map[string]any{
			"count": func(m *mlir.Module) (int, error) {
				return m.Body().NumOperations(), m.Verify()
			},
		})
	}
	_ = initCounter
}

func ExampleStart() {
	if err := capsule.Start("python3"); err != nil {
		log.Fatal(err)
	}
	script, err := capsule.Exec("frontend", `
from mlir import ir

def build(name):
    return ir.Module.parse(f"func.func private @{name}()", ir.Context())
`)
	if err != nil {
		log.Fatal(err)
	}
	result, err := script.CallMethod("build", "hello")
	if err != nil {
		log.Fatal(err)
	}
	defer result.Close()
	m, err := capsule.FromPython[*mlir.Module](result)
	if err != nil {
		log.Fatal(err)
	}
	defer capsule.Release(m)
	fmt.Println(m.Body().Operation(0))
}

func ExampleDisown() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	ptr := capsule.Disown(ctx.NewModule())
	// C code may now use and destroy C.MlirModule{ptr: ptr}, or give it back:
	m := capsule.Adopt[*mlir.Module](ptr)
	defer m.Close()
	fmt.Println(m.Operation().Name())
	// Output: builtin.module
}
