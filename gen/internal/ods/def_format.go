package ods

import (
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/internal/asmformat"
)

// parseFormat parses a def's format, and finds out whether that shows the attribute's own type.
func parseFormat(def *Def) ([]*asmformat.Element, error) {
	params := make([]asmformat.Param, len(def.Params))
	names := make([]string, len(def.Params))
	self := -1
	for i, p := range def.Params {
		p.SelfType = p.isSelfType()
		params[i] = asmformat.Param{Name: p.Name, Optional: p.Default != "", SelfType: p.SelfType}
		if names[i] = p.Name; p.SelfType {
			names[i], self = "", i
		}
	}
	elements, err := asmformat.Parse(def.Format, names)
	if err == nil || self < 0 {
		return elements, err
	}
	if elements, err := asmformat.ParseDef(def.Format, params); err == nil {
		return elements, nil // it only refers to the type
	}
	p := def.Params[self]
	names[self] = p.Name
	if elements, err = asmformat.Parse(def.Format, names); err == nil {
		p.SelfType, p.ShownType = false, true
		if slices.ContainsFunc(elements, func(e *asmformat.Element) bool { return e.Kind == asmformat.Variable && e.Param == self }) {
			p.Default = "" // the text always has it
		}
	}
	return elements, err
}

// classifyParams fills in what a def's parameters hold, and whether Go can write them.
func (c *classifier) classifyParams(def *Def) {
	elements, err := parseFormat(def)
	def.Joined = len(elements) > 1 && elements[0].Kind == asmformat.Literal && elements[0].Text == "" && !elements[1].IsSpace()
	if !c.Whole {
		if def.NoConstructor = noConstructor(def, elements, err); def.NoConstructor != "" {
			return
		}
	}
	// A parameter has an element here unless a hook prints it.
	shown, inStruct := map[int]*asmformat.Element{}, map[int]bool{}
	for e := range asmformat.All(elements...) {
		if _, seen := shown[e.Param]; e.Kind == asmformat.Variable && !seen {
			shown[e.Param] = e
		} else if e.Kind == asmformat.Custom {
			for _, child := range e.Children {
				shown[child.Param] = nil
			}
		} else if e.Kind == asmformat.Struct {
			for _, child := range e.Children {
				inStruct[child.Param] = inStruct[child.Param] || child.Kind == asmformat.Variable
			}
		}
	}
	for i, p := range def.Params {
		if e := shown[i]; e != nil && def.GivenFormat {
			p.Value = c.givenValue(p, def.Namespace, e.Qualified, inStruct[i])
		} else if e != nil || p.SelfType {
			p.Value = c.paramValue(p, def.Namespace, e != nil && e.Qualified)
			if p.BareEnum && inStruct[i] && !e.Qualified && p.Value.Kind == ValueEnum {
				p.Value.Def, p.Value.Quoted = nil, false
			}
		} else {
			p.Value = new(c.value(p.CppType, def.Namespace, false, 0))
			p.Value.Nullable = p.Value.Nullable || p.Value.Kind == ValueText
		}
		if p.Default != "" {
			e := cpp.Parse(p.Default)
			p.KnownDefault, p.PlainDefault = paramDefault(p, cpp.Fold(e)), paramDefault(p, e) != nil
		} else {
			p.Distinct = p.Value.Kind == ValueAttr && builtinClass(p.CppType) == "DistinctAttr"
		}
	}
}

// noConstructor says why a def's parameters cannot go through its text, or returns "".
func noConstructor(def *Def, elements []*asmformat.Element, err error) string {
	switch {
	case def.CustomFormat:
		return "its format is C++"
	case err != nil && def.Format == "":
		return "it has parameters but no format"
	case err != nil:
		return "its format is not understood: " + err.Error()
	}
	for e := range asmformat.All(elements...) {
		if e.Kind == asmformat.Custom {
			return "custom<" + e.Text + "> in its format is C++"
		}
	}
	return ""
}
