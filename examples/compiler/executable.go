package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/runtime/aot"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// prefix keeps the symbols of a program apart from C's, such as main and printf.
const prefix = "calc."

// writeExecutable compiles source to a program that prints what its function main returns.
func writeExecutable(output, file, source string, trace io.Writer) error {
	program, err := parse(file, source)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(program, func(f function) bool { return f.name.text == "main" && len(f.params) == 0 }) {
		return fmt.Errorf("%s: an executable needs a function main without parameters", file)
	}
	if sameFile(output, file) {
		return fmt.Errorf("%s: the executable would replace its source", file)
	}
	path, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	ctx := mlir.NewContext()
	defer ctx.Close()
	m, err := translate(ctx, program, trace)
	if err != nil {
		return err
	}
	if err := pass.Run(m.Operation(), toLLVM, describe(program, path), addEntryPoint); err != nil {
		return err
	}
	var object bytes.Buffer
	if err := aot.Compile(&object, m, aot.CompileOpts{OptLevel: new(0)}); err != nil {
		return err
	}
	return link(output, object.Bytes())
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// addEntryPoint adds C's main, which calls the program's and prints the result.
var addEntryPoint = pass.Func("add-entry-point", func(module mlir.Operation) error {
	op, _ := module.LookupSymbol("main")
	calcMain := op.View().(llvm.LLVMFuncOp)
	names := map[string]string{}
	for f := range mlir.All[llvm.LLVMFuncOp](module) {
		names[f.SymName()] = prefix + f.SymName()
	}
	if err := module.RenameSymbols(names); err != nil {
		return err
	}

	ctx, top := module.Context(), mlir.NewBuilder(module.Region(0).Block(0))
	text := func(b *mlir.Builder, name, value string) mlir.Value {
		return llvm.AddressOfGlobal(b, llvm.GlobalString(top, name, value))
	}
	variadic := llvm.NewLLVMFunctionType(ctx, []mlir.Type{llvm.NewLLVMPointerType(ctx, 0)}, ctx.I32(), llvm.LLVMFunctionTypeOpts{VarArg: true})
	printf := llvm.NewLLVMFuncOp(top, "printf", variadic)
	llvm.Func(top, "main", llvm.NewLLVMFunctionType(ctx, nil, ctx.I32()), func(b *mlir.Builder, _ []mlir.Value) {
		result, format := llvm.CallFunc(b, calcMain), "%lld\n"
		switch result.Type() {
		case ctx.F64():
			format = "%.17g\n"
		case ctx.I1():
			result, format = llvm.Select(b, result, text(b, "true", "true"), text(b, "false", "false")), "%s\n"
		}
		llvm.CallFunc(b, printf, text(b, "format", format), result)
		llvm.Return(b, llvm.ReturnOpts{Arg: llvm.Zero(b, ctx.I32())})
	})
	return nil
})

// link has the system's C compiler join an object file to the C library.
func link(output string, object []byte) error {
	dir, err := os.MkdirTemp("", "calc")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "program.o")
	if err := os.WriteFile(file, object, 0o666); err != nil {
		return err
	}
	if printed, err := exec.Command("cc", "-o", output, file).CombinedOutput(); err != nil {
		return fmt.Errorf("cannot link %s: %w\n%s", output, err, printed)
	}
	return nil
}
