package main

import (
	"fmt"
	"log"

	"example.com/user/tally"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func main() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	m, err := ctx.ParseModule("%0 = tally.start at 3 : !tally.counter<10>")
	if err != nil {
		log.Fatal(err)
	}
	var counter tally.CounterType
	for start := range mlir.All[tally.StartOp](m.Operation()) {
		counter = start.Counter().Type().(tally.CounterType)
		fmt.Println("parsed:", start.From(), counter)
	}

	for _, from := range []int64{5, 500} {
		err := m.Build(func(b *mlir.Builder) { tally.Start(b, counter, from) })
		if err != nil {
			log.Fatal(err)
		}
		if err := m.Verify(); err != nil {
			fmt.Println("refused:", err)
		} else {
			fmt.Println(m)
		}
	}

	// MLIR sees the traits of the ops, whichever compiler built them.
	m, err = ctx.ParseModule("tally.scope { tally.end }")
	if err != nil {
		log.Fatal(err)
	}
	for scope := range mlir.All[tally.ScopeOp](m.Operation()) {
		for block := range scope.Body().Blocks() {
			if end, ok := block.Terminator(); ok {
				fmt.Println("ends with:", end.Name())
			}
		}
	}
}
