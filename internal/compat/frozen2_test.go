package compat_test

import (
	"fmt"
	"regexp"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/testdata/frozen2"
)

// A dialect that was generated at the second compatibility level keeps its syntax, checks, folds and patterns.
func Example_frozenDialect() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
		frozen2.func private @scale(%x: i32) -> i32 {
		  %four = frozen2.constant 4 : i32
		  %eight = frozen2.add %four, %four
		  %0 = frozen2.mul %eight, %x mode fast
		  frozen2.jump ^end(%0 : i32)
		^end(%y: i32):
		  frozen2.return %y : i32
		}
		frozen2.func @main(%g: !frozen2.grid<4xi32>) -> i32 {
		  %0 = frozen2.load %g [3] tag <weight = 1, name = "a"> <{bank = 2}> : !frozen2.grid<4xi32>
		  %1 = frozen2.load %g [3] tag <name = "a"> <{bank = 2}> : !frozen2.grid<4xi32>
		  %2 = frozen2.add %0, %1
		  %3 = frozen2.call @scale(%2) : (i32) -> i32
		  frozen2.return %3 : i32
		}`)
	if err == nil {
		err = pass.Run(m.Operation(), pass.Text("frozen2.func(cse,canonicalize),inline"))
	}
	if err != nil {
		panic(err)
	}
	fmt.Print(m)

	for op := range m.Operation().Preorder() {
		if load, ok := mlir.As[frozen2.LoadOp](op); ok {
			grid := load.Grid().Type().(frozen2.GridType)
			tag, _ := load.Tag()
			fmt.Println(grid.Shape(), grid == frozen2.NewGridType(ctx, []int64{4}, ctx.I32()), tag.Name(), tag.Weight(), load.Bank())
			load.SetBank(5)
			block, _ := op.Block()
			again := frozen2.Load(mlir.NewBuilder(block).Before(op), load.Grid(), 1)
			fmt.Println(load.Bank(), again.Type())
			break
		}
	}
	// Output:
	// module {
	//   frozen2.func @main(%arg0: !frozen2.grid<4xi32>) -> i32 {
	//     %cell = frozen2.load %arg0 [3] tag <name = "a"> <{bank = 2 : i64}> : !frozen2.grid<4xi32>
	//     %0 = frozen2.shift %cell by 1
	//     %1 = frozen2.shift %0 by 3
	//     frozen2.jump ^bb1(%1 : i32)
	//   ^bb1(%2: i32):  // pred: ^bb0
	//     frozen2.jump ^bb2(%2 : i32)
	//   ^bb2(%3: i32):  // pred: ^bb1
	//     frozen2.return %3 : i32
	//   }
	// }
	// [4] true a 1 2
	// 5 i32
}

var places = regexp.MustCompile(`cannot parse the module: |(\S+\.go|-|line) ?:?\d+(:\d+)?: `)

// show prints IR after a pipeline, or else the error without its places.
func show(pipeline, ir string) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(ir)
	if err == nil {
		err = pass.Run(m.Operation(), pass.Text(pipeline))
	}
	if err != nil {
		fmt.Println(places.ReplaceAllString(err.Error(), ""))
	} else {
		fmt.Print(m)
	}
}

func Example_frozenSyntax() {
	const ir = `
		frozen2.func @f(%i: index, %x: i32, %t: memref<!frozen2.token>, %k: !frozen2.kept<1 of 2>) {
		  frozen2.record @r f32, [1, 2] [0.5 : f32] [true] ["a"]
		    <packed = true, map = (d0) -> (d0), mask = "read|write", wrap = up | down, unknown = any<1, 2>, shown = read, held = i1, align = 8>
		    "label" unit ["b", "c"] 3 some<4> wrap<down> 5 pages
		  %0:2 = frozen2.slice [%i, 2] limit %x -> i1 and i8
		  %1 = frozen2.narrow %x : i16
		  %2 = frozen2.first %t : memref<!frozen2.token>
		  %3 = frozen2.constant #frozen2.poison : i8
		  frozen2.scope {
		    log %4#1 : i32
		    %4:2 = divmod %x, %x
		  } and {
		  ^entry(%a: i8):
		    log %a, %3 : i8, i8
		  }
		  frozen2.return
		}`
	show("cse", ir)

	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(ir)
	if err != nil {
		panic(err)
	}
	for op := range m.Operation().Preorder() {
		switch op := op.View().(type) {
		case frozen2.RecordOp:
			op.SetRatios(append(op.Ratios(), 2))
			op.SetTruths(append(op.Truths(), false))
			op.SetTexts(append(op.Texts(), "z"))
			op.SetWrap(op.Wrap() | frozen2.WrapUp)
			fmt.Println(op.Ratios(), op.Truths(), op.Texts(), op.Words(), op.Wrap(), op.Pages())
			fmt.Println(op.Layout().Align())
		case frozen2.SliceOp:
			head, _ := op.Head()
			fmt.Println(head.Type(), len(op.Rest()))
		case frozen2.ScopeOp:
			fmt.Println(len(op.Others()))
		}
	}
	// Output:
	// !token = !frozen2.token
	// #bad = #frozen2.poison : i8
	// module {
	//   frozen2.func @f(%arg0: index, %arg1: i32, %arg2: memref<!token>, %arg3: !frozen2.kept<1 of 2>) {
	//     frozen2.record @r f32, [1, 2] [5.000000e-01 : f32] [true] ["a"] <map = (d0) -> (d0), packed = true, mask = "read|write", wrap = both, unknown = any<1, 2>, shown = read, held = i1, align = 8> "label" unit ["b", "c"] 3 some<4> wrap<down> 5 pages
	//     %head, %rest = frozen2.slice [%arg0, 2] limit %arg1 -> i1 and i8
	//     %0 = frozen2.narrow %arg1 : i16
	//     %1 = frozen2.first %arg2 : memref<!token>
	//     %2 = frozen2.constant #bad
	//     frozen2.scope {
	//       log %remainder : i32
	//       %quotient, %remainder = divmod %arg1, %arg1
	//     } and {
	//     ^bb0(%in: i8):
	//       log %in, %2 : i8, i8
	//     }
	//     frozen2.return
	//   }
	// }
	// [0.5 2] [true false] [a z] [b c] both 5
	// 8 true
	// i1 1
	// 1
}

func Example_frozenInterfaces() {
	show("sccp,inline,canonicalize,symbol-dce,loop-invariant-code-motion", `
		"frozen2.global"() : () -> ()
		"frozen2.global"() <{sym_name = "dropped", sym_visibility = "private"}> : () -> ()
		"frozen2.global"() <{sym_name = "kept", sym_visibility = "private", pinned}> : () -> ()
		frozen2.func private @loud() {
		  frozen2.log
		  frozen2.return
		}
		frozen2.func private @same(%x: i32) -> i32 {
		  %0 = frozen2.neg %x
		  %1 = frozen2.neg %0
		  frozen2.return %1 : i32
		}
		frozen2.func @main(%small: i8, %x: i32) -> i32 {
		  %one = frozen2.constant 1 : i32
		  %three = frozen2.constant 3 : i32
		  %true = frozen2.constant true
		  %unused = frozen2.alloc : memref<f32>
		  %cell = frozen2.alloc : memref<i8>
		  frozen2.touch read %cell : memref<i8>
		  frozen2.touch write %cell : memref<i8>
		  frozen2.call @loud() : () -> ()
		  %0 = frozen2.call @same(%small) : (i8) -> i32
		  %f = frozen2.lambda (i32) -> i32 {
		  ^entry(%y: i32):
		    frozen2.return %y : i32
		  }
		  %1 = "frozen2.apply"(%f, %0) : ((i32) -> i32, i32) -> i32
		  %2:2 = frozen2.divmod %1, %one
		  %3:2 = frozen2.divmod %x, %x
		  affine.for %i = 0 to 9 {
		    %4:2 = frozen2.divmod %x, %three
		    %5:2 = frozen2.divmod %three, %x
		    frozen2.log %2#0, %2#1, %3#0, %4#0, %5#0 : i32, i32, i32, i32, i32
		  }
		  frozen2.if %true ^yes ^no
		^yes:
		  frozen2.jump ^end(%one : i32)
		^no:
		  frozen2.jump ^end(%x : i32)
		^end(%result: i32):
		  frozen2.return %result : i32
		}`)
	// Output:
	// module {
	//   "frozen2.global"() : () -> ()
	//   "frozen2.global"() <{pinned, sym_name = "kept", sym_visibility = "private"}> : () -> ()
	//   frozen2.func private @loud() {
	//     frozen2.log
	//     frozen2.return
	//   }
	//   frozen2.func @main(%arg0: i8, %arg1: i32) -> i32 {
	//     %0 = frozen2.constant 0 : i32
	//     %1 = frozen2.constant true
	//     %2 = frozen2.constant 3 : i32
	//     %3 = frozen2.constant 1 : i32
	//     %4 = frozen2.alloc : memref<i8>
	//     frozen2.touch write %4 : memref<i8>
	//     frozen2.call @loud() : () -> ()
	//     %5 = frozen2.cast %arg0 : i8 to i32
	//     %quotient, %remainder = frozen2.divmod %arg1, %2
	//     affine.for %arg2 = 0 to 9 {
	//       %quotient_0, %remainder_1 = frozen2.divmod %2, %arg1
	//       frozen2.log %5, %0, %3, %quotient, %quotient_0 : i32, i32, i32, i32, i32
	//     }
	//     frozen2.if %1 ^bb1 ^bb2
	//   ^bb1:  // pred: ^bb0
	//     frozen2.jump ^bb3
	//   ^bb2:  // pred: ^bb0
	//     frozen2.jump ^bb3
	//   ^bb3:  // 2 preds: ^bb1, ^bb2
	//     frozen2.return %3 : i32
	//   }
	// }
}

func Example_frozenPatterns() {
	show("canonicalize", `
		frozen2.func @f(%x: i8, %y: i32) {
		  %seven = frozen2.constant 7 : i32
		  %0 = "frozen2.pick"(%seven, %x) : (i32, i8) -> i1
		  %1:2 = "frozen2.many"(%x, %y) : (i8, i32) -> (i1, f32)
		  %2 = "frozen2.split"(%y) : (i32) -> i64
		  %3 = frozen2.mul %y, %seven
		  %4 = frozen2.add %3, %3
		  frozen2.log %0, %1#1, %2, %4 : i1, f32, i64, i32
		  frozen2.return
		}`)
	// Output:
	// module {
	//   frozen2.func @f(%arg0: i8, %arg1: i32) {
	//     %0 = frozen2.constant 7 : i32
	//     %1 = "frozen2.note"(%arg0) <{text = 7 : i32}> : (i8) -> i8
	//     %2 = "frozen2.note"(%1) <{text = 4 : i64}> : (i8) -> i1
	//     %3:2 = "frozen2.more"(%arg1, %arg0) : (i32, i8) -> (i1, f32)
	//     %4 = frozen2.cast %arg1 : i32 to i16
	//     %5 = frozen2.cast %arg1 : i32 to i1
	//     %6 = "frozen2.box"(%4) : (i16) -> tuple<i16>
	//     %7 = "frozen2.pick"(%6, %5) <{weight = 2 : i64}> : (tuple<i16>, i1) -> i64
	//     %8 = frozen2.mul %arg1, %0
	//     %9 = frozen2.shift %8 by 1
	//     frozen2.log %2, %3#1, %7, %9 : i1, f32, i64, i32
	//     frozen2.return
	//   }
	// }
}

func Example_frozenChecks() {
	const x = "%x = frozen2.constant 1 : i32\n"
	for _, faulty := range []string{
		x + "%1 = frozen2.shift %x by 32",
		x + "%1 = frozen2.cast %x : i32 to f32",
		x + "frozen2.log %x, %x, %x, %x, %x, %x, %x, %x, %x : i32, i32, i32, i32, i32, i32, i32, i32, i32",
		`%0 = "frozen2.constant"() <{value = 1 : i32}> : () -> i64`,
		`%0 = "frozen2.alloc"() : () -> memref<2xi8>`,
		`"frozen2.global"() <{sym_name = "far", foreign}> : () -> ()`,
		"%0 = frozen2.alloc : memref<i8>\n" + `"frozen2.touch"(%0) <{mask = 8 : i32}> : (memref<i8>) -> ()`,
		"frozen2.func @f()",
		"frozen2.func private @f(!frozen2.grid<i8>)",
		"frozen2.func private @f() attributes {frozen2.a}",
		"frozen2.func private @f(i8 {frozen2.b})",
		"frozen2.func private @f() -> (i8 {frozen2.c})",
		"frozen2.func @f(%g: !frozen2.grid<2x2xi8>) {\n%0 = frozen2.load %g [0] : !frozen2.grid<2x2xi8>\nfrozen2.return }",
		"frozen2.call @nowhere() : () -> ()",
		"frozen2.scope {} and {}, {}",
	} {
		show("cse", faulty)
	}
	// Output:
	// 'frozen2.shift' op must shift by 0 to 31
	// 'frozen2.cast' op operand types [i32] and result types [f32] are cast incompatible
	// 'frozen2.log' op says too much
	// 'frozen2.constant' op failed to verify that all of {value, result} have same type
	// 'frozen2.alloc' op inferred type(s) [memref<i8>] are incompatible with return type(s) of operation [memref<2xi8>]
	// 'frozen2.global' op symbol declaration cannot have public visibility
	// 'frozen2.touch' op attribute 'mask' failed to satisfy constraint: a case of Mask, but got 8 : i32
	// 'frozen2.func' op symbol declaration cannot have public visibility
	// cannot make !frozen2.grid: a grid needs a size: failed here
	// 'frozen2.func' op no op may have frozen2.a
	// 'frozen2.func' op no argument may have frozen2.b
	// 'frozen2.func' op no result may have frozen2.c
	// 'frozen2.load' op operand #0 must be a grid of one dimension, but got '!frozen2.grid<2x2xi8>'
	// 'frozen2.call' op calls nothing
	// 'frozen2.scope' op has too many regions
}
