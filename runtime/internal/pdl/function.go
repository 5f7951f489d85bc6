package pdl

import (
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A function is Go code that a pattern calls.
type function struct {
	name string
	code reflect.Value
}

func goType(v mlir.Value) reflect.Type {
	switch v.Type().String() {
	case "!pdl.operation":
		return reflect.TypeFor[mlir.Operation]()
	case "!pdl.value":
		return reflect.TypeFor[mlir.Value]()
	case "!pdl.type":
		return reflect.TypeFor[mlir.Type]()
	case "!pdl.attribute":
		return reflect.TypeFor[mlir.Attribute]()
	case "!pdl.range<value>":
		return reflect.TypeFor[[]mlir.Value]()
	case "!pdl.range<type>":
		return reflect.TypeFor[[]mlir.Type]()
	}
	panic(mlir.Errorf(v.Location(), "a pattern cannot hold a %v", v.Type()))
}

func isRange(v mlir.Value) bool { return goType(v).Kind() == reflect.Slice }

// newFunction finds what op calls, and checks its signature.
func newFunction(op mlir.Operation, functions map[string]any) function {
	var in, out []reflect.Type
	for v := range op.Operands() {
		in = append(in, goType(v))
	}
	for v := range op.Results() {
		out = append(out, goType(v))
	}
	if op.Name() == "pdl.apply_native_constraint" {
		out = append(out, reflect.TypeFor[bool]())
	} else {
		in, out = slices.Insert(in, 0, reflect.TypeFor[*mlir.Builder]()), append(out, reflect.TypeFor[error]())
	}
	const mostParameters = 128 // of reflect.FuncOf
	name := text(op, "name")
	if len(in)+len(out) > mostParameters {
		panic(mlir.Errorf(op.Location(), "the function %q has more than %d arguments and results", name, mostParameters))
	}
	code, want := reflect.ValueOf(functions[name]), reflect.FuncOf(in, out, false)
	if !code.IsValid() || code.IsZero() {
		panic(mlir.Errorf(op.Location(), "the function %q is missing; it must be a %v", name, want))
	} else if !code.Type().AssignableTo(want) {
		panic(mlir.Errorf(op.Location(), "the function %q is a %v, but must be a %v", name, code.Type(), want))
	}
	return function{name, code}
}

// call returns the function's results, and apart from them the bool or error that it ends with.
func (f function) call(args []any) (results []any, last any) {
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		if values, ok := arg.([]mlir.Value); ok {
			arg = slices.Clone(values)
		} else if types, ok := arg.([]mlir.Type); ok {
			arg = slices.Clone(types)
		}
		in[i] = reflect.ValueOf(arg)
	}
	for _, out := range f.code.Call(in) {
		results = append(results, out.Interface())
	}
	results, last = results[:len(results)-1], results[len(results)-1]
	if (last == nil || last == true) && slices.Contains(results, nil) {
		diag.Fail("the function %q returned a nil type or attribute", f.name)
	}
	return results, last
}
