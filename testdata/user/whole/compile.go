package main

import (
	"fmt"
	"os"

	"github.com/mlirgo/mlirgo/runtime/aot"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func init() {
	compile = func(m *mlir.Module) {
		engine, err := jit.NewEngine(m, jit.EngineOpts{Functions: map[string]any{"next": func(x int32) int32 { return x + 1 }}})
		check(err)
		defer engine.Close()
		f, err := jit.Func[func(int32) int32](engine, "f")
		check(err)
		fmt.Println("f(20) =", f(20))
		check(aot.Compile(os.Stdout, m, aot.CompileOpts{Format: aot.Assembly, Triple: "aarch64-linux-gnu"}))

		// The name is still the user's.
		_, err = m.Context().ParseFile("twice.mlir")
		check(err)
	}
}
