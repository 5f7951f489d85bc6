// Command compiler compiles a program in calc, a small expression language, and
// prints what its function main returns, or writes an executable that does.
// docs/tutorial.md walks through it.
//
//	go run ./examples/compiler [-ir] [-o EXECUTABLE] examples/compiler/fib.calc
package main

import (
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

func main() {
	showIR := flag.Bool("ir", false, "print the IR as it is built, and after each pass written in Go")
	output := flag.String("o", "", "write an executable with debug information to this `file`, and run nothing")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: compiler [-ir] [-o EXECUTABLE] FILE")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Arg(0), *output, *showIR); err != nil {
		fmt.Fprintf(os.Stderr, "%+v\n", err)
		os.Exit(1)
	}
}

func run(out io.Writer, file, output string, showIR bool) error {
	source, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var trace io.Writer
	if showIR {
		trace = out
	}
	if output != "" {
		return writeExecutable(output, file, string(source), trace)
	}
	engine, err := compile(file, string(source), trace)
	if err != nil {
		return err
	}
	defer engine.Close()
	results, err := engine.Call("main")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(out, results...)
	return err
}

// compile turns source into machine code. Unless trace is nil, it gets the IR at each stage.
func compile(file, source string, trace io.Writer) (*jit.Engine, error) {
	program, err := parse(file, source)
	if err != nil {
		return nil, err
	}
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := translate(ctx, program, trace)
	if err != nil {
		return nil, err
	}
	return jit.NewEngine(m, jit.EngineOpts{Lowering: toLLVM})
}

// translate returns a program in upstream's dialects.
func translate(ctx *mlir.Context, program []function, trace io.Writer) (*mlir.Module, error) {
	m, err := emit(ctx, program)
	if err != nil {
		return nil, err
	}
	if trace != nil {
		fmt.Fprintln(trace, m)
	}

	manager := pass.NewManager(ctx, pass.ManagerOpts{Print: pass.PrintOpts{To: trace}})
	if err := manager.Add(simplify, lower); err != nil {
		return nil, err
	}
	if err := manager.Run(m.Operation()); err != nil {
		return nil, err
	}
	return m, nil
}
