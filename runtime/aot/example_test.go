package aot_test

import (
	"bytes"
	"debug/elf"
	"fmt"
	"log"

	"github.com/mlirgo/mlirgo/runtime/aot"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func ExampleCompile() {
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := ctx.ParseModule(`
		func.func @square(%x: i32) -> i32 {
		  %y = arith.muli %x, %x : i32
		  return %y : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}

	var object bytes.Buffer
	err = aot.Compile(&object, m, aot.CompileOpts{Triple: "aarch64-linux-gnu", CPU: "neoverse-n1"})
	if err != nil {
		log.Fatal(err)
	}

	file, err := elf.NewFile(bytes.NewReader(object.Bytes()))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Type, file.Machine)
	// Output: ET_REL EM_AARCH64
}
