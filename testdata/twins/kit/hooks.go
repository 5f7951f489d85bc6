package kit

//go:generate go tool mlir-go-gen --link go --docs facts Kit.td

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// Each hook does what its namesake in twin.cpp does.

func materializeConstant(b *mlir.Builder, value mlir.Attribute, _ mlir.Type) mlir.Value {
	return Constant(b, value)
}

func castForCall(b *mlir.Builder, v mlir.Value, t mlir.Type) mlir.Value { return Cast(b, t, v) }

func canonicalizationPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{rewrite.Func(func(b *mlir.Builder, op AbsOp) error {
		if negated, ok := definedBy[NegOp](op.Input()); ok {
			rewrite.Replace(op.Operation(), Abs(b, negated.Input()))
		}
		return nil
	})}
}

func verifyOperationAttribute(_ mlir.Operation, attr mlir.NamedAttribute) error {
	if _, ok := attr.Value.(mlir.UnitAttr); !ok {
		return fmt.Errorf("%s must be a unit attribute", attr.Name)
	}
	return nil
}

func verifyArgumentAttribute(_ mlir.Operation, index int, attr mlir.NamedAttribute) error {
	if index > 0 {
		return fmt.Errorf("only the first argument may have %s", attr.Name)
	}
	return nil
}

func verifyResultAttribute(_ mlir.Operation, _ int, attr mlir.NamedAttribute) error {
	return fmt.Errorf("no result may have %s", attr.Name)
}

func (t FixedType) verify() error {
	if t.Bits() == 0 {
		return errors.New("a fixed type needs bits")
	}
	return nil
}

func (a RangeAttr) verify() error {
	if a.Low() > a.High() {
		return errors.New("a range must not be empty")
	}
	return nil
}

func (a RangeAttr) asmAlias() string {
	if a.Low() == a.High() {
		return "point"
	}
	return ""
}

func verifyShiftOp(op mlir.Operation) error {
	if op.Result(0).Type().(mlir.IntegerType).Width() == 1 {
		return errors.New("cannot shift a bit")
	}
	return nil
}

func (op ConstantOp) fold(dialect.Constants) dialect.Folded { return op.Value() }

func integer(c dialect.Constants, v mlir.Value) (int64, bool) {
	attr, ok := c.Of(v).(mlir.IntegerAttr)
	if !ok {
		return 0, false
	}
	return attr.Int64(), true
}

// wrapped cuts a number to the width of a value's type.
func wrapped(like mlir.Value, n int64) mlir.Attribute {
	shift := 64 - like.Type().(mlir.IntegerType).Width()
	return mlir.NewIntegerAttr(like.Type(), n<<shift>>shift)
}

func (op AddOp) fold(c dialect.Constants) dialect.Folded {
	right, ok := integer(c, op.Rhs())
	if !ok {
		return nil
	}
	if right == 0 {
		return op.Lhs()
	}
	if left, ok := integer(c, op.Lhs()); ok {
		return wrapped(op.Result(), left+right)
	}
	return nil
}

func (op MulOp) fold(c dialect.Constants) dialect.Folded {
	right, ok := integer(c, op.Rhs())
	if !ok {
		return nil
	}
	if right == 1 {
		return op.Lhs()
	}
	if left, ok := integer(c, op.Lhs()); ok {
		return wrapped(op.Result(), left*right)
	}
	return nil
}

// This folds in place.
func (op CmpOp) fold(dialect.Constants) dialect.Folded {
	if op.Order() == OrderMore {
		left, right := op.Lhs(), op.Rhs()
		op.SetOrder(OrderLess)
		op.SetLhs(right)
		op.SetRhs(left)
	}
	return nil
}

func (op DivModOp) fold(c dialect.Constants) []dialect.Folded {
	if right, _ := integer(c, op.Rhs()); right == 1 {
		return []dialect.Folded{op.Lhs(), wrapped(op.Remainder(), 0)}
	}
	return nil
}

func (op DivModOp) speculatable() bool {
	_, isConstant := definedBy[ConstantOp](op.Rhs())
	return isConstant
}

func definedBy[T mlir.OpView](v mlir.Value) (view T, ok bool) {
	if source, ok := v.DefiningOp(); ok {
		return mlir.As[T](source)
	}
	return view, false
}

func (op SubOp) canonicalize(b *mlir.Builder) error {
	if negated, ok := definedBy[NegOp](op.Rhs()); ok {
		rewrite.Replace(op.Operation(), Add(b, op.Lhs(), negated.Input()))
	}
	return nil
}

func (SelectOp) canonicalizationPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{rewrite.Func(func(_ *mlir.Builder, op SelectOp) error {
		if op.Yes() == op.No() {
			rewrite.Replace(op.Operation(), op.Yes())
		}
		return nil
	})}
}

func (CastOp) areCastCompatible(inputs, outputs []mlir.Type) bool {
	_, from := inputs[0].(mlir.IntegerType)
	_, to := outputs[0].(mlir.IntegerType)
	return from && to
}

func (op PairOp) inferResultTypes() ([]mlir.Type, error) {
	types := []mlir.Type{op.First().Type(), op.Second().Type()}
	if _, nested := types[0].(mlir.TupleType); nested {
		return nil, errors.New("cannot start with a pair")
	}
	if op.Swapped() {
		slices.Reverse(types)
	}
	return []mlir.Type{mlir.NewTupleType(types[0].Context(), types...)}, nil
}

func (PairOp) asmResultNames() []string { return []string{"both"} }

func (op FlatOp) inferResultTypes() ([]mlir.Type, error) {
	return []mlir.Type{mlir.NewRankedTensorType([]int64{mlir.Dynamic}, op.Input().Type().(mlir.ShapedType).ElementType())}, nil
}

func (FlatOp) compatibleResultTypes(inferred, actual []mlir.Type) bool {
	ranked, ok := actual[0].(mlir.RankedTensorType)
	return ok && ranked.Rank() == 1 && ranked.ElementType() == inferred[0].(mlir.ShapedType).ElementType()
}

func (op SplatOp) inferResultTypes() ([]mlir.Type, error) {
	return []mlir.Type{mlir.NewRankedTensorType([]int64{op.Size()}, op.Value().Type())}, nil
}

func holds(cell, value mlir.Value) error {
	if cell.Type().(mlir.MemRefType).ElementType() != value.Type() {
		return errors.New("needs a cell of the value's type")
	}
	return nil
}

func (op LoadOp) verify() error  { return holds(op.Cell(), op.Value()) }
func (op StoreOp) verify() error { return holds(op.Cell(), op.Value()) }

func (op TouchOp) memoryEffects() (effects []dialect.Effect) {
	if op.Mode()&ModeR != 0 {
		effects = append(effects, dialect.Reads(op.Cell()))
	}
	if op.Mode()&ModeW != 0 {
		effects = append(effects, dialect.Writes(op.Cell()))
	}
	return effects
}

func (op ScopeOp) verifyRegions() error {
	if yield, _ := op.Body().Block(0).Terminator(); yield.NumOperands() != len(op.Results()) {
		return mlir.Errorf(yield.Location(), "must yield a value for each result")
	}
	return nil
}

func (MixedOp) isGraphRegion(index int) bool { return index == 1 }

func (MixedOp) asmArgumentNames(r mlir.Region) []string {
	return slices.Repeat([]string{"in"}, r.Block(0).NumArguments())
}

// A call may convert its arguments when it is inlined.
func (op CallOp) verifySymbolUses(s dialect.Symbols) error {
	if target, ok := s.Lookup(op.Callee()); !ok || target.Name() != "kit.func" {
		return errors.New("calls no function")
	}
	return nil
}

func (op GlobalOp) canDiscardOnUseEmpty() bool { return !op.Pinned() }

func (op GlobalOp) isDeclaration() bool { return op.Foreign() }

func (op LambdaOp) signature() mlir.FunctionType { return op.Function().Type().(mlir.FunctionType) }

func (UseOp) canInline() bool { return false }

func (op SwitchOp) successorFor(c dialect.Constants) mlir.Block {
	switch index, ok := integer(c, op.Index()); {
	case !ok:
		return mlir.Block{}
	case 0 <= index && index < int64(len(op.Cases())):
		return op.Cases()[index]
	}
	return op.Other()
}

func checkEven(t mlir.Type) bool {
	integer, ok := t.(mlir.IntegerType)
	return ok && integer.Width()%2 == 0
}

func checkPalindrome(a mlir.Attribute) bool {
	text, ok := a.(mlir.StringAttr)
	if !ok {
		return false
	}
	backward := []byte(text.Value())
	slices.Reverse(backward)
	return string(backward) == text.Value()
}

func checkUsed(op mlir.Operation) error {
	if !op.Result(0).HasUses() {
		return errors.New("failed to verify that it is used")
	}
	return nil
}
