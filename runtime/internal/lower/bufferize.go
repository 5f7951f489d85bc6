package lower

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// bufferize turns tensors into buffers. Functions that have no tensor stay as they are.
func bufferize(module mlir.Operation, c contents) error {
	functions, elsewhere := tensorFunctions(module)
	if len(functions) == 0 && !elsewhere {
		return runPasses(module, c.when("expand-realloc", "memref.realloc"), c.when(lowerDeallocations, "bufferization"))
	}
	err := runPasses(module, c.when("expand-realloc", "memref.realloc"),
		"convert-elementwise-to-linalg, convert-tensor-to-linalg")
	if err != nil {
		return err
	}
	if err := eachFunction(module, functions, prepareFunction); err != nil {
		return err
	}
	shieldMemRefs(module, functions)
	putBack := hideBodies(module, functions)
	err = runPasses(module, "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops}")
	if putBack(); err != nil {
		return err
	}
	if err := eachFunction(module, functions, freeTemporaries); err != nil {
		return err
	}
	return runPasses(module, lowerDeallocations)
}

const lowerDeallocations = "bufferization-lower-deallocations, convert-bufferization-to-memref"

// tensorFunctions returns the names of the functions that have tensors, and whether any other op has.
func tensorFunctions(module mlir.Operation) (names []string, elsewhere bool) {
	for top := range body(module).Operations() {
		found := top.Name() == FuncOp && slices.ContainsFunc(slices.Collect(FunctionType(top).(mlir.FunctionType).Inputs()), isTensor)
		for op := range top.Preorder() {
			for result := range op.Results() {
				found = found || isTensor(result.Type())
			}
		}
		if found && top.Name() == FuncOp && !IsDeclaration(top) {
			names = append(names, Name(top))
		} else if found {
			elsewhere = true
		}
	}
	return names, elsewhere
}

func eachFunction(module mlir.Operation, names []string, f func(mlir.Operation) error) error {
	symbols := Symbols(module)
	for _, name := range names {
		if err := f(symbols[name]); err != nil {
			return err
		}
	}
	return nil
}

// hideBodies turns all but the named functions into declarations for a while. MLIR
// would refuse some of them, such as one that never returns.
func hideBodies(module mlir.Operation, but []string) (putBack func()) {
	const visibility = "sym_visibility"
	type hidden struct {
		body       mlir.Region
		visibility mlir.Attribute
	}
	others, scratch, all := Symbols(module), module.Context().NewModule(), map[string]hidden{}
	for _, name := range but {
		delete(others, name)
	}
	for name, op := range others {
		if op.Name() == FuncOp && !IsDeclaration(op) {
			h := hidden{body: mlir.NewBuilder(scratch.Body()).Create("builtin.module", mlir.OperationState{NumRegions: 1}).Region(0)}
			h.visibility, _ = op.Attribute(visibility)
			h.body.TakeBody(op.Region(0))
			op.SetAttribute(visibility, mlir.NewStringAttr(module.Context(), "private"))
			all[name] = h
		}
	}
	return func() {
		defer scratch.Close()
		symbols := Symbols(module)
		for name, h := range all {
			if symbols[name].Region(0).TakeBody(h.body); h.visibility == nil {
				symbols[name].RemoveAttribute(visibility)
			} else {
				symbols[name].SetAttribute(visibility, h.visibility)
			}
		}
	}
}

func prepareFunction(function mlir.Operation) error {
	protectArguments(function)
	for _, op := range named(function, "bufferization.dealloc_tensor") {
		op.Erase() // every tensor is freed anyway
	}
	c := contentsOf(function)
	// MLIR bufferizes, and frees buffers in, only the loops and conditions of scf.
	err := runPasses(function, c.when("lower-affine", "affine.yield"),
		c.when("lift-cf-to-scf, canonicalize", "cf.br", "cf.cond_br", "cf.switch"))
	if err != nil {
		return err
	}
	for _, op := range named(function, "ub.poison") {
		if t, ok := op.Result(0).Type().(mlir.RankedTensorType); ok {
			b := before(op)
			var sizes []mlir.Value
			for _, n := range t.Shape() {
				if n == mlir.Dynamic {
					sizes = append(sizes, b.index(0))
				}
			}
			replace(op, b.value("tensor.empty", t, sizes...))
		}
	}
	return nil
}

// protectArguments marks the tensor arguments of a function as read-only, since they are the caller's slices.
func protectArguments(function mlir.Operation) {
	const argumentAttrs, writable = "arg_attrs", "bufferization.writable"
	inputs := slices.Collect(FunctionType(function).(mlir.FunctionType).Inputs())
	if !slices.ContainsFunc(inputs, isTensor) {
		return
	}
	ctx := function.Context()
	old, hasOld := function.Attribute(argumentAttrs)
	all := make([]mlir.Attribute, len(inputs))
	for i, input := range inputs {
		attrs := mlir.NewDictionaryAttr(ctx)
		if hasOld {
			attrs = old.(mlir.ArrayAttr).Element(i).(mlir.DictionaryAttr)
		}
		if _, stated := attrs.Lookup(writable); !stated && isTensor(input) {
			readOnly := mlir.NamedAttribute{Name: writable, Value: mlir.NewBoolAttr(ctx, false)}
			attrs = mlir.NewDictionaryAttr(ctx, append(slices.Collect(attrs.Entries()), readOnly)...)
		}
		all[i] = attrs
	}
	function.SetAttribute(argumentAttrs, mlir.NewArrayAttr(ctx, all...))
}
