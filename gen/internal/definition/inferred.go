package definition

import (
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/syntax"
)

// A TypeSource says how a result gets its type.
type TypeSource struct {
	From *ods.Member // nil if Expr needs no other type
	Expr string      // "" for From's own type
}

func (o opPlanner) inference() {
	const name = "InferTypeOpInterface"
	infers := false
	if o.op.DeclaresInference {
		infers = o.require("inferResultTypes", name)
	} else if infers = o.optional("inferResultTypes"); !infers {
		o.def.Inferred = o.inferred()
		infers = o.def.Inferred != nil
	}
	if !infers {
		o.drop(name, "it needs the hook inferResultTypes, and until then its builders take the result types")
		o.pkg.DropInference(o.op)
		return
	}
	o.requireIf("compatibleResultTypes", "isCompatibleReturnTypes", "refineReturnTypes")
}

// inferred returns the inference that mlir-tblgen would write, or nil if that takes C++ which is not understood.
func (o opPlanner) inferred() []TypeSource {
	sources := map[*ods.Member]TypeSource{}
	for _, m := range o.op.Results {
		if slices.Contains(o.op.Traits, "SameOperandsAndResultType") {
			sources[m] = TypeSource{From: those(o.op.Operands, func(m *ods.Member) bool { return m.Arity == ods.Single })[0]}
		} else if expr, ok := o.typeExpr(m.Constraint.BuilderCall); ok {
			sources[m] = TypeSource{Expr: expr}
		}
	}
	for range o.op.Results {
		for _, t := range o.op.Predicates {
			o.follow(t, sources)
		}
	}
	var list []TypeSource
	for _, m := range o.op.Results {
		source, ok := sources[m]
		if !ok {
			return nil
		}
		list = append(list, source)
	}
	return list
}

// follow adds the results whose types a trait derives from a known one.
func (o opPlanner) follow(t *ods.PredTrait, sources map[*ods.Member]TypeSource) {
	from, to, expr := t.Members, t.Members, ""
	switch {
	case t.Is("TypesMatchWith") && t.Transformer != "$_self":
		var ok bool
		if expr, ok = o.typeExpr(t.Transformer); !ok {
			return
		}
		fallthrough
	case t.Is("TypesMatchWith"):
		from, to = from[:1], to[1:]
	case !t.Is("AllTypesMatch"):
		return
	}
	for _, name := range from {
		m := o.op.Member(name)
		source, isKnownResult := sources[m]
		switch {
		case m == nil, m.Role == ods.Result && !isKnownResult:
			continue
		case !isKnownResult || expr != "":
			source = TypeSource{From: m, Expr: expr}
		}
		for _, name := range to {
			if result := o.op.Member(name); result != nil && result.Role == ods.Result && sources[result] == (TypeSource{}) {
				sources[result] = source
			}
		}
	}
}

// typeExpr translates C++ that computes a type.
func (o opPlanner) typeExpr(code string) (string, bool) {
	expr := syntax.TypeExpr(o.pkg.Scope, o.op.Namespace, code)
	return expr, expr != ""
}
