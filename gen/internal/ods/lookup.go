package ods

// A Scope resolves the C++ names in an op's constraints and traits.
type Scope struct {
	defs map[string]*Def
	ops  map[string]*Op
}

func newScope(defs map[string]*Def, ops ...[]*Op) Scope {
	// The runtime provides the builtin dialect, so no dump needs to include it.
	s := Scope{defs, map[string]*Op{"mlir::ModuleOp": {Dialect: builtin, Mnemonic: "module"}}}
	for _, list := range ops {
		for _, op := range list {
			s.ops[qualify(op.Namespace, op.Class)] = op
		}
	}
	return s
}

// Def returns the type or attribute that code in namespace means by name, or
// nil if it is builtin or the dumps lack it.
func (s Scope) Def(namespace, name string) *Def { return resolve(s.defs, namespace, name) }

// Op returns the op that code in namespace means by name, or nil.
func (s Scope) Op(namespace, name string) *Op { return resolve(s.ops, namespace, name) }

func resolve[T any](table map[string]*T, namespace, name string) *T {
	if clean := cleanCpp(name); clean != name {
		return table[clean]
	}
	return lookUp(table, namespace, name)
}
