package definition

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// An opPlanner fills in the definition of one op.
type opPlanner struct {
	*planner
	op  *names.Op
	def *Op
}

func (p *planner) op(op *names.Op) *Op {
	o := opPlanner{p, op, &Op{Interfaces: slices.Clone(op.Interfaces), Effects: op.Effects}}
	o.traits()
	o.flags()
	for _, name := range op.Interfaces {
		if plan, modelled := opInterfaces[name]; !modelled {
			o.gap(name, noModel)
		} else if plan != nil {
			plan(o)
		}
		o.overrides(name)
	}
	o.resultNames()
	o.optional("canInline")
	o.constraints()
	return o.def
}

// require asks for a hook that cause declares, and reports whether the tables can name it.
func (o opPlanner) require(name, cause string) bool {
	return o.find(&o.def.Hooks, hook.Hook{Name: name, Op: o.op, Why: cause + " in " + o.op.Name()})
}

func (o opPlanner) optional(name string) bool {
	return o.find(&o.def.Hooks, hook.Hook{Name: name, Op: o.op, Optional: true})
}

// requireIf makes a hook required if the op's C++ would define one of the methods, and optional otherwise.
func (o opPlanner) requireIf(name string, methods ...string) {
	if i := slices.IndexFunc(methods, o.op.Defines); i >= 0 {
		o.require(name, methods[i])
	} else {
		o.optional(name)
	}
}

func (o opPlanner) gap(what, why string) {
	o.Gaps = append(o.Gaps, Gap{Owner: o.op.Name(), What: what, Why: why})
}

// drop takes away an interface that the runtime could not serve.
func (o opPlanner) drop(name, why string) {
	o.def.Interfaces = slices.DeleteFunc(o.def.Interfaces, func(other string) bool { return other == name })
	o.gap(name, why)
}

func (o opPlanner) has(trait string) bool { return slices.Contains(o.def.Traits, opTraits+trait) }

func (o opPlanner) flags() {
	for _, h := range [][2]string{
		{"hasVerifier", "verify"}, {"hasRegionVerifier", "verifyRegions"},
		{"hasCanonicalizeMethod", "canonicalize"}, {"hasCanonicalizer", "canonicalizationPatterns"},
	} {
		if o.op.Has(h[0]) {
			o.require(h[1], h[0])
		}
	}
	if o.op.Has("useCustomPropertiesEncoding") {
		o.gap("useCustomPropertiesEncoding", "its bytecode has the usual encoding, which its C++ could not read")
	}
	if !o.op.Has("hasFolder") {
		return
	}
	fold := hook.Hook{Name: "fold", Op: o.op, Why: "hasFolder in " + o.op.Name()}
	if len(o.op.Results) != 1 || o.op.Results[0].Arity != ods.Single {
		fold.Results = results("[]dialect.Folded")
	}
	// The runtime folds a constant to its value.
	fold.Optional = o.has("ConstantLike") && (len(o.op.Attrs) == 1 || named(o.op.Attrs, "value") != nil)
	o.find(&o.def.Hooks, fold)
}

// named returns the first member that has one of the names, in their order, or nil.
func named(members []*ods.Member, names ...string) *ods.Member {
	for _, name := range names {
		if i := slices.IndexFunc(members, func(m *ods.Member) bool { return m.Name == name }); i >= 0 {
			return members[i]
		}
	}
	return nil
}

// those returns the items that keep accepts.
func those[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// resultNames does what mlir-tblgen does for an op with several results.
func (o opPlanner) resultNames() {
	if len(o.op.Results) < 2 || slices.Contains(o.op.Interfaces, "OpAsmOpInterface") ||
		slices.ContainsFunc(o.op.Results, func(m *ods.Member) bool { return m.Name == "" }) {
		return
	}
	for _, m := range o.op.Results {
		o.def.ResultNames = append(o.def.ResultNames, m.Name)
	}
}

const opTraits = "mlir::OpTrait::"

// coreTraits are the traits of MLIR's own IR and Interfaces folders, which the runtime verifies as C++ does.
var coreTraits = strings.Fields(`AffineScope AlwaysSpeculatableImplTrait AttrSizedOperandSegments AttrSizedResultSegments
	AutomaticAllocationScope ConstantLike DistinctObjectsTrait Elementwise HasOnlyGraphRegion HasParallelRegion
	HasRecursiveMemoryEffects InferShapedTypeOpAdaptor InferTensorType InferTypeOpAdaptor IsCommutative IsIdempotent IsInvolution
	IsIsolatedFromAbove IsTerminator MemRefsNormalizable NoRegionArguments NoTerminator RecursivelySpeculatableImplTrait
	ResultsAreFloatLike ResultsBroadcastableShape ReturnLike SameOperandsAndResultElementType SameOperandsAndResultRank
	SameOperandsAndResultShape SameOperandsAndResultType SameOperandsElementType SameOperandsShape SameTypeOperands Scalarizable
	SingleBlock SymbolTable Tensorizable Vectorizable`)

// checkOp asks for the check of a condition on the whole op.
func (o opPlanner) checkOp(name, why string) {
	if h := o.check(Gap{Owner: o.op.Name(), What: name, Why: why}, name, anOp); h != nil {
		o.def.Checks = append(o.def.Checks, Check{Hook: h})
	}
}

// traits lists the native traits, and asks for a check of each condition that only C++ could verify.
func (o opPlanner) traits() {
	for _, native := range o.op.Natives {
		class, _, hasParameters := strings.Cut(native.Cpp, "<")
		bare, isCore := strings.CutPrefix(class, opTraits)
		if !native.IsInterface && !hasParameters {
			o.def.Traits = append(o.def.Traits, native.Cpp)
		}
		switch _, modelled := opInterfaces[class]; {
		case native.IsInterface && (modelled || !native.Verifies), isCore && slices.Contains(coreTraits, bare):
		case isCore && slices.ContainsFunc(o.checks.Structure[o.op.Op], func(s string) bool { return strings.HasPrefix(s, bare+" ") }):
		case isCore && (bare == "HasParent" || bare == "SingleBlockImplicitTerminator"):
			o.gap(native.Name, "the files do not define the op that it names; include that op's .td file")
		default:
			o.checkOp(native.Name, "its verifier is C++")
		}
	}
	for i, t := range o.op.Predicates {
		if o.checks.UndecidedTraits[t] {
			o.checkOp(predicateName(o.op, i), "only C++ can verify that "+t.Summary)
		}
	}
}

// predicateName names a predicate trait after its def, or else after its op and its class.
func predicateName(op *names.Op, index int) string {
	t := op.Predicates[index]
	if t.Name != "" {
		return t.Name
	}
	class := func(t *ods.PredTrait) string { return t.Classes[len(t.Classes)-1] }
	name := strings.ReplaceAll(op.View+hook.Suffix(class(t)), "_", "")
	if earlier := those(op.Predicates[:index], func(e *ods.PredTrait) bool { return e.Name == "" && class(e) == class(t) }); len(earlier) > 0 {
		name += strconv.Itoa(len(earlier) + 1)
	}
	return name
}

// constraints asks for a check of each member whose constraint only C++ can decide.
func (o opPlanner) constraints() {
	for _, m := range o.op.Members() {
		what := cmp.Or(m.Name, o.op.Methods[m].Get)
		if m.Role == ods.Property && m.Attr.Kind == ods.AttrAny {
			o.gap(what, "only C++ knows this property, so it is kept as any attribute, and its bytecode is not that of C++")
		}
		if m.HasDefault && m.Default == "" {
			o.gap(what, "only C++ can compute its default, so one that is left out stays absent")
		}
		if !o.checks.UndecidedMembers[m] || m.Role > ods.Attribute {
			continue
		}
		subject := aType
		if m.Role == ods.Attribute {
			subject = anAttr
		}
		record := cmp.Or(m.Constraint.Name, strings.ReplaceAll(o.op.View+o.op.Methods[m].Get, "_", ""))
		gap := Gap{Owner: o.op.Name(), What: what, Why: "only C++ can tell all that is " + cmp.Or(m.Constraint.Summary, record)}
		if h := o.check(gap, record, subject); h != nil {
			o.def.Checks = append(o.def.Checks, Check{m, h})
		}
	}
}
