package lower

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The ops that are functions, before and after the lowering.
const (
	FuncOp     = "func.func"
	LLVMFuncOp = "llvm.func"
)

func stringAttr(op mlir.Operation, name string) string {
	attr, _ := op.Attribute(name)
	if s, ok := attr.(mlir.StringAttr); ok {
		return s.Value()
	}
	return ""
}

func has(op mlir.Operation, attribute string) bool {
	_, ok := op.Attribute(attribute)
	return ok
}

// Name returns the name of the symbol that op defines, or "".
func Name(op mlir.Operation) string { return stringAttr(op, "sym_name") }

// IsPrivate reports whether a symbol is only for its own module.
func IsPrivate(op mlir.Operation) bool { return stringAttr(op, "sym_visibility") == "private" }

// Keyword returns the word in an attribute such as #llvm.linkage<internal>, or "".
func Keyword(op mlir.Operation, attribute string) string {
	attr, ok := op.Attribute(attribute)
	if !ok {
		return ""
	}
	_, word, _ := strings.Cut(strings.TrimSuffix(attr.String(), ">"), "<")
	return word
}

// FunctionType returns the type of a func.func or an llvm.func.
func FunctionType(function mlir.Operation) mlir.Type {
	attr, _ := function.Attribute("function_type")
	return attr.(mlir.TypeAttr).Value()
}

// IsFunction reports whether op is a func.func or an llvm.func.
func IsFunction(op mlir.Operation) bool { return op.Name() == FuncOp || op.Name() == LLVMFuncOp }

// IsDeclaration reports whether op names a function or a global that is defined elsewhere.
func IsDeclaration(op mlir.Operation) bool {
	switch op.Name() {
	case FuncOp, LLVMFuncOp:
		return op.Region(0).NumBlocks() == 0
	case "llvm.mlir.global":
		return op.Region(0).NumBlocks() == 0 && !has(op, "value") && strings.HasPrefix(Keyword(op, "linkage"), "extern")
	case "memref.global":
		return !has(op, "initial_value")
	}
	return false
}

func body(module mlir.Operation) mlir.Block { return module.Region(0).Block(0) }

// Symbols returns the ops directly in a module that have a name.
func Symbols(module mlir.Operation) map[string]mlir.Operation {
	symbols := map[string]mlir.Operation{}
	for op := range body(module).Operations() {
		if name := Name(op); name != "" {
			symbols[name] = op
		}
	}
	return symbols
}

// Append parses ops, and moves them to the end of a module. They may refer to its
// symbols only if the text declares those too; such declarations are dropped.
func Append(module mlir.Operation, text string) error {
	parsed, err := module.Context().ParseModule(text)
	if err != nil {
		return err
	}
	defer parsed.Close()
	existing := Symbols(module)
	for _, op := range slices.Collect(parsed.Body().Operations()) {
		if old, ok := existing[Name(op)]; ok {
			if IsDeclaration(op) {
				continue
			}
			old.Erase()
		}
		op.MoveToEnd(body(module))
	}
	return nil
}

func dialectOf(name string) string {
	word, _, _ := strings.Cut(name, ".")
	return word
}

// named returns the ops in root that have one of the names.
func named(root mlir.Operation, names ...string) (ops []mlir.Operation) {
	for op := range root.Preorder() {
		if slices.Contains(names, op.Name()) {
			ops = append(ops, op)
		}
	}
	return ops
}

func isTensor(t mlir.Type) bool {
	switch t.(type) {
	case mlir.RankedTensorType, mlir.UnrankedTensorType:
		return true
	}
	return false
}

func isMemRef(t mlir.Type) bool {
	switch t.(type) {
	case mlir.MemRefType, mlir.UnrankedMemRefType:
		return true
	}
	return false
}

func elementOf(t mlir.Type) mlir.Type {
	if shaped, ok := t.(mlir.ShapedType); ok {
		return shaped.ElementType()
	}
	return t
}

// withElement returns a scalar or a vector type with another element type.
func withElement(t, element mlir.Type) mlir.Type {
	if vector, ok := t.(mlir.VectorType); ok {
		return mlir.NewVectorType(vector.Shape(), element)
	}
	return element
}

// A builder makes ops by name, since the runtime cannot import their packages.
type builder struct{ *mlir.Builder }

func before(op mlir.Operation) builder { return builder{mlir.NewBuilderBefore(op).At(op.Location())} }

// value builds an op that has one result.
func (b builder) value(name string, result mlir.Type, operands ...mlir.Value) mlir.Value {
	return b.with(name, nil, result, operands...)
}

func (b builder) with(name string, attributes []mlir.NamedAttribute, result mlir.Type, operands ...mlir.Value) mlir.Value {
	return b.Create(name, mlir.OperationState{Operands: operands, ResultTypes: []mlir.Type{result}, Attributes: attributes}).Result(0)
}

// do builds an op that has no result.
func (b builder) do(name string, operands ...mlir.Value) mlir.Operation {
	return b.Create(name, mlir.OperationState{Operands: operands})
}

func (b builder) constant(value mlir.Attribute) mlir.Value {
	return b.with("arith.constant", attribute("value", value), mlir.TypeOf(value))
}

func (b builder) index(n int64) mlir.Value {
	return b.constant(mlir.NewIntegerAttr(b.Context().Index(), n))
}

func attribute(name string, value mlir.Attribute) []mlir.NamedAttribute {
	return []mlir.NamedAttribute{{Name: name, Value: value}}
}

func replace(op mlir.Operation, values ...mlir.Value) {
	op.ReplaceAllUsesWith(values...)
	op.Erase()
}

// Refuse returns an error about an op, in the words of MLIR's own.
func Refuse(op mlir.Operation, format string, args ...any) error {
	return mlir.Errorf(op.Location(), "'%s' op "+format, append([]any{op.Name()}, args...)...)
}
