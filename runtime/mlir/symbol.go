package mlir

import (
	"strconv"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// LookupSymbol returns the op directly inside this one, such as a function in a
// module, whose sym_name is name. Names have no "@". Further names go on into nested
// symbol tables, as @outer::@inner does. It takes time in proportion to the ops it passes.
//
// For many lookups use a [SymbolIndex]. It does not look outwards: to find a callee, start at the call's [Operation.SymbolTable].
func (op Operation) LookupSymbol(name string, nested ...string) (Operation, bool) {
	found := Operation(core.LookupSymbol(op.core(), name))
	if found.IsValid() && len(nested) > 0 {
		return found.LookupSymbol(nested[0], nested[1:]...)
	}
	return found, found.IsValid()
}

// SymbolTable returns the nearest op around this one that is a symbol table. A
// symbol that this op refers to, such as a callee, is looked up there.
func (op Operation) SymbolTable() (Operation, bool) {
	table, ok := op.Parent()
	for ok && !core.IsSymbolTable(table.core()) {
		table, ok = table.Parent()
	}
	return table, ok
}

const symbolNameAttr = "sym_name"

// symbolName returns the name of the symbol that op defines, if it does.
func (op Operation) symbolName() (string, bool) {
	attr, _ := op.Attribute(symbolNameAttr)
	name, ok := attr.(StringAttr)
	if !ok {
		return "", false
	}
	return name.Value(), true
}

// children yields the ops directly inside op.
func (op Operation) children(yield func(Operation) bool) {
	for region := range op.Regions() {
		for block := range region.Blocks() {
			for child := range block.Operations() {
				if !yield(child) {
					return
				}
			}
		}
	}
}

// SymbolIndex finds and adds the symbols of one symbol table, each in constant
// time. It knows those that the table had when the index was made, and those that
// were given to [SymbolIndex.Insert]. It goes stale as a handle to the table's block does.
type SymbolIndex struct {
	table      Operation
	body       Block
	symbols    map[string]Operation
	lastSuffix int
}

// NewSymbolIndex returns an index of table, which is a symbol table such as a module.
func NewSymbolIndex(table Operation) *SymbolIndex {
	if !core.IsSymbolTable(table.core()) || table.NumRegions() != 1 || table.Region(0).NumBlocks() != 1 {
		diag.Fail("cannot index '%s': it is no symbol table with one block", table.Name())
	}
	index := &SymbolIndex{table: table, body: table.Region(0).Block(0), symbols: map[string]Operation{}}
	for op := range table.children {
		if name, ok := op.symbolName(); ok && !index.symbols[name].IsValid() {
			index.add(name, op)
		}
	}
	return index
}

// add keeps op past the end of a callback that has inserted it. What could free it unseen also expires the body.
func (x *SymbolIndex) add(name string, op Operation) {
	x.symbols[name] = Operation(op.core().Retained())
}

// Operation returns the symbol table.
func (x *SymbolIndex) Operation() Operation {
	if x == nil || x.symbols == nil {
		diag.Fail("use of a nil or zero SymbolIndex: make one with mlir.NewSymbolIndex")
	}
	x.table.get()
	if !x.body.IsValid() {
		diag.Panic(diag.New(diag.ErrStale, "use of a stale SymbolIndex: a pass, a rewrite or Invalidate ran over its table"))
	}
	return x.table
}

// Lookup returns the op that defines a symbol. It does not find one that has
// since been erased, moved away or renamed.
func (x *SymbolIndex) Lookup(name string) (Operation, bool) {
	table := x.Operation()
	op := x.symbols[name]
	if !op.IsValid() {
		return Operation{}, false
	}
	parent, _ := op.Parent()
	if now, _ := op.symbolName(); now != name || !Equal(parent, table) {
		return Operation{}, false
	}
	c, ptr := op.get()
	return Operation(c.Op(ptr)), true
}

// Insert adds an op that defines a symbol, and returns the symbol's name. If another
// has that name, the op gets it with a suffix such as "_1". An op that is not in the table
// yet is moved to its end, or to just before its terminator.
func (x *SymbolIndex) Insert(op Operation) string {
	table := x.Operation()
	op.core().PtrIn(table.Context().core())
	wanted, ok := op.symbolName()
	if !ok {
		diag.Fail("cannot insert '%s' into a symbol table: it defines no symbol", op.Name())
	}
	if parent, _ := op.Parent(); !Equal(parent, table) {
		c, body := x.body.core().Get()
		c.Place(op.core().PtrIn(c), body, c.Native().BlockGetTerminator(body))
	}
	name := wanted
	for other, taken := x.Lookup(name); taken && !Equal(other, op); other, taken = x.Lookup(name) {
		x.lastSuffix++
		name = wanted + "_" + strconv.Itoa(x.lastSuffix)
	}
	if name != wanted {
		op.SetAttribute(symbolNameAttr, NewStringAttr(op.Context(), name))
	}
	x.add(name, op)
	return name
}
