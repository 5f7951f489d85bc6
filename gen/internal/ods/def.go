package ods

import (
	"strings"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// defKey returns a def's C++ name. Whatever its cppNamespace field says,
// mlir-tblgen puts its class in its dialect's namespace.
func (r *reader) defKey(rec *record) string {
	return qualify(r.namespaces[dialectName(rec, "dialect")], r.text(rec, "cppClassName"))
}

// readDefs reads the types and attributes of every dialect but builtin.
func (r *reader) readDefs(dumps []*tblgenjson.Dump) {
	var records []*record
	byName := map[string][]*Def{}
	for _, dump := range dumps {
		for _, rec := range dump.DerivedFrom("AttrOrTypeDef") {
			dialect := dialectName(rec, "dialect")
			if dialect == builtin || dialect == "" {
				continue
			}
			def := &Def{
				Doc:          r.doc(rec),
				Source:       sourceOf(rec),
				IsType:       rec.IsA("TypeDef"),
				Dialect:      dialect,
				Mnemonic:     r.text(rec, "mnemonic"),
				Class:        r.name(rec, "cppClassName"),
				Namespace:    r.namespaces[dialect],
				Format:       r.text(rec, "assemblyFormat"),
				CustomFormat: r.flag(rec, "hasCustomAssemblyFormat"),
			}
			if rec.IsA("EnumAttr") && strings.HasPrefix(def.Description, "Enum cases:") {
				def.Description = ""
			}
			if first := r.defs[def.CppName()]; first != nil {
				if first.Name() != def.Name() {
					r.failf(rec, "class %s is also defined at %s", def.CppName(), first.Source)
				}
				continue
			}
			r.defs[def.CppName()] = def
			byName[def.Sigil()+def.Name()] = append(byName[def.Sigil()+def.Name()], def)
			records = append(records, rec)
		}
	}
	// A hand-written parser lets defs share a mnemonic, which then tells nothing.
	for _, defs := range byName {
		if len(defs) > 1 {
			for _, def := range defs {
				def.Mnemonic = ""
			}
		}
	}
	// Parameters may name any def, so they come second, and the attribute
	// constraints among them need to know which defs hold an enum.
	for _, rec := range records {
		def := r.defs[r.defKey(rec)]
		traits := r.traits(rec)
		def.Interfaces, def.Declared = traits.interfaceNames(), r.declared(rec, traits)
		for i, arg := range r.dag(rec, "parameters") {
			def.Params = append(def.Params, r.param(rec, def, i, arg))
		}
		r.giveFormat(rec, def)
		def.Syntax = enumSyntax(def)
	}
	classifier := r.newClassifier(dumps)
	for _, rec := range records {
		def := r.defs[r.defKey(rec)]
		classifier.classifyParams(def)
		for i, arg := range r.dag(rec, "parameters") {
			if param, _ := arg.Value.AsRecord(); param.IsA("Attr") {
				def.Params[i].Attr = r.attrType(param, def.Namespace, 0)
			}
		}
	}
}

// definedInCpp returns the names of a dialect's records of a class, but for the defs among them.
func definedInCpp(dumps []*tblgenjson.Dump, class, dialect string) []string {
	names := map[string]bool{}
	for _, dump := range dumps {
		for _, rec := range dump.DerivedFrom(class) {
			if !rec.Anonymous() && !rec.IsA("AttrOrTypeDef") && dialectName(rec, "dialect") == dialect {
				names[strings.Clone(rec.Name())] = true
			}
		}
	}
	return sortedKeys(names)
}

func (d *Def) isSingleton() bool {
	return d.Mnemonic != "" && len(d.Params) == 0 && !d.CustomFormat && strings.TrimSpace(d.Format) == ""
}

// Sigil returns "!" for a type and "#" for an attribute.
func (d *Def) Sigil() string {
	if d.IsType {
		return "!"
	}
	return "#"
}

func (r *reader) param(owner *record, def *Def, index int, arg tblgenjson.DagArg) *Param {
	p := &Param{Name: strings.Clone(arg.Name)}
	if p.Name == "" {
		r.failf(owner, "parameter %d has no name", index)
	}
	if cppType, ok := arg.Value.AsString(); ok {
		p.CppType = cleanCpp(strings.Clone(cppType))
	} else if rec, ok := arg.Value.AsRecord(); ok {
		p.Classes, p.BareEnum = classesOf(rec), wrapsEnumAttr(rec)
		if rec.IsA("TypeConstraint") || rec.IsA("AttrConstraint") {
			p.Constraint = r.constraint(rec)
		}
		p.Summary = oneLine(r.text(rec, "summary"))
		p.Default = strings.TrimSpace(r.text(rec, "defaultValue"))
		p.Parser, p.Printer = r.text(rec, "parser"), r.text(rec, "printer")
		for _, field := range []string{"cppType", "storageType", "cppClassName"} {
			if p.CppType == "" {
				p.CppType = r.cpp(rec, field)
			}
		}
	} else {
		r.failf(owner, "parameter %d must be a C++ type or a def, not %s", index, arg.Value.Kind())
	}
	named := p.CppType
	for range 3 {
		if inner, ok := templateArgument(named, "optional", "ArrayRef", "SmallVector"); ok {
			named = inner
		}
	}
	if p.Def = lookUp(r.defs, def.Namespace, named); p.Def == nil && named != "Type" && named != "Attribute" {
		p.Enum = r.enumNamed(def.Namespace, named)
	}
	return p
}

// wrapsEnumAttr reports whether a parameter is of the kind that ODS has after MLIR 23, which names an EnumAttr's record.
func wrapsEnumAttr(param *record) bool {
	for _, value := range param.Fields() {
		if held, _ := value.AsRecord(); held.IsA("EnumAttr") {
			return param.IsA("AttrOrTypeParameter")
		}
	}
	return false
}

// enumSyntax returns the text around the value of an attribute that holds one
// enum, or nil if def is something else or its format is more than literals.
func enumSyntax(def *Def) *EnumSyntax {
	if def.IsType || def.Mnemonic == "" || def.CustomFormat || len(def.Params) != 1 {
		return nil
	}
	p := def.Params[0]
	elements, err := asmformat.Parse(def.Format, []string{p.Name})
	if err != nil || p.Enum == nil || strings.Contains(p.CppType, "<") {
		return nil
	}
	syntax := &EnumSyntax{Enum: p.Enum, Prefix: def.Mnemonic}
	text := &syntax.Prefix
	var spacer asmformat.Spacer
	for e := range asmformat.All(elements...) {
		switch e.Kind {
		case asmformat.Literal:
			*text += spacer.Literal(e.Text)
		case asmformat.Struct:
			*text += spacer.Literal(p.Name) + spacer.Literal("=")
		case asmformat.Variable:
			*text += spacer.Value()
			text = &syntax.Suffix
		case asmformat.Group, asmformat.Custom:
			return nil
		}
	}
	return syntax
}
