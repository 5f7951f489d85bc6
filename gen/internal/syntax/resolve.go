package syntax

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// A source is where a type that the format leaves out comes from.
type source struct {
	from *ods.Member // nil for a constant
	code string
}

// shownMember returns the named member if the format has its type, or is an attribute that the format has.
func (o *opCompiler) shownMember(name string) *ods.Member {
	for i, m := range o.members {
		if m.Name == name && (o.format.Typed[i] || m.Role == ods.Attribute && o.format.Bound[i]) {
			return m
		}
	}
	return nil
}

// sources goes through the op's traits as mlir-tblgen does: a later one overrides an earlier.
func (o *opCompiler) sources() map[*ods.Member]source {
	sources := map[*ods.Member]source{}
	for _, r := range o.op.Syntax.Relations {
		var related []*ods.Member
		switch r.Kind {
		case ods.RelationTransformed:
			if from := o.shownMember(r.Members[0]); from != nil {
				sources[o.op.Member(r.Members[1])] = source{from, r.Transformer}
			}
			continue
		case ods.RelationEqual:
			for _, name := range slices.Backward(r.Members) {
				related = append(related, o.op.Member(name))
			}
		case ods.RelationOperands:
			related = o.op.Operands
		case ods.RelationAll:
			related = slices.Concat(o.op.Operands, o.op.Results)
		}
		if i := slices.IndexFunc(related, func(m *ods.Member) bool { return m != nil && o.shownMember(m.Name) != nil }); i >= 0 {
			for _, m := range related {
				sources[m] = source{related[i], "$_self"}
			}
		}
	}
	return sources
}

// impliedTypes settles the type of each operand and result for which the format has none.
func (o *opCompiler) impliedTypes() error {
	sources := o.sources()
	var left []int
	for i, m := range slices.Concat(o.op.Operands, o.op.Results) {
		if o.format.Typed[i] || o.format.AllTypes[roles[m.Role]] {
			continue
		}
		// One type cannot say how many results there are, nor how to divide all operands.
		countless := m.Arity != ods.Single && (m.Role == ods.Result || o.format.All[roles[m.Role]])
		if _, ok := sources[m]; !ok && !countless && o.op.Syntax.Members[m].BuilderCall != "" {
			sources[m] = source{code: o.op.Syntax.Members[m].BuilderCall}
		}
		left = append(left, i)
	}
	o.Infers = o.leavesToInference(left, sources)
	for _, i := range left {
		m := o.members[i]
		switch s, ok := sources[m]; {
		case o.Infers && m.Role == ods.Result:
		case ok:
			o.imply(m, o.Members[i], s.from, s.code)
		case m.Name == "":
			return fmt.Errorf("nothing tells the type of %s %d; add type(%[1]ss)", m.Role, m.Index)
		default:
			return fmt.Errorf("nothing tells the type of %s $%s; add type($%[2]s)", m.Role, m.Name)
		}
	}
	return nil
}

// leavesToInference reports whether the format has no result's type, and only the op's own inference can tell them all.
func (o *opCompiler) leavesToInference(left []int, sources map[*ods.Member]source) bool {
	results, known := 0, true
	for _, i := range left {
		if m := o.members[i]; m.Role == ods.Result {
			expr, _ := translate(o.pkg.Scope, o.op.Namespace, sources[m].code)
			results, known = results+1, known && m.Arity == ods.Single && expr != ""
		}
	}
	return o.op.DeclaresInference && results == len(o.op.Results) && !known
}

// imply has a member's type computed as C++ code does, by the runtime or else by a hook.
func (o *opCompiler) imply(m *ods.Member, into *Member, from *ods.Member, code string) {
	param, doc := hook.Param{Name: "ctx", Type: "*mlir.Context"}, "returns the type of "+describe(m)+"."
	if from != nil {
		into.From = from.Name
		param, doc = hook.Param{Name: "from", Type: typesOf(from)}, "returns the type of "+describe(m)+", given that of "+from.Name+"."
	}
	var reads []*ods.Def
	into.Implied, reads = translate(o.pkg.Scope, o.op.Namespace, code)
	if from != nil && typesOf(from) != "mlir.Type" && into.Implied != "_" {
		into.Implied = "" // an expression takes one type
	}
	if into.Implied != "" {
		o.reads = append(o.reads, reads...)
		return
	}
	result := "mlir.Type"
	if from != nil {
		result = typesOf(m)
	}
	into.TypeOf = o.want(&o.Text, &hook.Hook{
		Name: "typeOf" + names.Camel(describe(m)), Op: o.op, Static: true,
		Params: []hook.Param{param}, Results: []hook.Param{{Type: result}},
		Why: fmt.Sprintf("the type of %s in %s, which is C++", describe(m), o.op.Name()), Doc: doc,
	})
}

func describe(m *ods.Member) string {
	if m.Name == "" {
		return fmt.Sprintf("%s%d", m.Role, m.Index)
	}
	return m.Name
}

func typesOf(m *ods.Member) string {
	if m.Arity == ods.Variadic || m.Arity == ods.VariadicOfVariadic {
		return "[]mlir.Type"
	}
	return "mlir.Type"
}
