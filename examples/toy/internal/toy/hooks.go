package toy

//go:generate go tool mlir-go-gen --link go Toy.td

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// Verifiers. ODS has already checked the kind of each operand, result and attribute.

func (t StructType) verify() error {
	for _, field := range t.Fields() {
		switch field.(type) {
		case mlir.RankedTensorType, mlir.UnrankedTensorType, StructType:
		default:
			return fmt.Errorf("a field must be a tensor or a struct, not %v", field)
		}
	}
	return nil
}

func (op ConstantOp) verify() error       { return checkConstant(op.Value(), op.Output().Type()) }
func (op StructConstantOp) verify() error { return checkConstant(op.Value(), op.Output().Type()) }

func checkConstant(value mlir.Attribute, t mlir.Type) error {
	list, isList := value.(mlir.ArrayAttr)
	structType, isStruct := t.(StructType)
	if _, isDense := value.(mlir.DenseElementsAttr); isDense && compatible(mlir.TypeOf(value), t) {
		return nil
	} else if !isList || !isStruct || list.NumElements() != len(structType.Fields()) {
		return fmt.Errorf("cannot make a %v of %v", t, value)
	}
	for i, field := range structType.Fields() {
		if err := checkConstant(list.Element(i), field); err != nil {
			return err
		}
	}
	return nil
}

func (op StructAccessOp) verify() error {
	fields, i := op.Input().Type().(StructType).Fields(), op.Index()
	if i < 0 || i >= int64(len(fields)) {
		return fmt.Errorf("asks for field %d of a struct with %d", i, len(fields))
	}
	return expect(op.Output().Type(), fields[i])
}

func (op TransposeOp) verify() error {
	return expect(op.Output().Type(), transposed(op.Input().Type()))
}

func (op ReshapeOp) verify() error {
	from, to := op.Input().Type().(mlir.ShapedType), op.Output().Type().(mlir.ShapedType)
	if from.HasStaticShape() && !fills(from, to) {
		return fmt.Errorf("cannot put %d elements in a %v", from.NumElements(), to)
	}
	return nil
}

func (op ReturnOp) verify() error {
	parent, _ := op.Operation().Parent()
	function, _ := mlir.As[FuncOp](parent)
	return expectAll("results", op.Operation().Operands(), function.FunctionType().Results())
}

// A call may know more of a shape than its callee does.
func (op GenericCallOp) verifySymbolUses(symbols dialect.Symbols) error {
	found, ok := symbols.Lookup(op.Callee())
	if !ok || found.Name() != "toy.func" {
		return fmt.Errorf("calls @%s, which is no toy.func", op.Callee())
	}
	callee, _ := mlir.As[FuncOp](found)
	if err := expectAll("arguments", op.Operation().Operands(), callee.FunctionType().Inputs()); err != nil {
		return err
	}
	return expectAll("results", op.Operation().Results(), callee.FunctionType().Results())
}

// Folding.

func (op ConstantOp) fold(dialect.Constants) dialect.Folded       { return op.Value() }
func (op StructConstantOp) fold(dialect.Constants) dialect.Folded { return op.Value() }

func (op StructAccessOp) fold(constants dialect.Constants) dialect.Folded {
	if fields, ok := constants.Of(op.Input()).(mlir.ArrayAttr); ok {
		return fields.Element(int(op.Index()))
	}
	return nil
}

func materializeConstant(b *mlir.Builder, value mlir.Attribute, t mlir.Type) mlir.Value {
	if fields, ok := value.(mlir.ArrayAttr); ok {
		return StructConstant(b, t, fields)
	}
	return Constant(b, t, value.(mlir.DenseElementsAttr))
}

// The patterns of Toy.td.

func canonicalizationPatterns() []rewrite.Pattern { return Patterns() }

// The verifier has not counted the elements of a constant whose result is unranked.
func checkFills(value mlir.Attribute, output mlir.Value) bool {
	return fills(mlir.TypeOf(value).(mlir.ShapedType), output.Type().(mlir.ShapedType))
}

func nativeReshaped(_ *mlir.Builder, value mlir.Attribute, output mlir.Value) mlir.Attribute {
	t := output.Type().(mlir.ShapedType)
	if dense := value.(mlir.DenseElementsAttr); dense.IsSplat() {
		return mlir.NewSplatElementsAttr(t, dense.Element(0).(mlir.FloatAttr).Float64())
	}
	return mlir.NewDenseElementsAttr(t, mlir.ToSlice[float64](value))
}

// Inlining. Where an argument's type is not its parameter's, MLIR's inliner asks for a cast.

func castForCall(b *mlir.Builder, v mlir.Value, t mlir.Type) mlir.Value { return Cast(b, t, v) }

func (CastOp) areCastCompatible(inputs, outputs []mlir.Type) bool {
	return slices.EqualFunc(inputs, outputs, compatible)
}
