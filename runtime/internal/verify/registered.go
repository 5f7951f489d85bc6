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

// isHosted reports whether a type or attribute is of a dialect that is written in Go.
func isHosted(n *core.Node) bool {
	def, d := n.Def()
	return def != nil && d.Link == table.LinkGo
}

// TypeOf returns the type of an attribute that is known to have one, or nil.
func TypeOf(attr mlir.Attribute) mlir.Type {
	if typed, ok := attr.(mlir.TypedAttr); ok {
		return typed.Type()
	}
	if n := core.AttrNode(attr); !isBuiltin(attr) && !n.Opaque() && isTyped(n) {
		return mlir.TypeOf(attr)
	}
	return nil
}

// isTyped allows for the C API, which says that an attribute without a type has the type none.
func isTyped(n *core.Node) bool {
	def, _ := n.Def()
	return def != nil && slices.Contains(def.Interfaces, "TypedAttr") || !is[mlir.NoneType](mlir.TypeOf(n.Wrapper().(mlir.Attribute)))
}

// A dialectShape is a shaped type of a registered dialect.
type dialectShape struct{ *core.Node }

func (t dialectShape) HasRank() bool { return t.Context().Native().ShapedTypeHasRank(t.Type()) }

func (t dialectShape) ElementType() mlir.Type {
	return t.Context().Type(t.Context().Native().ShapedTypeGetElementType(t.Type())).Wrapper().(mlir.Type)
}

func (t dialectShape) Shape() []int64 {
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
	n := nodeOf(v)
	return dialectShape{n}, is[mlir.Type](v) && n.Context().Native().TypeIsAShaped(n.Type())
}

// traitKinds are the kinds that are traits. The row of a Go type or attribute has them among its interfaces.
var traitKinds = map[string]string{"value_semantics": "ValueSemantics", "#location": "IsLocation"}

// registeredIs is isa for a type or attribute of a registered dialect, whose interfaces MLIR knows.
func registeredIs(v value, kind string) value {
	n := nodeOf(v)
	def, _ := n.Def()
	if isHosted(n) && def.Syntax != nil && def.Syntax.KeepsText && slices.Contains([]string{"shaped", "ranked", "static", "#typed"}, kind) {
		return nil // these lie in its parameters
	}
	switch t, isShaped := asShaped(v); kind {
	case "shaped":
		return isShaped
	case "ranked":
		return isShaped && t.HasRank()
	case "static":
		return isShaped && t.HasRank() && !slices.Contains(t.Shape(), mlir.Dynamic)
	case "#typed":
		return isTyped(n)
	}
	if isHosted(n) {
		// Its row may have more than MLIR sees.
		return slices.Contains(def.Interfaces, cmp.Or(interfaces[kind], traitKinds[kind]))
	}
	switch native := n.Context().Native(); kind {
	case "float":
		return native.TypeIsAFloat(n.Type())
	case "#elements":
		return native.AttributeIsAElements(n.Attr())
	case "#location":
		return native.AttributeIsALocation(n.Attr())
	case "value_semantics": // the C API cannot tell, but ODS asks it only of containers
		return known(false, !native.TypeIsAShaped(n.Type()))
	}
	return false
}
