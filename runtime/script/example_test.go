package script_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/mlirgo/mlirgo/dialects/transform"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/script"
)

func ExampleApply() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`func.func @square(%a: memref<64x64xf32>, %out: memref<64x64xf32>) {
		linalg.matmul ins(%a, %a : memref<64x64xf32>, memref<64x64xf32>) outs(%out : memref<64x64xf32>)
		return
	}`)
	if err != nil {
		log.Fatal(err)
	}

	schedule := ctx.NewModule()
	err = schedule.Build(func(b *mlir.Builder) {
		transform.Main(b, func(b *mlir.Builder, root mlir.Value) {
			transform.Tile(b, transform.MatchOps(b, root, "linalg.matmul"), 16, 16)
		})
	})
	if err == nil {
		err = script.Apply(m.Operation(), schedule)
	}
	fmt.Println(strings.Count(m.String(), "scf.for"), "loops", err)
	// Output: 2 loops <nil>
}
