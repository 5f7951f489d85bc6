package names

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// HasFormat reports whether d's constructor and getters follow its assembly
// format. Those of an attribute that holds just an enum need none.
func (d *Def) HasFormat() bool { return d.NoConstructor == "" && d.Syntax == nil && !d.KeepsText }

// KeepText takes away the constructor and getters of a def whose syntax is missing.
func (d *Def) KeepText() { d.KeepsText, d.Opts = true, "" }

// Key returns what the runtime knows d by: its mnemonic, or else its class.
func (d *Def) Key() string { return cmp.Or(d.Mnemonic, d.Class) }

// IsOption reports whether a parameter is a field of d's options. An attribute's
// type is none, and neither is a def's only parameter unless it can be null.
func (d *Def) IsOption(p *ods.Param) bool {
	return p.Default != "" && !p.SelfType && !p.Elided && (len(d.Params) > 1 || p.Value.Nullable)
}

// planConstructor divides d's parameters among the constructor's own and its options.
func (d *Def) planConstructor(p *Package) {
	if !d.HasFormat() {
		return
	}
	// A parameter must not hide what the constructor refers to.
	params := NewScope(append(slices.Collect(maps.Values(p.Imports)), "ctx", "o", "opts", "big", "dialectimpl", "mlir", "mlirimpl")...)
	for i, param := range d.Params {
		if d.IsOption(param) {
			d.Opts = d.GoName + "Opts"
			d.Inputs = append(d.Inputs, d.Getters[i])
		} else {
			d.Inputs = append(d.Inputs, params.Claim(Unexported(Camel(param.Name))))
		}
	}
}

// yields reports whether d's constructor and getters give way to other names.
// Packages were generated without them, and may have put those names to use.
func (r *resolver) yields(d *Def) bool {
	return r.Config.Link != LinkGo && d.HasFormat() && slices.ContainsFunc(d.Params, func(p *ods.Param) bool { return p.ShownType })
}

func (r *resolver) yieldConstructors() {
	for _, d := range r.Package.Attrs {
		if !r.yields(d) {
			continue
		}
		wanted := []string{d.Opts, d.New}
		for _, getter := range d.Getters {
			wanted = append(wanted, d.GoName+"."+getter)
		}
		for _, name := range wanted {
			if _, generated := r.owners[name]; r.Config.HandWritten[name] || generated && name != d.New {
				d.NoConstructor, d.Opts = "the name "+name+" is taken", ""
			}
		}
	}
}
