package mlir

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// RenameSymbol gives the symbol that this op defines a new name, and updates every
// reference to it: also a nested one such as @module::@f, from outside its table. It
// returns an [*Error], and changes nothing, if the name is taken.
//
// It goes over the whole module, so rename many with [Operation.RenameSymbols].
func (op Operation) RenameSymbol(name string) error {
	table, ok := op.SymbolTable()
	if !ok {
		return diag.Errorf("cannot rename '%s': it is not in a symbol table", op.Name())
	}
	failed := fmt.Sprintf("cannot rename '%s' at %v", op.Name(), op.Location())
	old, ok := op.symbolName()
	if !ok {
		return diag.Errorf("%s: it defines no symbol", failed)
	}
	return rename(failed, table, map[string]Operation{old: op}, map[string]string{old: name})
}

// RenameSymbols is [Operation.RenameSymbol] for symbols directly inside this
// op, all at once. It maps their names to new ones, so they may also swap names.
func (op Operation) RenameSymbols(names map[string]string) error {
	const failed = "cannot rename symbols"
	index, symbols := NewSymbolIndex(op), map[string]Operation{}
	for _, old := range slices.Sorted(maps.Keys(names)) {
		var found bool
		if symbols[old], found = index.Lookup(old); !found {
			return diag.Errorf("%s: there is no symbol %q", failed, old)
		}
	}
	return rename(failed, op, symbols, names)
}

func rename(failed string, table Operation, symbols map[string]Operation, names map[string]string) error {
	taken := map[string]bool{}
	for op := range table.children {
		if name, ok := op.symbolName(); ok && !Equal(symbols[name], op) {
			taken[name] = true
		}
	}
	r := renamer{names: names}
	for _, old := range slices.Sorted(maps.Keys(names)) {
		switch name := names[old]; {
		case name == "":
			return diag.Errorf("%s: a symbol's name cannot be empty", failed)
		case taken[name]:
			return diag.Errorf("%s: the symbol %q exists already", failed, name)
		default:
			taken[name] = true
			r.edits = append(r.edits, edit{symbols[old], symbolNameAttr, NewStringAttr(table.Context(), name)})
		}
	}
	if err := Try(func() { r.plan(table) }); err != nil {
		return diag.Wrapped(failed, err)
	}
	for _, e := range r.edits {
		core.SetAttr(e.op.core(), e.name, core.AttrNode(e.value))
	}
	return nil
}

// A renamer finds the references to the symbols of one table. MLIR's own
// function misses nested ones, and those in ops and attributes that have no C++.
type renamer struct {
	names map[string]string
	edits []edit

	path    []string                // that leads from the table being searched to the symbols
	renamed map[Attribute]Attribute // under that path
}

type edit struct {
	op    Operation
	name  string
	value Attribute
}

// plan searches table, and each table around it from which a path leads there.
func (r *renamer) plan(table Operation) {
	for reachable := true; reachable; {
		r.renamed = map[Attribute]Attribute{}
		r.search(table)
		name, named := table.symbolName()
		table, reachable = table.SymbolTable()
		r.path, reachable = slices.Insert(r.path, 0, name), reachable && named
	}
}

// search goes over the ops whose references start at the table around parent's contents.
func (r *renamer) search(parent Operation) {
	for op := range parent.children {
		for name, attr := range op.Attributes() {
			if renamed := r.rewrite(attr); renamed != attr {
				r.edits = append(r.edits, edit{op, name, renamed})
			}
		}
		if op.NumRegions() > 0 && !r.startsScope(op) {
			r.search(op)
		}
	}
}

// startsScope reports whether the references inside op start at op. One that nothing describes does if it holds symbols.
func (r *renamer) startsScope(op Operation) bool {
	if name := core.NameOf(op.core()); name.Registered || name.Unlinked {
		return core.IsSymbolTable(op.core())
	}
	for child := range op.children {
		if _, isSymbol := child.symbolName(); isSymbol {
			return op.NumRegions() == 1
		}
	}
	return false
}

// renameIn changes a reference's names, and reports whether it did.
func (r *renamer) renameIn(reference []string) bool {
	if len(reference) <= len(r.path) || !slices.Equal(reference[:len(r.path)], r.path) {
		return false
	}
	name, ok := r.names[reference[len(r.path)]]
	if ok {
		reference[len(r.path)] = name
	}
	return ok
}

func (r *renamer) rewrite(attr Attribute) Attribute {
	if r.renamed[attr] == nil {
		r.renamed[attr] = r.rewriteOnce(attr)
	}
	return r.renamed[attr]
}

func (r *renamer) rewriteOnce(attr Attribute) Attribute {
	switch a := attr.(type) {
	case SymbolRefAttr:
		if reference := append([]string{a.Root()}, a.Nested()...); r.renameIn(reference) {
			return NewSymbolRefAttr(a.Context(), reference[0], reference[1:]...)
		}
	case ArrayAttr:
		elements, changed := slices.Collect(a.Elements()), false
		for i, element := range elements {
			elements[i] = r.rewrite(element)
			changed = changed || elements[i] != element
		}
		if changed {
			return NewArrayAttr(a.Context(), elements...)
		}
	case DictionaryAttr:
		entries, changed := slices.Collect(a.Entries()), false
		for i, entry := range entries {
			entries[i].Value = r.rewrite(entry.Value)
			changed = changed || entries[i].Value != entry.Value
		}
		if changed {
			return NewDictionaryAttr(a.Context(), entries...)
		}
	case TypedAttr, DenseArrayAttr, UnitAttr, AffineMapAttr, IntegerSetAttr, StridedLayoutAttr, LocationAttr:
	default:
		return r.rewriteText(attr)
	}
	return attr
}

// rewriteText is for a dialect's attribute or a type, whose parts only its text shows.
func (r *renamer) rewriteText(attr Attribute) Attribute {
	text, changed := mlirtext.ReplaceSymbols(attr.String(), r.renameIn)
	if !changed {
		return attr
	}
	c := attr.Context().core()
	if mustParseAttr(c, attr.String()) != core.AttrNode(attr) {
		diag.Fail("%s refers to it, but would lose its identity if it were made anew", core.AttrNode(attr).Excerpt())
	}
	return mustParseAttr(c, text).Wrapper().(Attribute)
}
