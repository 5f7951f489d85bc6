package hook

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// A Finder looks hooks up in a package's hand-written functions.
type Finder struct {
	partial   bool
	functions []folder.Function
	byName    map[string]*folder.Function
	hooks     []*Hook
	byGoName  map[string]*Hook
	errs      []error
}

// NewFinder returns a finder. With partial, generated code does without any hook that the package lacks.
func NewFinder(functions []folder.Function, partial bool) *Finder {
	f := &Finder{partial: partial, functions: functions, byName: map[string]*folder.Function{}, byGoName: map[string]*Hook{}}
	for i := range functions {
		f.byName[functions[i].Name] = &functions[i]
	}
	return f
}

// Find looks for h, records the outcome in it, and returns it.
func (f *Finder) Find(h *Hook) *Hook {
	if f.byGoName[h.GoName()] == nil {
		f.hooks, f.byGoName[h.GoName()] = append(f.hooks, h), h
	}
	if f.byName[h.GoName()] == nil {
		h.Impl = f.shared(h)
	}
	written := f.byName[h.GoName()]
	h.Found = written != nil
	h.Missing = !h.Found && (h.Optional || f.partial)
	// Without --partial the compiler reports this, and generating must go on
	// so that a hook can be brought up to date with the new getters at hand.
	if h.Found && f.partial && !written.Matches(types(h.Inputs()), types(h.Results)) {
		f.failf(written, "the hook %s must be %s", h.GoName(), h.Declaration())
	}
	return h
}

// Partial reports whether generated code does without the hooks that the package lacks.
func (f *Finder) Partial() bool { return f.partial }

// Hooks returns what Find was asked for, each function or method once.
func (f *Finder) Hooks() []*Hook { return f.hooks }

func types(params []Param) []string {
	list := make([]string, len(params))
	for i, p := range params {
		list[i] = p.Type
	}
	return list
}

func (f *Finder) failf(at *folder.Function, format string, args ...any) {
	err := fmt.Errorf("%s: %s", at.Position, fmt.Sprintf(format, args...))
	if !slices.ContainsFunc(f.errs, func(other error) bool { return other.Error() == err.Error() }) {
		f.errs = append(f.errs, err)
	}
}

// shared returns the function that serves h for a whole class, trait or
// interface. The most specific class wins, and any class over a trait.
func (f *Finder) shared(h *Hook) string {
	classes, traits := sharedNames(h)
	exists := func(name string) bool { return f.byName[name] != nil }
	if i := slices.IndexFunc(classes, exists); i >= 0 {
		return classes[i]
	}
	traits = slices.DeleteFunc(traits, func(name string) bool { return !exists(name) })
	if len(traits) > 1 {
		f.failf(f.byName[traits[0]], "%s and %s could both serve as %s; write that method, and call the right one from it",
			traits[0], traits[1], h.GoName())
	}
	if len(traits) == 0 {
		return ""
	}
	return traits[0]
}

// sharedNames returns the functions that could serve a method.
func sharedNames(h *Hook) (classes, traits []string) {
	var declared *ods.Declared
	var groups []string
	switch {
	case h.Op != nil:
		declared, groups = &h.Op.Declared, slices.Concat(h.Op.Traits, h.Op.Interfaces)
	case h.Def != nil:
		declared, groups = &h.Def.Declared, slices.Clone(h.Def.Interfaces)
	default:
		return nil, nil
	}
	for _, class := range slices.Backward(declared.Classes) {
		classes = append(classes, h.Name+Suffix(class))
	}
	for _, native := range declared.Natives {
		groups = append(groups, native.Name)
	}
	for _, group := range groups {
		traits = append(traits, h.Name+Suffix(group))
	}
	slices.Sort(traits)
	return classes, slices.Compact(traits)
}

// Suffix returns what a class, a trait or a constraint adds to the name of a hook.
// As in an op's C++ class, a prefix up to the first underscore is dropped.
func Suffix(record string) string {
	if prefix, rest, _ := strings.Cut(record, "_"); prefix != "" && rest != "" {
		record = rest
	}
	return names.Camel(record)
}

// Err reports the faults that Find met, and each function that seems meant as a
// hook but would never be called. unasked says, by a hook's name, what ODS must
// declare for an op, type or attribute to have it; receivers are their Go types.
func (f *Finder) Err(receivers map[string]bool, unasked map[string]string) error {
	serving := map[string]bool{}
	for _, h := range f.hooks {
		serving[h.GoName()] = true
	}
	for i := range f.functions {
		written := &f.functions[i]
		receiver, method, isMethod := strings.Cut(written.Name, ".")
		if serving[written.Name] || written.Used || isMethod && !receivers[receiver] {
			continue
		}
		if !isMethod {
			method = written.Name
		}
		if need := unasked[method]; need != "" {
			f.failf(written, "%s would never be called, since the .td file does not ask for it with %s", written.Name, need)
		} else if name := f.nearest(written); name != "" {
			f.failf(written, "%s is no hook, and nothing calls it; did you mean %s?", written.Name, name)
		}
	}
	return errors.Join(f.errs...)
}

// Fits reports whether one of the functions has the hook's name and signature.
func (h *Hook) Fits(functions []folder.Function) bool {
	return slices.ContainsFunc(functions, func(f folder.Function) bool {
		return f.Name == h.GoName() && f.Matches(types(h.Inputs()), types(h.Results))
	})
}
