package jit

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const (
	funcOp     = "func.func"
	llvmFuncOp = "llvm.func"
)

// A function is what a call needs to know, as plain data.
type function struct {
	signature       string
	inputs, results []parameter
	fault           error // why it cannot be called
	entry           uintptr
}

// A parameter is the type of an argument or a result.
type parameter struct {
	text    string
	element *scalar
	shaped  bool
	shape   []int64
	strides []int64 // nil for row-major order
	offset  int64
}

func stringAttr(op mlir.Operation, name string) string {
	attr, _ := op.Attribute(name)
	if s, ok := attr.(mlir.StringAttr); ok {
		return s.Value()
	}
	return ""
}

func symbolName(op mlir.Operation) string { return stringAttr(op, "sym_name") }

func functionType(function mlir.Operation) mlir.Type {
	attr, _ := function.Attribute("function_type")
	return attr.(mlir.TypeAttr).Value()
}

// definitions maps names to the functions with a body in m.
func definitions(m *mlir.Module) map[string]mlir.Operation {
	found := map[string]mlir.Operation{}
	for op := range m.Body().Operations() {
		if (op.Name() == funcOp || op.Name() == llvmFuncOp) && op.Region(0).NumBlocks() > 0 {
			found[symbolName(op)] = op
		}
	}
	return found
}

// signatures describes the functions of lowered, by their types in source if they are there.
func signatures(source, lowered *mlir.Module) map[string]*function {
	written, functions := definitions(source), map[string]*function{}
	for name, op := range definitions(lowered) {
		f, actual := &function{}, functionType(op).String()
		functions[name] = f
		if original, ok := written[name]; ok && original.Name() == funcOp {
			f.fault = f.read(functionType(original).(mlir.FunctionType))
		} else {
			f.fault = f.readLowered(actual)
		}
		if f.fault == nil && f.loweredType() != actual {
			f.fault = fmt.Errorf("the lowering turned its type %s into %s, but a call needs MLIR's default convention, %s", f.signature, actual, f.loweredType())
		}
	}
	return functions
}

func (f *function) read(t mlir.FunctionType) (err error) {
	f.signature = t.String()
	if f.inputs, err = parameters(t.Inputs()); err == nil {
		f.results, err = parameters(t.Results())
	}
	return err
}

func parameters(types iter.Seq[mlir.Type]) (all []parameter, _ error) {
	for t := range types {
		p, element, ok := parameter{text: t.String()}, t, true
		switch t := t.(type) {
		case mlir.RankedTensorType:
			_, encoded := t.Encoding()
			p.shaped, p.shape, element, ok = true, t.Shape(), t.ElementType(), !encoded
		case mlir.MemRefType:
			p.shaped, p.shape, element = true, t.Shape(), t.ElementType()
			if layout, isMap := t.Layout().(mlir.AffineMapAttr); !isMap || !layout.Value().IsIdentity() {
				p.strides, p.offset, ok = t.Strides()
			}
		}
		if p.element = findScalar(element.String()); !ok || p.element == nil || p.element.bitsOnly && !p.shaped {
			return nil, noGoType(p.text)
		}
		all = append(all, p)
	}
	return all, nil
}

func noGoType(text string) error {
	return fmt.Errorf("its signature has the type %s, for which there is no Go value", text)
}

// readLowered reads the type of a function that was never a func.func. Only scalars can be told.
func (f *function) readLowered(text string) error {
	f.signature = text
	m := regexp.MustCompile(`^!llvm\.func<(\w+) \(([\w, ]*)\)>$`).FindStringSubmatch(text)
	if m == nil || strings.Contains(text, "ptr") {
		return fmt.Errorf("its type %s has more than scalars; give NewEngine the module before it is lowered", text)
	}
	for i, name := range append([]string{m[1]}, strings.FieldsFunc(m[2], func(r rune) bool { return r == ',' || r == ' ' })...) {
		switch p := (parameter{text: name, element: findScalar(name)}); {
		case name == "void":
		case p.element == nil || p.element.bitsOnly:
			return noGoType(name)
		case i == 0:
			f.results = append(f.results, p)
		default:
			f.inputs = append(f.inputs, p)
		}
	}
	return nil
}

// loweredType returns the type that convert-func-to-llvm gives the function by default.
func (f *function) loweredType() string {
	var inputs, results []string
	for _, p := range f.inputs {
		if p.shaped {
			inputs = append(append(inputs, "ptr", "ptr"), slices.Repeat([]string{"i64"}, 1+2*len(p.shape))...)
		} else {
			inputs = append(inputs, p.element.lowered)
		}
	}
	for _, p := range f.results {
		switch {
		case !p.shaped:
			results = append(results, p.element.lowered)
		case len(p.shape) == 0:
			results = append(results, "struct<(ptr, ptr, i64)>")
		default:
			results = append(results, fmt.Sprintf("struct<(ptr, ptr, i64, array<%d x i64>, array<%[1]d x i64>)>", len(p.shape)))
		}
	}
	result := strings.Join(results, ", ")
	if len(results) == 0 {
		result = "void"
	} else if len(results) > 1 {
		result = "struct<(" + result + ")>"
	}
	return fmt.Sprintf("!llvm.func<%s (%s)>", result, strings.Join(inputs, ", "))
}
