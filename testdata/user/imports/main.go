package main

import (
	"fmt"
	"log"

	"example.com/user/base"
	"example.com/user/ext"
	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func main() {
	checkNamesakes()

	ctx := mlir.NewContext()
	defer ctx.Close()

	canvas, err := base.ParseCanvasType(ctx, "!base.canvas<3>")
	if err != nil {
		log.Fatal(err)
	}
	brush, err := base.ParseSizeAttr(ctx, "#base.size<4>")
	if err != nil {
		log.Fatal(err)
	}

	m := ctx.NewModule()
	err = m.Build(func(b *mlir.Builder) {
		paint := ext.NewPaintOp(b, base.Blank(b, canvas), base.ColorGreen, brush, arith.FastMathFlagsNnan)
		if paint.Color() != base.ColorGreen || paint.Brush() != brush || paint.Fastmath() != arith.FastMathFlagsNnan {
			log.Fatal("the getters disagree with ", paint)
		}
	})
	if err == nil {
		err = m.Verify()
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
}
