package ods

import (
	"cmp"
	"slices"
	"strings"
)

// A traitSet is a record's traits with every list flattened.
type traitSet struct {
	names, interfaces map[string]bool
	predicates        []*PredTrait
	native            []string
	natives           []Native
	effects           []Effect
	statesEffects     bool
	code              string           // that the traits add to the class
	overridden        []string         // the interface methods that the op defines itself
	seen              map[*record]bool // true once finished
}

func (r *reader) traits(rec *record) *traitSet {
	set := &traitSet{names: map[string]bool{}, interfaces: map[string]bool{}, seen: map[*record]bool{}}
	for _, trait := range r.refs(rec, "traits") {
		r.addTrait(set, trait, 0)
	}
	// An op may spell out what Pure stands for.
	if set.names["NoMemoryEffect"] && set.names["AlwaysSpeculatableImplTrait"] {
		set.names["Pure"] = true
	}
	return set
}

func (set *traitSet) interfaceNames() []string { return sortedKeys(set.interfaces) }

func (r *reader) addTrait(set *traitSet, rec *record, depth int) {
	if finished, seen := set.seen[rec]; finished {
		return
	} else if seen || depth > maxDepth {
		r.failf(rec, "the trait includes itself, or nests more than %d deep", maxDepth)
		return
	}
	set.seen[rec] = false
	defer func() { set.seen[rec] = true }()

	// A trait is known by its def's name, and else by its C++ name or its class.
	name, cppName := "", bareTraitName(r.text(rec, "trait"))
	if !rec.Anonymous() {
		name = strings.Clone(rec.Name())
	}
	if rec.IsA("NativeTrait") && !rec.IsA("InterfaceTrait") {
		set.native = append(set.native, qualify(r.cpp(rec, "cppNamespace"), r.cpp(rec, "trait")))
		set.addNative(Native{Name: cmp.Or(name, cppName), Cpp: set.native[len(set.native)-1]})
		set.code += "\n" + r.text(rec, "extraConcreteClassDeclaration")
	}
	var nested []*record
	switch {
	case rec.IsA("TraitList"):
		nested = r.refs(rec, "traits")
	case rec.IsA("InterfaceTrait"):
		set.interfaces[cppName] = true
		nested = r.refs(rec, "baseInterfaces")
		set.overridden = append(set.overridden, r.texts(rec, "alwaysOverriddenMethods")...)
		if rec.IsA("Interface") {
			set.addNative(Native{Name: cmp.Or(name, cppName), Cpp: cppName, IsInterface: true, Verifies: r.text(rec, "verify") != ""})
			name = ""
		} else if rec.IsA("MemoryEffects") {
			set.statesEffects = true
			set.addEffects(r, r.refs(rec, "effects"), nil)
			if len(r.list(rec, "effects")) == 0 {
				set.names["NoMemoryEffect"] = true
			}
		}
	case rec.IsA("PredTrait"):
		trait := r.predTrait(rec)
		trait.Name = name
		set.predicates = append(set.predicates, trait)
		if class := trait.Classes[len(trait.Classes)-1]; name == "" && class != "PredOpTrait" {
			name = class
		}
	case name == "" || structural[cppName]:
		set.names[cppName] = true
	}
	set.names[name] = true
	delete(set.names, "")
	for _, trait := range nested {
		r.addTrait(set, trait, depth+1)
	}
}

func (set *traitSet) addNative(native Native) {
	if !slices.ContainsFunc(set.natives, func(other Native) bool { return other.Cpp == native.Cpp }) {
		set.natives = append(set.natives, native)
	}
}

// addEffects adds the memory effects among records, which are on a member or else on the op.
func (set *traitSet) addEffects(r *reader, records []*record, on *Member) {
	for _, rec := range records {
		if e, isMemory := r.effect(rec, on); isMemory {
			set.effects, set.statesEffects = append(set.effects, e), true
		}
	}
}

// structural are the traits that shape the model. They count by their C++ name,
// whatever their def is called.
var structural = map[string]bool{
	"AttrSizedOperandSegments":   true,
	"AttrSizedResultSegments":    true,
	"FirstAttrDerivedResultType": true,
	"NoTerminator":               true,
	"SameOperandsAndResultType":  true,
	"SameVariadicOperandSize":    true,
	"SameVariadicResultSize":     true,
}

// bareTraitName turns "::mlir::OpTrait::HasParent<X>::Impl" into "HasParent".
func bareTraitName(trait string) string {
	trait, _, _ = strings.Cut(trait, "<")
	_, name := splitCpp(strings.TrimSuffix(strings.TrimSpace(trait), "::Trait"))
	return name
}

func (r *reader) predTrait(rec *record) *PredTrait {
	t := &PredTrait{
		Classes: classesOf(rec),
		Summary: oneLine(r.text(rec, "summary")),
		Pred:    r.pred(r.ref(rec, "predicate"), 0),
	}
	switch {
	case rec.IsA("TypesMatchWith"):
		t.Members = []string{r.text(rec, "lhs"), r.text(rec, "rhs")}
		t.Transformer = strings.TrimSpace(r.text(rec, "transformer"))
	case rec.IsA("AllMatchSameOperatorTrait"), rec.IsA("AnyMatchOperatorTrait"):
		t.Members = r.texts(rec, "values")
	}
	return t
}
