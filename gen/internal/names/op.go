package names

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// An Op is an op with its Go names and its builders' signature.
type Op struct {
	*ods.Op
	View  string // AddIOp
	Field string // the view's only field
	Table string
	New   string // NewAddIOp
	Stem  string // AddI: the short builder's name, or the name reserved for a helper
	Short string // the short builder; "" if it has none
	Opts  string // AddIOpts; "" if it has no options

	Helpers []string // hand-written functions that are named after it

	Methods map[*ods.Member]Methods
	Yielded []string // the methods that are left out, since hand-written ones have their names
	Params  []Input
	Options []Input
	// Inference says that the library supplies the result types.
	Inference bool
	// Fixed has the result types that the builder supplies otherwise.
	Fixed map[*ods.Member]*ods.FixedType
}

// Methods are a member's accessors. Those that it lacks are "".
type Methods struct{ Get, Set, Remove string }

func (r *resolver) nameOps(ops []*ods.Op) []*Op {
	views := make([]qualified, len(ops))
	for i, op := range ops {
		views[i] = qualified{op.Namespace, exported(op.Class)}
		if op.Class == "" { // an anonymous def
			views[i].name = Camel(op.Mnemonic)
		}
		if name, ok := r.renamed(op.Name()); ok {
			views[i] = qualified{name: name}
		}
		if !strings.HasSuffix(views[i].name, "Op") || views[i].name == "Op" {
			views[i].name += "Op"
		}
	}
	named := make([]*Op, len(ops))
	wanted := map[string]int{}
	for i, view := range r.prefixNamespaces(views) {
		op := &Op{Op: ops[i], View: view, Field: Unexported(view), Table: "_" + view, New: "New" + view}
		op.Stem = withoutDialect(strings.TrimSuffix(view, "Op"), ops[i])
		wanted[op.Stem]++
		wanted[op.View]++
		named[i] = op
	}
	for _, op := range named {
		if wanted[op.Stem] > 1 {
			op.Stem = strings.TrimSuffix(op.View, "Op")
		}
		if len(op.Regions) == 0 {
			op.Short = op.Stem
		}
	}
	return named
}

// withoutDialect drops a leading dialect name that the op's mnemonic lacks.
func withoutDialect(stem string, op *ods.Op) string {
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(identChars(s), "_", "")) }
	dialect := fold(op.Dialect)
	if len(stem) <= len(dialect) || !strings.EqualFold(stem[:len(dialect)], dialect) || strings.HasPrefix(fold(op.Mnemonic), dialect) {
		return stem
	}
	if rest := stem[len(dialect):]; unicode.IsUpper(rune(rest[0])) {
		return rest
	}
	return stem
}

// Members returns every member of the op, in the order of its accessors.
func (op *Op) Members() []*ods.Member {
	return slices.Concat(op.Arguments, op.Results, op.Regions, op.Successors)
}

// baseName returns the Go name that a member asks for.
func (op *Op) baseName(m *ods.Member) string {
	if m.Name != "" {
		return Camel(m.Name)
	}
	name := upperFirst(m.Role.String())
	if m.Arity == ods.Variadic || m.Arity == ods.VariadicOfVariadic {
		name += "s"
	}
	siblings := map[ods.Role][]*ods.Member{
		ods.Operand: op.Operands, ods.Result: op.Results, ods.Region: op.Regions, ods.Successor: op.Successors,
	}[m.Role]
	if slices.ContainsFunc(siblings, func(other *ods.Member) bool { return other != m && other.Name == "" }) {
		name += strconv.Itoa(m.Index)
	}
	return name
}

// nameMembers lets fixed methods beat getters, named getters beat unnamed
// ones, and getters beat setters.
func (op *Op) nameMembers(config Config) {
	op.Methods = map[*ods.Member]Methods{}
	scope := NewScope("Operation", "String")
	members := op.Members()
	for _, named := range []bool{true, false} {
		for _, m := range members {
			if (m.Name != "") == named {
				op.Methods[m] = Methods{Get: scope.Claim(op.baseName(m))}
			}
		}
	}
	for _, m := range members {
		// Sizes follow their operands.
		if m.Role != ods.Result && m.Role != ods.Region && m.Role != ods.Property && m.SizesOf == nil {
			op.nameSetters(m, scope.Claim)
		}
	}
	// Packages were generated without setters for properties, and may have put those names to use.
	yielding := func(name string) string {
		if name = scope.Claim(name); config.Link != LinkGo && config.HandWritten[op.View+"."+name] {
			op.Yielded = append(op.Yielded, name)
			return ""
		}
		return name
	}
	for _, m := range members {
		if m.Role == ods.Property && m.SizesOf == nil {
			op.nameSetters(m, yielding)
		}
	}
}

func (op *Op) nameSetters(m *ods.Member, claim func(string) string) {
	methods := op.Methods[m]
	methods.Set = claim("Set" + op.baseName(m))
	if m.Arity == ods.Optional {
		methods.Remove = claim("Remove" + op.baseName(m))
	}
	op.Methods[m] = methods
}
