package jit_test

import (
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func Example() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
		func.func @max(%x: i32, %y: i32) -> i32 {
		  %max = arith.maxsi %x, %y : i32
		  return %max : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}

	engine, err := jit.NewEngine(m)
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	results, err := engine.Call("max", 3, 7)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].(int32))

	_, err = engine.Call("max", 3, 7.5)
	fmt.Println(err)
	// Output:
	// 7
	// cannot call @max: argument 1 is i32: got float64, want int32
}

func ExampleMemRef() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
		func.func @matvec(%a: memref<?x?xf32>, %x: memref<?xf32>, %y: memref<?xf32>) {
		  linalg.matvec ins(%a, %x : memref<?x?xf32>, memref<?xf32>) outs(%y : memref<?xf32>)
		  return
		}`)
	if err != nil {
		log.Fatal(err)
	}
	engine, err := jit.NewEngine(m)
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	a, x, y := []float32{1, 2, 3, 4, 5, 6}, []float32{1, 0, 10}, make([]float32, 2)
	if _, err := engine.Call("matvec", jit.NewMemRef(a, 2, 3), x, y); err != nil {
		log.Fatal(err)
	}
	fmt.Println(y)
	// Output: [31 64]
}

func ExampleFunc() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
		func.func @scale(%factor: f32, %t: tensor<3xf32>) -> tensor<3xf32> {
		  %factors = tensor.splat %factor : tensor<3xf32>
		  %product = arith.mulf %factors, %t : tensor<3xf32>
		  return %product : tensor<3xf32>
		}`)
	if err != nil {
		log.Fatal(err)
	}

	engine, err := jit.NewEngine(m)
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	scale, err := jit.Func[func(float32, []float32) []float32](engine, "scale")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scale(10, []float32{1, 2, 3}))
	// Output: [10 20 30]
}

func ExampleEngineOpts() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
		func.func private @report(index, memref<?xi32>)
		func.func @count(%numbers: memref<?xi32>) {
		  %zero = arith.constant 0 : index
		  %count = memref.dim %numbers, %zero : memref<?xi32>
		  call @report(%count, %numbers) : (index, memref<?xi32>) -> ()
		  return
		}`)
	if err != nil {
		log.Fatal(err)
	}

	engine, err := jit.NewEngine(m, jit.EngineOpts{Functions: map[string]any{
		"report": func(count int, numbers []int32) { fmt.Println(count, numbers) },
	}})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	if _, err := engine.Call("count", []int32{7, 8}); err != nil {
		log.Fatal(err)
	}
	// Output: 2 [7 8]
}
