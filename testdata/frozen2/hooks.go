package frozen2

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

func (GridType) parse(p *dialect.Parser) GridType {
	p.Expect("<")
	shape, element := p.Dimensions(), p.Type().(mlir.IntegerType)
	p.Expect(">")
	return NewGridType(p.Context(), shape, element)
}

func (t GridType) print(p *dialect.Printer) {
	p.Print("<")
	p.Dimensions(t.Shape())
	p.Print(t.ElementType(), ">")
}

func (t GridType) verify() error {
	if len(t.Shape()) == 0 {
		return errors.New("a grid needs a size")
	}
	return nil
}

func (FuncOp) parse(p *dialect.Parser)  { p.Function() }
func (FuncOp) print(p *dialect.Printer) { p.Function() }

func parsePlace(p *dialect.Parser) (at mlir.Attribute) {
	p.Expect("[")
	at = mlir.NewIntegerAttr(p.Context().I64(), p.Int())
	p.Expect("]")
	return at
}

func printPlace(p *dialect.Printer, at mlir.Attribute) {
	p.Print("[", at.(mlir.IntegerAttr).Int64(), "]")
}

func materializeConstant(b *mlir.Builder, value mlir.Attribute, _ mlir.Type) mlir.Value {
	return Constant(b, value)
}

func canonicalizationPatterns() []rewrite.Pattern { return Patterns() }

func (op AddOp) fold(c dialect.Constants) dialect.Folded {
	lhs, lhsKnown := c.Of(op.Lhs()).(mlir.IntegerAttr)
	rhs, rhsKnown := c.Of(op.Rhs()).(mlir.IntegerAttr)
	if !lhsKnown || !rhsKnown {
		return nil
	}
	return mlir.NewIntegerAttr(op.Result().Type(), int64(int32(lhs.Int64()+rhs.Int64())))
}

func (op LoadOp) inferResultTypes() ([]mlir.Type, error) {
	return []mlir.Type{op.Grid().Type().(GridType).ElementType()}, nil
}

func (LoadOp) asmResultNames() []string { return []string{"cell"} }

func (op ShiftOp) verify() error {
	if op.Amount() < 0 || op.Amount() > 31 {
		return errors.New("must shift by 0 to 31")
	}
	return nil
}

func checkNarrow(t mlir.Type) bool {
	grid, ok := t.(GridType)
	return ok && len(grid.Shape()) == 1
}

func checkPowerOfTwo(factor mlir.Attribute) bool {
	return bits.OnesCount64(uint64(factor.(mlir.IntegerAttr).Int64())) == 1
}

func nativeLog2(b *mlir.Builder, factor mlir.Attribute) mlir.Attribute {
	return mlir.NewIntegerAttr(b.Context().I64(), int64(bits.TrailingZeros64(uint64(factor.(mlir.IntegerAttr).Int64()))))
}

func verifyOperationAttribute(_ mlir.Operation, attr mlir.NamedAttribute) error {
	return errors.New("no op may have " + attr.Name)
}

func verifyArgumentAttribute(_ mlir.Operation, _ int, attr mlir.NamedAttribute) error {
	return errors.New("no argument may have " + attr.Name)
}

func verifyResultAttribute(_ mlir.Operation, _ int, attr mlir.NamedAttribute) error {
	return errors.New("no result may have " + attr.Name)
}

func castForCall(b *mlir.Builder, v mlir.Value, t mlir.Type) mlir.Value { return Cast(b, t, v) }

func (PoisonAttr) asmAlias() string { return "bad" }

func definedBy[T mlir.OpView](v mlir.Value) (view T, ok bool) {
	if source, ok := v.DefiningOp(); ok {
		return mlir.As[T](source)
	}
	return view, false
}

func (op NegOp) canonicalize(*mlir.Builder) error {
	if inner, ok := definedBy[NegOp](op.Input()); ok {
		rewrite.Replace(op.Operation(), inner.Input())
	}
	return nil
}

func (op DivModOp) fold(c dialect.Constants) []dialect.Folded {
	if rhs, ok := c.Of(op.Rhs()).(mlir.IntegerAttr); ok && rhs.Int64() == 1 {
		return []dialect.Folded{op.Lhs(), mlir.NewIntegerAttr(rhs.Type(), 0)}
	}
	return nil
}

func (DivModOp) canonicalizationPatterns() []rewrite.Pattern {
	return []rewrite.Pattern{rewrite.Func(func(b *mlir.Builder, op DivModOp) error {
		if t := op.Lhs().Type(); op.Lhs() == op.Rhs() {
			rewrite.Replace(op.Operation(), Constant(b, mlir.NewIntegerAttr(t, 1)), Constant(b, mlir.NewIntegerAttr(t, 0)))
		}
		return nil
	})}
}

func (op DivModOp) speculatable() bool {
	_, isConstant := definedBy[ConstantOp](op.Rhs())
	return isConstant
}

func (CastOp) areCastCompatible(_, outputs []mlir.Type) bool {
	_, ok := outputs[0].(mlir.IntegerType)
	return ok
}

func (NarrowOp) typeOfWide(from mlir.Type) mlir.Type {
	return mlir.NewIntegerType(from.Context(), 2*from.(mlir.IntegerType).Width())
}

func (op AllocOp) inferResultTypes() ([]mlir.Type, error) {
	return []mlir.Type{mlir.NewMemRefType(nil, op.Operation().Context().I8())}, nil
}

func (AllocOp) compatibleResultTypes(_, actual []mlir.Type) bool {
	return actual[0].(mlir.MemRefType).Rank() == 0
}

func checkQuiet(op mlir.Operation) error {
	if op.NumOperands() > 8 {
		return errors.New("says too much")
	}
	return nil
}

func (LogOp) canInline() bool { return false }

func (op TouchOp) memoryEffects() []dialect.Effect {
	if op.Mask()&MaskWrite != 0 {
		return []dialect.Effect{dialect.Writes(op.Cell())}
	}
	return []dialect.Effect{dialect.Reads(op.Cell())}
}

func (RecordOp) parsePages(p *dialect.Parser) mlir.Attribute {
	pages := p.Int()
	p.Expect("pages")
	return mlir.NewIntegerAttr(p.Context().I64(), pages)
}

func (RecordOp) printPages(p *dialect.Printer, pages mlir.Attribute) {
	p.Print(pages.(mlir.IntegerAttr).Int64(), " pages")
}

func (ScopeOp) isGraphRegion(index int) bool { return index == 0 }

func (ScopeOp) asmArgumentNames(r mlir.Region) []string {
	return slices.Repeat([]string{"in"}, r.Block(0).NumArguments())
}

func (op ScopeOp) verifyRegions() error {
	if len(op.Others()) > 1 {
		return errors.New("has too many regions")
	}
	return nil
}

func (op GlobalOp) canDiscardOnUseEmpty() bool { return !op.Pinned() }

func (op GlobalOp) isDeclaration() bool { return op.Foreign() }

func (op LambdaOp) signature() mlir.FunctionType { return op.Function().Type().(mlir.FunctionType) }

func (op CallOp) verifySymbolUses(s dialect.Symbols) error {
	if _, ok := s.Lookup(op.Callee()); !ok {
		return errors.New("calls nothing")
	}
	return nil
}

func (op IfOp) successorFor(c dialect.Constants) mlir.Block {
	switch condition, ok := c.Of(op.Condition()).(mlir.IntegerAttr); {
	case !ok:
		return mlir.Block{}
	case condition.Int64() != 0:
		return op.Yes()
	}
	return op.No()
}

func nativeHalves(b *mlir.Builder, x mlir.Value) []mlir.Value {
	return []mlir.Value{Cast(b, b.Context().I16(), x), Cast(b, b.Context().I1(), x)}
}

func buildBoxOp(b *mlir.Builder, x mlir.Value) mlir.Operation {
	return NewBoxOp(b, mlir.NewTupleType(b.Context(), x.Type()), x).Operation()
}
