package main

import (
	"fmt"
	"log"

	"example.com/user/toy"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func main() {
	ctx := mlir.NewContext()
	defer ctx.Close()

	m := ctx.NewModule()
	err := m.Build(func(b *mlir.Builder) {
		toy.Print(b, toy.Constant(b, 1.5))
	})
	if err == nil {
		err = m.Verify()
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
}
