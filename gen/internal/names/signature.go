package names

import (
	"maps"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// An Input is a builder's parameter, or a field of its options. For a result
// it is the type, and for variadic regions their number.
type Input struct {
	Name   string
	Member *ods.Member // nil for the option ResultTypes
	Spread bool        // it is a "..." parameter
}

// maxVariadicParams is how many variadic operand groups a builder takes as
// parameters. An op with more has them all among its options.
const maxVariadicParams = 4

func isVariadic(m *ods.Member) bool {
	return m.Arity == ods.Variadic || m.Arity == ods.VariadicOfVariadic
}

// localScope holds the lower-case names that the bodies of builders refer to,
// which neither an import nor a parameter may take.
func localScope(imports map[string]string) Scope {
	locals := []string{"b", "mlir", "mlirimpl", "o", "op", "opts", "s"}
	return NewScope(slices.AppendSeq(locals, maps.Values(imports))...)
}

// planBuilder divides the op's members among parameters and options.
func (op *Op) planBuilder(unlinked bool, imports map[string]string) {
	params := localScope(imports)
	fields := NewScope("ResultTypes")
	param := func(name string, m *ods.Member) {
		op.Params = append(op.Params, Input{Name: params.Claim(Unexported(name)), Member: m})
	}
	option := func(name string, m *ods.Member) {
		op.Options = append(op.Options, Input{Name: fields.Claim(name), Member: m})
	}

	op.Inference = !unlinked && op.usesInference()
	op.Fixed = map[*ods.Member]*ods.FixedType{}
	allKnown := len(op.Results) > 0
	var optionalResults []*ods.Member
	for _, m := range op.Results {
		op.Fixed[m] = m.Fixed
		if m.Singleton != nil && unlinked && op.usesInference() {
			// Go stands in for the library, so that linking it changes no signature here.
			op.Fixed[m] = &ods.FixedType{Constant: "!" + m.Singleton.Name()}
		}
		if op.Inference || op.Fixed[m] != nil {
			continue
		}
		allKnown = false
		switch m.Arity {
		case ods.Optional:
			optionalResults = append(optionalResults, m)
		case ods.Variadic:
			param(pluralTypes(op.baseName(m)), m)
		default:
			param(op.baseName(m)+"Type", m)
		}
	}

	groups := 0
	for _, m := range op.Operands {
		if isVariadic(m) {
			groups++
		}
	}
	for _, m := range op.Arguments {
		switch {
		case m.SizesOf != nil:
		case m.Arity == ods.Optional, m.HasDefault, isVariadic(m) && groups > maxVariadicParams:
			option(op.baseName(m), m)
		default:
			param(op.baseName(m), m)
		}
	}
	for _, m := range op.Successors {
		param(op.baseName(m), m)
	}
	for _, m := range op.Regions {
		if isVariadic(m) {
			param("Num"+op.baseName(m), m)
		}
	}
	for _, m := range optionalResults {
		option(op.baseName(m)+"Type", m)
	}
	if allKnown {
		op.Options = append(op.Options, Input{Name: "ResultTypes"})
	}

	if len(op.Options) > 0 {
		op.Opts = op.View + "ts"
	} else if n := len(op.Params); n > 0 && len(op.Results)+len(op.Regions)+len(op.Successors) == 0 {
		op.Params[n-1].Spread = op.Params[n-1].Member.Arity == ods.Variadic
	}
}

// DropInference plans an op's builders again, for when nothing can infer its result types after all.
func (p *Package) DropInference(op *Op) {
	op.Params, op.Options, op.Opts = nil, nil, ""
	op.planBuilder(true, p.Imports)
}

// usesInference reports whether the builder leaves result types to the library.
func (op *Op) usesInference() bool {
	switch {
	case !op.Infers, len(op.Results) == 0:
		return false
	case op.DeclaresInference:
		// It would look into regions that are still empty, and could not say
		// how to divide the results.
		return len(op.Regions) == 0 && op.ResultSegments != ods.SegmentsAttr
	}
	return slices.ContainsFunc(op.Results, func(m *ods.Member) bool { return m.Fixed == nil })
}

func pluralTypes(name string) string {
	if name == "Results" {
		return "ResultTypes"
	}
	return name + "Types"
}
