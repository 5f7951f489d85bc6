package main

import (
	"path/filepath"

	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// describe tells debuggers about the functions of a program, and their parameters. The
// lines come from the locations that the ops have had since emit. path is absolute.
func describe(program []function, path string) pass.Pass {
	return pass.Func("describe", func(module mlir.Operation) error {
		ctx := module.Context()
		basic := func(name, encoding string, bits uint64) mlir.Attribute {
			return llvm.NewDIBasicTypeAttr(ctx, name, llvm.DIBasicTypeAttrOpts{Tag: new(llvm.DWTagBaseType), Encoding: &encoding, SizeInBits: &bits})
		}
		file := llvm.NewDIFileAttr(ctx, filepath.Base(path), filepath.Dir(path))
		d := describer{ctx, llvm.NewDICompileUnitAttr(ctx, nil, llvm.DWLanguageC, file, false, llvm.DIEmissionKindFull), map[string]mlir.Attribute{
			"int":   basic("int", llvm.DWEncodingSigned, 64),
			"float": basic("float", llvm.DWEncodingFloat, 64),
			"bool":  basic("bool", llvm.DWEncodingBoolean, 8),
		}}
		symbols := mlir.NewSymbolIndex(module)
		for _, f := range program {
			op, _ := symbols.Lookup(f.name.text)
			d.function(f, op)
		}
		return nil
	})
}

type describer struct {
	ctx   *mlir.Context
	unit  llvm.DICompileUnitAttr
	types map[string]mlir.Attribute
}

func (d describer) function(f function, op mlir.Operation) {
	ctx, file, line := d.ctx, d.unit.File(), uint32(f.name.at.Line)
	signature := []mlir.Attribute{d.types[f.result.text]}
	for _, name := range f.paramTypes {
		signature = append(signature, d.types[name.text])
	}
	subprogram := llvm.NewDISubprogramAttr(ctx, llvm.DISubprogramAttrOpts{
		Id: mlir.NewDistinctAttr(ctx), CompileUnit: d.unit, Scope: file, Name: &f.name.text,
		File: file, Line: &line, ScopeLine: &line, SubprogramFlags: new(llvm.DISubprogramFlagsDefinition),
		Type: llvm.NewDISubroutineTypeAttr(ctx, llvm.DISubroutineTypeAttrOpts{Types: signature}),
	})
	op.SetLocation(mlir.NewFusedLocation(ctx, []mlir.Location{op.Location()}, subprogram))

	// A copy on the stack outlasts the register that a parameter came in. The copying
	// has no line, so that a debugger does not stop before it is done.
	entry := op.Region(0).Block(0)
	b := mlir.NewBuilderBefore(entry.Operation(0)).At(mlir.NewUnknownLocation(ctx))
	for i, param := range f.params {
		value := entry.Argument(i)
		if value.Type() == ctx.I1() {
			value = llvm.ZExt(b, ctx.I8(), value)
		}
		one := llvm.Constant(b, ctx.I32(), mlir.NewIntegerAttr(ctx.I32(), 1))
		slot := llvm.Alloca(b, llvm.NewLLVMPointerType(ctx, 0), one, value.Type())
		llvm.Store(b, value, slot)
		variable := llvm.NewDILocalVariableAttr(ctx, subprogram, llvm.DILocalVariableAttrOpts{
			Name: &param.text, File: file, Line: new(uint32(param.at.Line)), Arg: new(uint32(i + 1)), Type: signature[i+1],
		})
		llvm.DbgDeclare(b.At(op.Location()), slot, variable)
	}
}
