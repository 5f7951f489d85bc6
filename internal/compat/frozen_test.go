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
	// <nil>
	// module {
	//   %0 = "frozen.constant"() {value = 1 : i32} : () -> i32
	//   %1 = "frozen.add"(%0, %0) : (i32, i32) -> i32
	//   %2 = "frozen.alloc"(%0, %1) <{bank = 7 : i64}> {access = #frozen<access r|w>, label = "x", operandSegmentSizes = array<i32: 2, 0>, pinned, strides = array<i64: 2, 1>, tile = #frozen.tile<name = "t">, view = i8} : (i32, i32) -> !frozen.buffer<f32, 4>
	//   "frozen.scope"() ({
	//     "frozen.switch"(%0, %1, %0)[^bb1] {group_sizes = array<i32: 1, 0, 2>} : (i32, i32, i32) -> ()
	//   ^bb1:  // 2 preds: ^bb0, ^bb1
	//     "frozen.switch"()[^bb1] {group_sizes = array<i32>} : () -> ()
	//   }) : () -> ()
	// }
	// %0 exact true
	// %1 = "frozen.add"(%0, %0) {mode = #frozen<mode fast>} : (i32, i32) -> i32
	// f32 4 r|w t 8 0.5 7
	// %2 = "frozen.alloc"(%1) <{bank = 7 : i64}> {access = #frozen<access r|w>, operandSegmentSizes = array<i32: 0, 1>, pinned, strides = array<i64: 2, 1>, tile = #frozen.tile<name = "t">, view = i8} : (i32) -> !frozen.buffer<f32, 4>
	// invalid IR: -:4:8: 'frozen.alloc' op result #0 must be !frozen.buffer, but got 'i1'
	// [[%0] [] [%1 %0]] 1
	// [] 1
}
