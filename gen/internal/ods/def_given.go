package ods

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/asmformat"
)

var (
	leadingKeyword = regexp.MustCompile("^`([A-Za-z_][\\w$.]*)`")
	lacksBrackets  = regexp.MustCompile(`^(struct|params)\b`)
	// A literal is matched only so that nothing is found inside it.
	structOfParams = regexp.MustCompile("`[^`]*`|struct\\s*\\(\\s*params\\s*\\)")
	givenVariable  = regexp.MustCompile("`[^`]*`|\\$\\w+\\??")
	wordStart      = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)
)

func snakeCase(name string) string {
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}${3}_${2}${4}"))
}

// formatName returns the key of formats that stands for a def, with or without its sigil, or "".
func (d *Def) formatName(formats map[string]string) string {
	for _, name := range []string{d.Sigil() + d.Name(), d.Name()} {
		if _, ok := formats[name]; ok {
			return name
		}
	}
	return ""
}

// giveFormat puts the user's format, if there is one, in the place of a def's C++.
func (r *reader) giveFormat(rec *record, def *Def) {
	name := def.formatName(r.Formats)
	if name == "" {
		return
	}
	if first := r.given[name]; first != nil {
		r.failf(rec, "--format %s: that is both a type and an attribute; put ! or # in front", name)
		return
	}
	r.given[name] = def
	if err := r.setFormat(def, strings.TrimSpace(r.Formats[name])); err != nil {
		r.failf(rec, "--format %s: %v", name, err)
	}
}

func (r *reader) setFormat(def *Def, format string) error {
	if !def.hasCppSyntax() {
		return errors.New("ODS already states its whole syntax")
	}
	if def.Mnemonic == "" {
		keyword := leadingKeyword.FindStringSubmatch(format)
		if keyword == nil {
			return errors.New("it has no mnemonic, so its format must start with one, in backquotes")
		}
		for _, other := range r.defs {
			if other.Dialect == def.Dialect && other.IsType == def.IsType && other.Mnemonic == keyword[1] {
				return fmt.Errorf("%s has the mnemonic %s too", other.Class, keyword[1])
			}
		}
		def.Mnemonic, format = keyword[1], strings.TrimSpace(format[len(keyword[0]):])
	}
	if lacksBrackets.MatchString(format) {
		format = "`<` " + format + " `>`"
	}
	format = structOfParams.ReplaceAllStringFunc(format, def.spellOutStruct)
	format = givenVariable.ReplaceAllStringFunc(format, def.takeVariable)

	params := make([]asmformat.Param, len(def.Params))
	for i, p := range def.Params {
		params[i] = asmformat.Param{Name: p.Name, Optional: p.Default != "", SelfType: p.isSelfType()}
	}
	elements, err := asmformat.ParseDef(format, params)
	if err != nil {
		return err
	}
	for e := range asmformat.All(elements...) {
		if e.Kind == asmformat.Custom && !r.Whole {
			return fmt.Errorf("custom<%s> would need a hook, and so --link=go", e.Text)
		}
	}
	def.Format, def.CustomFormat, def.GivenFormat = format, false, true
	return nil
}

func (d *Def) hasCppSyntax() bool {
	return d.CustomFormat || d.Mnemonic == "" || strings.Contains(d.Format, "custom<") ||
		slices.ContainsFunc(d.Params, func(p *Param) bool {
			return d.Format == "" && !p.isSelfType() || p.Parser != "" || p.Printer != ""
		})
}

func (p *Param) isSelfType() bool { return slices.Contains(p.Classes, "AttributeSelfTypeParameter") }

// spellOutStruct gives struct(params) the habits of hand-written printers: keys in snake case, and no empty lists.
func (d *Def) spellOutStruct(match string) string {
	if match[0] == '`' {
		return match
	}
	var variables []string
	for _, p := range d.Params {
		if _, isList := templateArgument(p.CppType, "ArrayRef", "SmallVector", "vector"); isList {
			variables = append(variables, "$"+snakeCase(p.Name)+"?")
		} else if !p.isSelfType() {
			variables = append(variables, "$"+snakeCase(p.Name))
		}
	}
	return "struct(" + strings.Join(variables, ", ") + ")"
}

// takeVariable makes a parameter what the format says of it, and returns the variable as ODS would have it.
func (d *Def) takeVariable(match string) string {
	if match[0] == '`' {
		return match
	}
	name, elided := strings.CutSuffix(match[1:], "?")
	i := slices.IndexFunc(d.Params, func(p *Param) bool { return p.Name == name })
	if i < 0 {
		i = slices.IndexFunc(d.Params, func(p *Param) bool { return snakeCase(p.Name) == name })
	}
	if i >= 0 {
		p := d.Params[i]
		if p.Name = name; elided && p.Default == "" {
			p.Default, p.Elided = "{}", true
		}
	}
	return "$" + name
}

// givenValue classifies a parameter that a given format shows, which replaces the parameter's own C++ too.
func (c *classifier) givenValue(p *Param, scope string, qualified, inStruct bool) *Value {
	v := c.paramValue(p, scope, qualified)
	if v.Kind == ValueText {
		p.Parser, p.Printer = "", ""
		v = c.paramValue(p, scope, qualified)
	}
	if inStruct && v.Kind == ValueList && v.Open == "" {
		v.Open, v.Close = "[", "]" // its commas would end it
	}
	return v
}
