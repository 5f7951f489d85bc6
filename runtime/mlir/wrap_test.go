package mlir_test

import (
	"fmt"
	"math/big"
	"reflect"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// builtinParts has one argument of each kind that the constructors take.
type builtinParts struct {
	ctx    *mlir.Context
	typ    mlir.Type
	float  mlir.Type
	shaped mlir.ShapedType
	attr   mlir.Attribute
	layout mlir.Attribute
	expr   mlir.AffineExpr
	m      mlir.AffineMap
	set    mlir.IntegerSet
	loc    mlir.Location
}

func newBuiltinParts(ctx *mlir.Context) builtinParts {
	return builtinParts{
		ctx, ctx.I8(), ctx.F32(), mlir.NewRankedTensorType(nil, ctx.I8()), mlir.NewStringAttr(ctx, "a"), mlir.NewStridedLayoutAttr(ctx, nil, 1),
		mlir.NewAffineSymbol(ctx, 0), mlir.NewIdentityMap(ctx, 1), mlir.NewIntegerSet(ctx, 0, 0), mlir.NewFileLocation(ctx, "f", 1, 1),
	}
}

// Each of these takes its context from p.
var builtinConstructors = []func(p builtinParts) any{
	func(p builtinParts) any { return p.ctx.I32() },
	func(p builtinParts) any { return p.ctx.Index() },
	func(p builtinParts) any { return mlir.NewIntegerType(p.ctx, 3) },
	func(p builtinParts) any { return mlir.NewSignedIntegerType(p.ctx, 3) },
	func(p builtinParts) any { return mlir.NewUnsignedIntegerType(p.ctx, 3) },
	func(p builtinParts) any { return mlir.NewFloatType(p.ctx, mlir.Float80) },
	func(p builtinParts) any { return mlir.NewNoneType(p.ctx) },
	func(p builtinParts) any { return mlir.NewComplexType(p.typ) },
	func(p builtinParts) any { return mlir.NewVectorType(nil, p.typ) },
	func(p builtinParts) any { return mlir.NewRankedTensorType(nil, p.typ) },
	func(p builtinParts) any { return mlir.NewUnrankedTensorType(p.typ) },
	func(p builtinParts) any { return mlir.NewMemRefType(nil, p.typ) },
	func(p builtinParts) any { return mlir.NewUnrankedMemRefType(p.typ) },
	func(p builtinParts) any { return mlir.NewTupleType(p.ctx) },
	func(p builtinParts) any { return mlir.NewFunctionType(p.ctx, nil, nil) },
	func(p builtinParts) any { return mlir.NewIntegerAttr(p.typ, 1) },
	func(p builtinParts) any { return mlir.NewBigIntegerAttr(p.typ, big.NewInt(1)) },
	func(p builtinParts) any { return mlir.NewBoolAttr(p.ctx, true) },
	func(p builtinParts) any { return mlir.NewFloatAttr(p.float, 1) },
	func(p builtinParts) any { return mlir.NewStringAttr(p.ctx, "a") },
	func(p builtinParts) any { return mlir.NewTypedStringAttr(p.typ, "a") },
	func(p builtinParts) any { return mlir.NewSymbolRefAttr(p.ctx, "a") },
	func(p builtinParts) any { return mlir.NewTypeAttr(p.typ) },
	func(p builtinParts) any { return mlir.NewUnitAttr(p.ctx) },
	func(p builtinParts) any { return mlir.NewArrayAttr(p.ctx) },
	func(p builtinParts) any { return mlir.NewDictionaryAttr(p.ctx) },
	func(p builtinParts) any { return mlir.NewStridedLayoutAttr(p.ctx, nil, 0) },
	func(p builtinParts) any { return mlir.NewDenseArrayAttr(p.ctx, []int8{1}) },
	func(p builtinParts) any { return mlir.NewDenseElementsAttr(p.shaped, []int8{1}) },
	func(p builtinParts) any { return mlir.NewDenseElementsAttrFromBytes(p.shaped, []byte{1}) },
	func(p builtinParts) any { return mlir.NewSplatElementsAttr(p.shaped, 1) },
	func(p builtinParts) any { return mlir.NewSparseElementsAttr(p.shaped, nil, []int{}) },
	func(p builtinParts) any { return mlir.NewDenseResourceElementsAttr(p.shaped, "a", []int8{1}) },
	func(p builtinParts) any { return mlir.NewDenseResourceElementsAttrFromBytes(p.shaped, "a", []byte{1}) },
	func(p builtinParts) any { return mlir.TypeOf(p.attr) },
	func(p builtinParts) any { return mlir.NewAffineDim(p.ctx, 0) },
	func(p builtinParts) any { return mlir.NewAffineSymbol(p.ctx, 0) },
	func(p builtinParts) any { return mlir.NewAffineConstant(p.ctx, 0) },
	func(p builtinParts) any { return mlir.NewAffineMap(p.ctx, 0, 0) },
	func(p builtinParts) any { return mlir.NewIdentityMap(p.ctx, 0) },
	func(p builtinParts) any { return mlir.NewPermutationMap(p.ctx) },
	func(p builtinParts) any { return mlir.NewIntegerSet(p.ctx, 0, 0) },
	func(p builtinParts) any { return mlir.NewAffineMapAttr(p.m) },
	func(p builtinParts) any { return mlir.NewIntegerSetAttr(p.set) },
	func(p builtinParts) any { return mlir.NewUnknownLocation(p.ctx) },
	func(p builtinParts) any { return mlir.NewFileLocation(p.ctx, "f", 1, 1) },
	func(p builtinParts) any { return mlir.NewNameLocation("a", p.loc) },
	func(p builtinParts) any { return mlir.NewFusedLocation(p.ctx, nil, nil) },
	func(p builtinParts) any { return mlir.NewLocationAttr(p.loc) },
}

// wantEveryMethodToPanic calls each method of value with zero arguments.
func wantEveryMethodToPanic(t *testing.T, message string, value reflect.Value) {
	for method, bound := range value.Methods() {
		if method.Name == "String" && value.IsZero() {
			continue // what is absent prints
		}
		var arguments []reflect.Value
		for in := range bound.Type().Ins() {
			arguments = append(arguments, reflect.Zero(in))
		}
		err := mlir.Try(func() { bound.Call(arguments) })
		if err == nil {
			t.Errorf("%s.%s did not panic", value.Type(), method.Name)
		}
		wantError(t, err, message)
	}
}

func TestBuiltinsRefuseZeroAndClosedValues(t *testing.T) {
	parts := newBuiltinParts(mlir.NewContext())
	var made []reflect.Value
	for _, construct := range builtinConstructors {
		made = append(made, reflect.ValueOf(construct(parts)))
	}
	parts.ctx.Close()
	for i, construct := range builtinConstructors {
		wantPanic(t, "was closed", func() { construct(parts) })
		wantPanic(t, "nil or zero", func() { construct(builtinParts{}) })
		wantEveryMethodToPanic(t, "was closed", made[i])
		wantEveryMethodToPanic(t, "nil or zero", reflect.Zero(made[i].Type()))
	}
}

func TestBuiltinsRefuseAnotherContext(t *testing.T) {
	own, foreign := newBuiltinParts(newContext(t)), newBuiltinParts(newContext(t))
	for _, construct := range []func(p builtinParts){
		func(p builtinParts) { mlir.NewTupleType(own.ctx, own.typ, p.typ) },
		func(p builtinParts) { mlir.NewFunctionType(own.ctx, []mlir.Type{p.typ}, nil) },
		func(p builtinParts) { mlir.NewFunctionType(own.ctx, nil, []mlir.Type{p.typ}) },
		func(p builtinParts) {
			mlir.NewRankedTensorType(nil, own.typ, mlir.RankedTensorTypeOpts{Encoding: p.attr})
		},
		func(p builtinParts) { mlir.NewMemRefType(nil, own.typ, mlir.MemRefTypeOpts{Layout: p.layout}) },
		func(p builtinParts) { mlir.NewMemRefType(nil, own.typ, mlir.MemRefTypeOpts{MemorySpace: p.attr}) },
		func(p builtinParts) {
			mlir.NewUnrankedMemRefType(own.typ, mlir.UnrankedMemRefTypeOpts{MemorySpace: p.attr})
		},
		func(p builtinParts) { mlir.NewArrayAttr(own.ctx, p.attr) },
		func(p builtinParts) { mlir.NewDictionaryAttr(own.ctx, mlir.NamedAttribute{Name: "a", Value: p.attr}) },
		func(p builtinParts) { own.expr.Add(p.expr) },
		func(p builtinParts) { own.expr.Sub(p.expr) },
		func(p builtinParts) { own.m.Compose(p.m) },
		func(p builtinParts) { mlir.NewAffineMap(own.ctx, 0, 1, p.expr) },
		func(p builtinParts) { mlir.NewIntegerSet(own.ctx, 0, 1, mlir.AffineConstraint{Expr: p.expr}) },
		func(p builtinParts) { mlir.NewCallSiteLocation(own.loc, p.loc) },
		func(p builtinParts) { mlir.NewFusedLocation(own.ctx, []mlir.Location{p.loc}, nil) },
		func(p builtinParts) { mlir.NewFusedLocation(own.ctx, nil, p.attr) },
	} {
		construct(own)
		wantPanic(t, "belongs to another Context", func() { construct(foreign) })
	}
}

func TestBuiltinsRefuseDeepNesting(t *testing.T) {
	ctx := newContext(t)
	for _, deepen := range []func(p *builtinParts){
		func(p *builtinParts) { p.typ = mlir.NewTupleType(ctx, p.typ) },
		func(p *builtinParts) { p.typ = mlir.NewFunctionType(ctx, nil, []mlir.Type{p.typ}) },
		func(p *builtinParts) { p.typ = mlir.NewMemRefType(nil, p.typ) },
		func(p *builtinParts) {
			p.attr = mlir.NewTypeAttr(mlir.NewRankedTensorType(nil, p.typ, mlir.RankedTensorTypeOpts{Encoding: p.attr}))
		},
		func(p *builtinParts) { p.attr = mlir.NewArrayAttr(ctx, p.attr) },
		func(p *builtinParts) {
			p.attr = mlir.NewDictionaryAttr(ctx, mlir.NamedAttribute{Name: "a", Value: p.attr})
		},
		func(p *builtinParts) { p.expr = p.expr.FloorDiv(mlir.NewAffineSymbol(ctx, 1)) },
		func(p *builtinParts) { p.loc = mlir.NewNameLocation("a", p.loc) },
		func(p *builtinParts) { p.loc = mlir.NewCallSiteLocation(mlir.NewUnknownLocation(ctx), p.loc) },
		func(p *builtinParts) { p.loc = mlir.NewFusedLocation(ctx, nil, mlir.NewLocationAttr(p.loc)) },
	} {
		parts := newBuiltinParts(ctx)
		wantPanic(t, fmt.Sprint("deeper than the limit of ", mlir.MaxNesting), func() {
			for range mlir.MaxLocationNesting + 1 {
				deepen(&parts)
			}
		})
	}
}
