package analysis

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/queries"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Call is a call of any dialect.
type Call struct {
	// Symbol names what is called. In an indirect call it is zero, and Value is what is called.
	Symbol mlir.SymbolRefAttr
	Value  mlir.Value
	// Callee defines that symbol or value. It is zero if no op does.
	Callee    mlir.Operation
	Arguments []mlir.Value
}

// CallOf describes op, if it is a call.
func CallOf(op mlir.Operation) (Call, bool) {
	s := aboutInterface(op)
	lists := s.lists(queries.CallOf(s.ctx.Native(), s.op))
	if lists == nil {
		return Call{}, false
	}
	callee, report := queries.CalleeOf(s.ctx.Native(), s.symbols(), s.op)
	s.check(report)
	return Call{s.symbol(lists[0][0]), s.value(lists[0][1]), mlir.Operation(s.ctx.Op(callee)), each(lists[1], s.value)}, true
}

// Callable is a function of any dialect, or anything else that can be called.
type Callable struct {
	// Body is zero for a declaration.
	Body            mlir.Region
	Inputs, Results []mlir.Type
}

// CallableOf describes op, if it can be called.
func CallableOf(op mlir.Operation) (Callable, bool) {
	s := aboutInterface(op)
	lists := s.lists(queries.CallableOf(s.ctx.Native(), s.op))
	if lists == nil {
		return Callable{}, false
	}
	return Callable{s.region(lists[0][0]), each(lists[1], s.typ), each(lists[2], s.typ)}, true
}

// SymbolUse is a reference to a symbol, in an attribute of Op.
type SymbolUse struct {
	Op mlir.Operation
	// Ref is as Op spells it. @outer::@inner is a use of both.
	Ref mlir.SymbolRefAttr
}

// SymbolUses returns the references to the symbol that an op defines, from anywhere in
// its module. known is false if an op of an unknown dialect there may be a symbol table.
func SymbolUses(symbol mlir.Operation) (uses []SymbolUse, known bool) {
	s := about(symbol)
	if _, named := symbol.Attribute("sym_name"); !named {
		diag.Fail("'%s' defines no symbol", symbol.Name())
	}
	n := s.ctx.Native()
	lists := s.lists(queries.UsesOfSymbol(n, s.symbols(), s.op, n.Top(s.op)))
	if lists == nil {
		return nil, false
	}
	for use := range slices.Chunk(lists[0], 2) {
		uses = append(uses, SymbolUse{mlir.Operation(s.ctx.Op(native.Op(use[0]))), s.symbol(use[1])})
	}
	return uses, true
}
