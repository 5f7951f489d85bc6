package ods

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// Declared is what a record says about the C++ behind an op, a def or a dialect.
type Declared struct {
	// Classes are those that its record derives from, the most general first.
	Classes []string
	// Flags are its set bits that promise C++, such as "hasVerifier".
	Flags []string
	// Natives are its traits that C++ defines, and its interfaces, in ODS order.
	Natives []Native

	overridden []string // interface methods
	code       string   // what it adds to its C++ class
}

// A Native is a trait or an interface whose meaning is in C++.
type Native struct {
	Name        string // in ODS, or else its bare C++ name
	Cpp         string // qualified, with any parameters
	IsInterface bool
	Verifies    bool // an interface has a verifier
}

// An Effect is a memory effect of an op.
type Effect struct {
	Kind     string // "Allocate", "Free", "Read" or "Write"
	Resource string // in C++; "" for the default one
	Stage    int
	Full     bool
	On       *Member // nil for the whole op
}

var promises = []string{
	"genMnemonicAlias", "genVerifyDecl", "hasCanonicalizeMethod", "hasCanonicalizer", "hasConstantMaterializer", "hasFolder",
	"hasOperationAttrVerify", "hasOperationInterfaceFallback", "hasRegionArgAttrVerify", "hasRegionResultAttrVerify",
	"hasRegionVerifier", "hasVerifier", "isExtensible", "useCustomPropertiesEncoding",
}

func (r *reader) declared(rec *record, traits *traitSet) Declared {
	d := Declared{
		Classes:    classesOf(rec),
		Natives:    traits.natives,
		overridden: traits.overridden,
		code:       r.text(rec, "extraClassDeclaration") + "\n" + r.text(rec, "extraClassDefinition") + traits.code,
	}
	for _, flag := range promises {
		if r.flag(rec, flag) {
			d.Flags = append(d.Flags, flag)
		}
	}
	return d
}

// Has reports whether a bit such as "hasVerifier" is set.
func (d *Declared) Has(flag string) bool { return slices.Contains(d.Flags, flag) }

// Defines reports whether its C++ class has a method of its own by that name.
func (d *Declared) Defines(method string) bool {
	return slices.Contains(d.overridden, method) || cpp.Declares(d.code, method)
}

// Returned returns the expression that a method returns, if ODS has its body and that does nothing else.
func (d *Declared) Returned(method string) *cpp.Expr { return cpp.Returned(d.code, method) }

const memoryEffects = "mlir::MemoryEffects::"

// effect reads a SideEffect record, and reports whether it is one on memory.
func (r *reader) effect(rec *record, on *Member) (Effect, bool) {
	kind, isMemory := strings.CutPrefix(r.cpp(rec, "effect"), memoryEffects)
	e := Effect{Kind: kind, Resource: r.cpp(rec, "resource"), On: on, Full: r.flag(rec, "effectOnFullRegion")}
	if lastPart(e.Resource) == "DefaultResource" {
		e.Resource = ""
	}
	if !absent(rec.Field("stage")) {
		e.Stage = int(r.integer(rec, "stage"))
	}
	return e, isMemory
}

var dialectSuffix = regexp.MustCompile(`_?Dialect$`)

// dependencies returns the names of a dialect's dependentDialects, which are C++ classes.
func (r *reader) dependencies(rec *record, dumps []*tblgenjson.Dump) (names []string) {
	byClass := map[string]*string{}
	for _, dump := range dumps {
		for _, other := range dump.DerivedFrom("Dialect") {
			byClass[qualify(r.cpp(other, "cppNamespace"), strings.ReplaceAll(other.Name(), "_", ""))] = new(r.text(other, "name"))
		}
	}
	for _, class := range r.texts(rec, "dependentDialects") {
		class = cleanCpp(class)
		// Of a dialect that the dumps lack, the namespace tells the name, as it does upstream.
		namespace, last := splitCpp(class)
		name := strings.ToLower(lastPart(namespace))
		if known := lookUp(byClass, r.cpp(rec, "cppNamespace"), class); known != nil {
			name = *known
		} else if name == "" || name == "mlir" {
			name = strings.ToLower(dialectSuffix.ReplaceAllString(last, ""))
		}
		names = append(names, name)
	}
	return names
}

// constraintName returns the def that a constraint is, looking through what
// only makes it optional or repeated. It returns "" if there is none.
func (r *reader) constraintName(rec *record) string {
	for range maxDepth {
		switch {
		case rec == nil:
			return ""
		case !rec.Anonymous():
			return strings.Clone(rec.Name())
		case rec.IsA("Variadic"), rec.IsA("Optional"):
			rec = r.ref(rec, "baseType")
		case rec.IsA("OptionalAttr"), rec.IsA("DefaultValuedAttr"), rec.IsA("DefaultValuedOptionalAttr"):
			rec = r.ref(rec, "baseAttr")
		default:
			return ""
		}
	}
	return ""
}
