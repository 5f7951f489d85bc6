package definition

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/hook"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// A Def is the definition of a type or an attribute.
type Def struct {
	Traits     []string // in C++
	Interfaces []string // without those that the runtime knows but cannot serve for it
	// These name parameters.
	Shape, Element, Type string
	Alias                string
	Checks               []ParamCheck
	Hooks                []*hook.Hook
}

// A ParamCheck is the constraint on a parameter.
type ParamCheck struct {
	Param             int
	Constraint, Check string
}

func (p *planner) def(d *names.Def) *Def {
	def, owner := &Def{}, d.Sigil()+d.Name()
	gap := func(what, why string) { p.Gaps = append(p.Gaps, Gap{Owner: owner, What: what, Why: why}) }
	for _, native := range d.Natives {
		switch {
		case native.IsInterface:
		case strings.Contains(native.Cpp, "<"), strings.HasSuffix(native.Cpp, "::IsMutable"), strings.HasSuffix(native.Cpp, "::IsLocation"):
			gap(native.Name, noModel)
		default:
			def.Traits = append(def.Traits, native.Cpp)
		}
	}
	for _, native := range d.Natives {
		// The checks of ops look for these two among the interfaces.
		if name := native.Cpp[strings.LastIndex(native.Cpp, ":")+1:]; name == "ValueSemantics" || name == "IsLocation" {
			def.Interfaces = append(def.Interfaces, name)
		}
	}
	for _, name := range d.Interfaces {
		lack, modelled := def.serve(d, name)
		if lack == "" || !modelled {
			def.Interfaces = append(def.Interfaces, name) // the checks of ops look for it
		}
		if lack != "" {
			gap(name, lack)
		}
	}
	if d.Has("genMnemonicAlias") {
		def.Alias = d.Mnemonic
	}
	for i, param := range d.Params {
		if check := p.checks.Params[param]; check != "" && !d.KeepsText {
			def.Checks = append(def.Checks, ParamCheck{i, param.Constraint.Summary, check})
		}
	}
	if d.Has("genVerifyDecl") {
		p.find(&def.Hooks, hook.Hook{Name: "verify", Def: d, Why: "genVerifyDecl in " + owner})
	}
	p.find(&def.Hooks, hook.Hook{Name: "asmAlias", Def: d, Why: "getAlias in " + owner, Optional: !d.Defines("getAlias")})
	return def
}

// serve fills in what an interface needs. It says what it lacks, and whether the runtime knows the interface.
func (def *Def) serve(d *names.Def, name string) (lack string, modelled bool) {
	param := func(preferred string, fits func(*ods.Param) bool) string {
		candidates := those(d.Params, fits)
		switch {
		case d.KeepsText:
		case slices.ContainsFunc(candidates, func(p *ods.Param) bool { return p.Name == preferred }):
			return preferred
		case len(candidates) == 1:
			return candidates[0].Name
		}
		lack = `it needs a parameter named "` + preferred + `"`
		if d.KeepsText {
			lack = "it needs the hooks for its syntax"
		}
		return ""
	}
	isType := func(p *ods.Param) bool { return p.Value.Kind == ods.ValueType }
	switch name {
	case "MemRefElementTypeInterface", "VectorElementTypeInterface", "OpAsmTypeInterface", "OpAsmAttrInterface":
		if d.Defines("getAsmName") {
			return "the runtime gives aliases, but no names to values", false
		}
	case "ShapedType":
		def.Shape = param("shape", func(p *ods.Param) bool { return p.Value.Elem != nil && p.Value.Elem.Scalar == "i64" })
		def.Element = param("elementType", isType)
	case "TypedAttr":
		hasSelf := slices.ContainsFunc(d.Params, func(p *ods.Param) bool { return p.SelfType || p.ShownType })
		def.Type = param("type", func(p *ods.Param) bool { return p.SelfType || p.ShownType || !hasSelf && isType(p) })
	default:
		return noModel, false
	}
	return lack, true
}
