package verify

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This file has the verifiers of the interfaces for symbols and functions.

func brokenSymbol(op mlir.Operation) string {
	if _, named := op.Attribute("sym_name"); !named {
		return "" // only C++ knows whether the name is optional
	}
	if attr, ok := op.Attribute("sym_visibility"); ok {
		text, ok := attr.(mlir.StringAttr)
		if !ok || !slices.Contains([]string{"public", "private", "nested"}, text.Value()) {
			return fmt.Sprintf(`visibility expected to be one of ["public", "private", "nested"], but got %s`, attr)
		}
	}
	if parent, ok := op.Parent(); ok {
		if schema, known := parent.Schema(); known && !schema.HasTrait("SymbolTable") {
			return "symbol's parent must have the SymbolTable trait"
		}
	}
	return ""
}

// brokenFunction checks a function whose signature is a builtin function type.
func brokenFunction(op mlir.Operation) string {
	attr, _ := op.Attribute("function_type")
	held, ok := attr.(mlir.TypeAttr)
	if !ok {
		return ""
	}
	signature, ok := held.Value().(mlir.FunctionType)
	if !ok {
		return ""
	}
	for _, list := range []struct {
		name, noun string
		want       int
	}{{"arg_attrs", "argument", signature.NumInputs()}, {"res_attrs", "result", signature.NumResults()}} {
		attr, _ := op.Attribute(list.name)
		if array, ok := attr.(mlir.ArrayAttr); ok && array.NumElements() != list.want {
			return fmt.Sprintf("expects %s attribute array to have the same number of elements as the number of function %[1]ss, got %d, but expected %d",
				list.noun, array.NumElements(), list.want)
		}
	}
	if op.NumRegions() != 1 {
		return "expects one region"
	}
	if op.Region(0).NumBlocks() == 0 {
		return ""
	}
	entry := op.Region(0).Block(0)
	if entry.NumArguments() != signature.NumInputs() {
		return fmt.Sprintf("entry block must have %d arguments to match function signature", signature.NumInputs())
	}
	for i := range entry.NumArguments() {
		if got, want := entry.Argument(i).Type(), signature.Input(i); equal(got, want) == false {
			return fmt.Sprintf("type of entry block argument #%d('%s') must match the type of the corresponding argument in function signature('%s')", i, got, want)
		}
	}
	return ""
}
