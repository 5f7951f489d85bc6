// Command toy runs a program in Toy, the language of MLIR's tutorial. README.md describes both.
//
//	go run ./examples/toy [-emit STAGE] [-opt] FILE
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/examples/toy/internal/compiler"
	"github.com/mlirgo/mlirgo/examples/toy/internal/source"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

var stages = []string{"ast", "mlir", "mlir-affine", "mlir-llvm", "llvm", "jit"}

func main() {
	stage := flag.String("emit", "jit", "print the program at this `stage`, or run it: "+strings.Join(stages, ", "))
	optimize := flag.Bool("opt", false, "inline and infer shapes already at the stage mlir, and later fuse loops")
	flag.Parse()
	file := flag.Arg(0)
	if file != "" { // flags may also follow it
		_ = flag.CommandLine.Parse(flag.Args()[1:])
	}
	if file == "" || flag.NArg() > 0 || !slices.Contains(stages, *stage) {
		fmt.Fprintln(os.Stderr, "usage: toy [-emit STAGE] [-opt] FILE.toy|FILE.mlir")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := run(os.Stdout, file, *stage, *optimize); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(out io.Writer, file, stage string, optimize bool) error {
	if stage == "ast" {
		program, err := parse(file)
		if err == nil {
			_, err = io.WriteString(out, source.Dump(program))
		}
		return err
	}
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := load(ctx, file)
	if err != nil {
		return err
	}
	if err := pass.Run(m.Operation(), pipeline(stage, optimize)...); err != nil {
		return err
	}
	var text string
	switch stage {
	case "jit":
		return compiler.Run(m, out)
	case "llvm":
		text, err = jit.LLVMIR(m)
	default:
		text = m.String()
	}
	if err == nil {
		_, err = io.WriteString(out, text)
	}
	return err
}

func parse(file string) ([]*source.Node, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return source.Parse(file, string(text))
}

func load(ctx *mlir.Context, file string) (*mlir.Module, error) {
	if filepath.Ext(file) == ".mlir" {
		return ctx.ParseFile(file)
	}
	program, err := parse(file)
	if err != nil {
		return nil, err
	}
	return compiler.Emit(ctx, program)
}

func pipeline(stage string, optimize bool) (passes []pass.Pass) {
	reaches := func(other string) bool { return slices.Index(stages, stage) >= slices.Index(stages, other) }
	if optimize || reaches("mlir-affine") {
		passes = append(passes, compiler.Specialize)
	}
	if reaches("mlir-affine") {
		passes = append(passes, compiler.ToAffine, compiler.Tidy)
		if optimize {
			passes = append(passes, compiler.Fuse)
		}
	}
	if reaches("mlir-llvm") {
		passes = append(passes, compiler.ToLLVM)
	}
	return passes
}
