package printer

import (
	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// view prints an op's type. Its field has a name of its own, so that one view
// cannot be converted to another.
func (f *file) view(op *names.Op) {
	f.declare(op.View, f.viewDoc(op)).Type().Id(op.View).Id("struct").Values(jen.Id(op.Field).Add(mlir("Operation")))
	f.method("op", op.View, "Operation", docf("Operation returns the same op as an [mlir.Operation], to walk, move or erase it.")).
		Params().Add(mlir("Operation"), body(jen.Return(operation(op))))
	f.method("op", op.View, "String", docf("String returns the op as MLIR prints it.")).
		Params().String().Add(body(jen.Return(operation(op).Dot("String").Call())))
}

func operation(op *names.Op) *jen.Statement { return jen.Id("op").Dot(op.Field) }

// access returns a call of the mlirimpl function that reaches a member.
func (f *file) access(function string, op *names.Op, m *ods.Member, more ...jen.Code) *jen.Statement {
	return impl(function).Call(append([]jen.Code{operation(op), f.row(op), jen.Lit(tableIndex(op, m))}, more...)...)
}

// shape names what a member holds, as mlirimpl's functions do.
func shape(m *ods.Member) string {
	role := map[ods.Role]string{ods.Operand: "Operand", ods.Result: "Result", ods.Region: "Region", ods.Successor: "Successor"}[m.Role]
	switch m.Arity {
	case ods.Optional:
		return "Optional" + role
	case ods.Variadic:
		return role + "s"
	case ods.VariadicOfVariadic:
		return role + "Groups"
	}
	return role
}

func (f *file) accessors(op *names.Op) {
	for _, m := range op.Members() {
		f.getter(op, m)
		methods := op.Methods[m]
		if methods.Set != "" {
			f.setter(op, m)
		}
		if methods.Remove != "" {
			remove := f.access("SetOperands", op, m, jen.Nil())
			if m.Attr != nil {
				remove = f.access("Set", op, m).Dot("Remove").Call()
			}
			f.method("op", op.View, methods.Remove, docf("%s removes %s.", methods.Remove, noun(m))).Params().Add(body(remove))
		}
	}
}

// returnsPresence reports whether a member's getter also returns a bool.
func returnsPresence(m *ods.Member) bool {
	return m.Arity == ods.Optional && (m.Attr == nil || m.Attr.Kind != ods.AttrUnit)
}

func (f *file) getter(op *names.Op, m *ods.Member) {
	name := op.Methods[m].Get
	s := f.method("op", op.View, name, f.getterDoc(name, m)).Params()
	if returnsPresence(m) {
		s.Params(f.memberType(m), jen.Bool())
	} else {
		s.Add(f.memberType(m))
	}
	switch {
	case m.Attr == nil:
		s.Add(body(jen.Return(f.access(shape(m), op, m))))
	case returnsPresence(m):
		s.Block(
			jen.Id("a").Op(":=").Add(f.access("Get", op, m)),
			jen.Return(f.load(m.Attr, jen.Id("a")), jen.Id("a").Dot("Present").Call()),
		)
	default:
		s.Add(body(jen.Return(f.load(m.Attr, f.access("Get", op, m)))))
	}
}

func (f *file) setter(op *names.Op, m *ods.Member) {
	var set *jen.Statement
	if m.Attr != nil {
		set = store(m.Attr, f.access("Set", op, m), jen.Id("v"))
	} else {
		set = f.access("Set"+shape(m), op, m, jen.Id("v"))
	}
	name := op.Methods[m].Set
	f.method("op", op.View, name, docf("%s sets %s.%s", name, noun(m), f.about(m))).Params(jen.Id("v").Add(f.memberType(m))).Add(body(set))
}
