package compat_test

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/testdata/frozen"
)

// Code that was generated at the first compatibility level builds, reads, edits and verifies IR.
func Example_frozenPackage() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m := ctx.NewModule()
	err := m.Build(func(b *mlir.Builder) {
		one := frozen.Constant(b, 1)
		two := frozen.Add(b, one, one)
		frozen.Alloc(b, frozen.NewBufferType(ctx, ctx.F32(), 4), []mlir.Value{one, two},
			frozen.AccessRead|frozen.AccessWrite, frozen.NewTileAttr(ctx, "t"),
			frozen.AllocOpts{Label: new("x"), Strides: []int64{2, 1}, View: ctx.I8(), Pinned: true, Bank: new(int64(7))})
		body := frozen.NewScopeOp(b).Body()
		entry, loop := body.AddBlock(), body.AddBlock()
		frozen.Switch(b.In(entry), [][]mlir.Value{{one}, {}, {two, one}}, []mlir.Block{loop})
		frozen.Switch(b.In(loop), nil, []mlir.Block{loop})
	})
	fmt.Print(err, "\n", m)

	m, err = ctx.ParseModule(m.String())
	if err != nil {
		fmt.Println(err)
		return
	}
	for op := range m.Operation().Preorder() {
		switch op := op.View().(type) {
		case frozen.AddOp:
			schema, _ := op.Operation().Schema()
			fmt.Println(op.Lhs(), op.Mode(), schema.IsPure())
			op.SetMode(frozen.ModeFast)
			fmt.Println(op)
		case frozen.AllocOp:
			buffer := op.Buffer().Type().(frozen.BufferType)
			fmt.Println(buffer.Element(), buffer.Size(), op.Access(), op.Tile().Name(), op.Tile().Width(), op.Load(), op.Bank())
			op.SetFill(op.Sizes()[1])
			op.SetSizes(nil)
			op.RemoveLabel()
			fmt.Println(op)
			op.Buffer().SetType(ctx.I1())
			fmt.Println(op.Operation().Verify())
		case frozen.SwitchOp:
			fmt.Println(op.Groups(), len(op.Targets()))
		}
	}
	// Output:
}
