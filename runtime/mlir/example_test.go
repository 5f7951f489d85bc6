package mlir_test

import (
	"errors"
	"fmt"
	"log"
	"slices"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func ExampleModule_Build() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	m, f32 := ctx.NewModule(), []mlir.Type{ctx.F32()}
	err := m.Build(func(b *mlir.Builder) {
		funcops.Func(b, "square", f32, f32, func(b *mlir.Builder, args []mlir.Value) {
			funcops.Return(b, arith.MulF(b, args[0], args[0]))
		})
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := m.Verify(); err != nil {
		log.Fatal(err)
	}
	fmt.Print(m)
	// Output:
	// module {
	//   func.func @square(%arg0: f32) -> f32 {
	//     %0 = arith.mulf %arg0, %arg0 : f32
	//     return %0 : f32
	//   }
	// }
}

// This erases dead code. Going backwards frees each op's operands before they are looked at.
func ExampleOperation_Preorder() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %unused = arith.muli %x, %two : i32
  return %x : i32
}`)
	if err != nil {
		log.Fatal(err)
	}

	for _, op := range slices.Backward(slices.Collect(m.Operation().Preorder())) {
		schema, _ := op.Schema()
		used := slices.ContainsFunc(slices.Collect(op.Results()), mlir.Value.HasUses)
		if schema.IsPure() && !schema.IsTerminator() && !used {
			position, _ := op.Location().Position()
			fmt.Printf("line %d: %s is dead\n", position.Line, op.Name())
			op.Erase()
		}
	}
	// Output:
	// line 3: arith.muli is dead
	// line 2: arith.constant is dead
}

// This finds the function that each call refers to.
func ExampleAll() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
func.func private @log(i32)
func.func @main(%x: i32) {
  call @log(%x) : (i32) -> ()
  return
}`)
	if err != nil {
		log.Fatal(err)
	}

	for call := range mlir.All[funcops.CallOp](m.Operation()) {
		table, _ := call.Operation().SymbolTable()
		op, _ := table.LookupSymbol(call.Callee())
		if callee, ok := mlir.As[funcops.FuncOp](op); ok {
			fmt.Println(callee.SymName(), callee.FunctionType(), "has", callee.Body().NumBlocks(), "blocks")
		}
	}
	// Output: log (i32) -> () has 0 blocks
}

func ExampleOperation_View() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`func.func @f(%x: i32) -> i1 {
  %two = arith.constant 2 : i32
  %twice = arith.muli %x, %two : i32
  %less = arith.cmpi slt, %twice, %x : i32
  return %less : i1
}`)
	if err != nil {
		log.Fatal(err)
	}

	// An interface matches every view that has those getters.
	type binary interface {
		Lhs() mlir.Value
		Rhs() mlir.Value
	}
	for op := range m.Operation().Preorder() {
		switch view := op.View().(type) {
		case arith.ConstantOp:
			if value, ok := view.Value().(mlir.IntegerAttr); ok {
				fmt.Println("the constant", value.Int64())
			}
		case arith.CmpIOp:
			fmt.Println("the comparison", view.Predicate())
		case binary:
			fmt.Println(op.Name(), "of", view.Lhs(), "and", view.Rhs())
		}
	}
	// Output:
	// the constant 2
	// arith.muli of %arg0 and %c2_i32
	// the comparison slt
}

func ExampleError() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	_, err := ctx.ParseOperation("in.mlir", "func.func @f() -> i32 {\n  return %x : i32\n}")
	if failure, ok := errors.AsType[*mlir.Error](err); ok {
		for _, d := range failure.Diagnostics {
			fmt.Println(d.Position, d.Severity, d.Message)
		}
	}
	// Output: in.mlir:2:10 error use of undeclared SSA value name
}

func ExampleTry() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	m := ctx.NewModule()
	err := mlir.Try(func() { m.Operation().Result(0) })
	if misuse, ok := errors.AsType[*mlir.Error](err); ok {
		fmt.Println(misuse.Message) // misuse.Caller is the line that called Result
	}
	// Output: result index 0 is out of range: there are 0
}
