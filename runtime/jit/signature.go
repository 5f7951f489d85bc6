package jit

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A function is what a call needs to know, as plain data.
type function struct {
	name            string
	symbol          string // its name in the lowered module
	signature       string
	convention      string
	inputs, results []parameter
	words           int   // of its frame
	fault           error // why it cannot be called
	entry           uintptr
}

// conventions are the calling conventions of functions that an ordinary one can call.
var conventions = []string{
	"ccc", "fastcc", "coldcc", "tailcc", "swiftcc", "swifttailcc", "cxx_fast_tlscc", "preserve_mostcc", "preserve_allcc",
	"win64cc", "x86_64_sysvcc", "x86_regcallcc", "x86_vectorcallcc", "aarch64_vectorcallcc",
}

// signatures describes the functions that lowered defines, by their types in source if they are there.
func signatures(source, lowered *mlir.Module, byDefault bool) map[string]*function {
	written, functions := lower.Symbols(source.Operation()), map[string]*function{}
	kept := sync.OnceValue(func() map[string][]bool { return lower.KeptResults(source.Operation()) })
	for op := range lowered.Body().Operations() {
		name := lower.Original(lower.Name(op))
		original, isWritten := written[lower.Name(op)] // which an earlier lowering may have set aside
		if !isWritten {
			original, isWritten = written[name]
		}
		if op.Name() != lower.LLVMFuncOp || lower.IsDeclaration(op) || isWritten && lower.IsDeclaration(original) {
			continue
		}
		if !isWritten && (lower.IsPrivate(op) || lower.Keyword(op, "linkage") != "external" || strings.HasPrefix(name, lower.CInterfacePrefix)) {
			continue // a pass has added it for its own use
		}
		f := newFunction(original, op)
		functions[name] = f
		for i := range f.results {
			// The default lowering returns a copy of a tensor that the function does not own.
			if p := &f.results[i]; p.kind != plain && !(byDefault && strings.HasPrefix(p.text, "tensor")) {
				p.isKept = i < len(kept()[name]) && kept()[name][i]
			}
		}
	}
	return functions
}

// newFunction describes an llvm.func, by the func.func that it was if original is that.
func newFunction(original, lowered mlir.Operation) *function {
	actual := lower.FunctionType(lowered).String()
	f := &function{symbol: lower.Name(lowered), signature: actual, convention: lower.Keyword(lowered, "CConv")}
	f.name = lower.Original(f.symbol)
	var inputs, results []mlir.Type
	if original.IsValid() && original.Name() == lower.FuncOp {
		t := lower.FunctionType(original).(mlir.FunctionType)
		f.signature, inputs, results = t.String(), slices.Collect(t.Inputs()), slices.Collect(t.Results())
	} else if inputs, results, f.fault = readLowered(lowered.Context(), actual); f.fault != nil {
		return f
	}
	var inputWords, resultWords int
	if f.inputs, inputWords, f.fault = parameters(inputs); f.fault == nil {
		f.results, resultWords, f.fault = parameters(results)
	}
	f.words = max(inputWords, resultWords, 1)
	switch {
	case f.fault != nil:
	case f.loweredType() != actual:
		f.fault = fmt.Errorf("the lowering turned its type %s into %s, but a call needs MLIR's default convention, %s", f.signature, actual, f.loweredType())
	case !slices.Contains(conventions, f.convention):
		f.fault = fmt.Errorf("its calling convention %s is not for ordinary calls", f.convention)
	}
	return f
}

// readLowered reads the type of a function that was never a func.func.
func readLowered(ctx *mlir.Context, text string) (inputs, results []mlir.Type, _ error) {
	result, list, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(text, "!llvm.func<"), ")>"), " (")
	for i, name := range append([]string{result}, strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })...) {
		if name == "void" {
			continue
		}
		// A piece of a struct or of an array is no type.
		t, err := ctx.ParseType(spelled(name))
		if err != nil {
			return nil, nil, fmt.Errorf("its type %s has more than scalars, pointers and vectors; give NewEngine the module before it is lowered", text)
		}
		if i == 0 {
			results = append(results, t)
		} else {
			inputs = append(inputs, t)
		}
	}
	return inputs, results, nil
}

func (f *function) entryName() string {
	return "mlirgo.call." + strings.ReplaceAll(f.symbol, "\x00", "")
}

func symbolRef(name string) string { return "@" + mlirtext.Quote(name) }

var errorType = reflect.TypeFor[error]()

// check returns an error unless the Go function type t fits f. It reports whether t also has an error result.
func (f *function) check(t reflect.Type) (fails bool, _ error) {
	if f.fault != nil {
		return false, f.fault
	}
	if t == nil || t.Kind() != reflect.Func || t.IsVariadic() {
		return false, fmt.Errorf("%v is not the type of a function with a fixed number of arguments", t)
	}
	results := t.NumOut()
	if fails = results > 0 && t.Out(results-1) == errorType; fails {
		results--
	}
	if t.NumIn() != len(f.inputs) || results != len(f.results) {
		return false, fmt.Errorf("the Go type is %v, but its type is %s", t, f.signature)
	}
	for i, p := range f.inputs {
		if !p.isStoredAs(t.In(i)) {
			return false, p.faulty("argument", i, p.mismatch(t.In(i).String()))
		}
	}
	for i, p := range f.results {
		if !p.isStoredAs(t.Out(i)) {
			return false, p.faulty("result", i, p.mismatch(t.Out(i).String()))
		}
	}
	return fails, nil
}

func (p *parameter) faulty(role string, index int, err error) error {
	return fmt.Errorf("%s %d is %s: %v", role, index, p.text, err)
}
