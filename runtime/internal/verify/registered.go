package verify

import (
	"cmp"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This file serves dialects that are written in Go. MLIR knows their traits and
// interfaces, and checks those itself.

// Inputs is [Row] for the operands and attributes alone.
func Inputs(op mlir.Operation, info *table.OpInfo) string {
	return cmp.Or(verifyValues(op, info, "operand", core.Operands, info.Operands), verifyAttrs(op, info))
}

// ReadsValue reports whether the checks of an op may tell apart two attributes of one class and type.
func ReadsValue(info *table.OpInfo, attr *table.Member) bool {
	isSelf := func(e *expr) bool { return e.function == "_" }
	isAttr := func(e *expr) bool { return e.function == "attr" && e.args[0].constant == attr.Name }
	return attr.Storage != nil && attr.Storage.Kind == table.KindEnum || attr.Check != "" && readsValue(compile(attr.Check), isSelf) ||
		slices.ContainsFunc(info.Rules, func(rule table.Rule) bool { return readsValue(compile(rule.Check), isAttr) })
}

func readsValue(e *expr, isIt func(*expr) bool) bool {
	for i, arg := range e.args {
		switch {
		case i == 0 && isIt(arg) && slices.Contains([]string{"isa", "type", "has", "scalar"}, e.function):
		case i == 1 && (e.function == "with" || e.function == "all") && isIt(&expr{function: "_"}): // there "_" is something else
		case readsValue(arg, isIt):
			return true
		}
	}
	return isIt(e)
}

// hosted returns a type or attribute if it is of a dialect that is written in Go, and has an interface.
func hosted(v value, implements string) *core.Node {
	n := nodeOf(v)
	if n == nil {
		return nil
	}
	if def, d := n.Def(); def != nil && d.Link == table.LinkGo && (implements == "" || slices.Contains(def.Interfaces, implements)) {
		return n
	}
	return nil
}

// TypeOf returns the type of an attribute that is known to have one, or nil.
func TypeOf(attr mlir.Attribute) mlir.Type {
	if typed, ok := attr.(mlir.TypedAttr); ok {
		return typed.Type()
	}
	if hosted(attr, "TypedAttr") != nil {
		return mlir.TypeOf(attr)
	}
	return nil
}

// A hostedShape is a shaped type of a dialect that is written in Go.
type hostedShape struct{ *core.Node }

func (t hostedShape) HasRank() bool { return t.Context().Native().ShapedTypeHasRank(t.Type()) }

func (t hostedShape) ElementType() mlir.Type {
	return t.Context().Type(t.Context().Native().ShapedTypeGetElementType(t.Type())).Wrapper().(mlir.Type)
}

func (t hostedShape) Shape() []int64 {
	n := t.Context().Native()
	shape := make([]int64, n.ShapedTypeGetRank(t.Type()))
	for i := range shape {
		shape[i] = n.ShapedTypeGetDimSize(t.Type(), i)
	}
	return shape
}

type shaped interface {
	HasRank() bool
	ElementType() mlir.Type
	Shape() []int64
}

func asShaped(v value) (shaped, bool) {
	if t, ok := v.(mlir.ShapedType); ok {
		return t, true
	}
	n := hosted(v, "ShapedType")
	return hostedShape{n}, n != nil
}

// hostedIs is isa for the kinds that are interfaces.
func hostedIs(v value, kind string) value {
	t, isShaped := asShaped(v)
	if def, _ := nodeOf(v).Def(); def.Syntax != nil && def.Syntax.KeepsText && slices.Contains([]string{"shaped", "ranked", "static", "#typed"}, kind) {
		return nil // these lie in its parameters
	}
	switch kind {
	case "ranked":
		return isShaped && t.HasRank()
	case "static":
		return isShaped && t.HasRank() && !slices.Contains(t.Shape(), mlir.Dynamic)
	}
	name, open := interfaces[kind]
	return known(open && hosted(v, name) != nil, !open || name != "")
}
