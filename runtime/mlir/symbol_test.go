package mlir_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// In each text, every @old must be renamed, and no @same, which stands for another symbol of that name.
func TestRenameFindsEveryReference(t *testing.T) {
	for text, path := range map[string][]string{
		`func.func private @old() "toy.call"() <{callee = @old}> {more = [{a = @old}]} : () -> ()`:                              {"old"},
		`func.func private @old() "toy.loop"() ({ "toy.call"() {a = #toy.ref<@old>, t = !toy.t<@old>} : () -> () }) : () -> ()`: {"old"},
		`func.func private @old() module { func.func private @same() attributes {a.a = @same} }`:                                {"old"},
		`module @old { func.func private @same() } func.func private @f() attributes {a.a = @old::@same}`:                       {"old"},
		`module @a { module @b attributes {a.a = @b::@old} { func.func private @old() attributes {a.a = @old} } }
		 func.func private @same() attributes {a.a = [@a::@b::@old, @same, @a::@same, #toy.ref<@a::@b::@old::@x>]}`: {"a", "b", "old"},
	} {
		ctx := newContext(t)
		ctx.AllowUnregisteredDialects(true)
		m := parse(t, ctx, strings.ReplaceAll(text, "@same", "@old"))
		expect.OK(t, present(m.Operation().LookupSymbol(path[0], path[1:]...)).RenameSymbol("new"))
		expect.IR(t, m, parse(t, ctx, strings.NewReplacer("@old", "@new", "@same", "@old").Replace(text)).String())
	}
}

const callers = "func.func @f() { call @g() : () -> () return } func.func @g() { call @f() : () -> () return } func.func private @h()"

func TestRenameSymbols(t *testing.T) {
	ctx := newContext(t)
	m := parse(t, ctx, callers)
	before := m.String()
	for message, names := range map[string]map[string]string{
		`the symbol "h" exists already`: {"f": "h"},
		`the symbol "x" exists already`: {"f": "x", "g": "x"},
		`there is no symbol "z"`:        {"f": "x", "z": "y"},
		"cannot be empty":               {"f": "x", "g": ""},
	} {
		wantError(t, m.Operation().RenameSymbols(names), message)
		expect.IR(t, m, before)
	}
	expect.OK(t, m.Operation().RenameSymbols(map[string]string{"f": "g", "g": "f"}))
	expect.IR(t, m, strings.NewReplacer("@f", "@g", "@g", "@f").Replace(before))
}

func TestSymbolIndex(t *testing.T) {
	ctx := newContext(t)
	m := parse(t, ctx, callers)
	index, h := mlir.NewSymbolIndex(m.Operation()), present(m.Operation().LookupSymbol("h"))
	wantEqual(t, "h", present(index.Lookup("h")), h)
	wantEqual(t, "its own name", index.Insert(h), "h")
	wantEqual(t, "a clone's name", index.Insert(h.Clone()), "h_1")
	built := funcops.NewFuncOp(mlir.NewBuilder(m.Body()), "h", mlir.NewFunctionType(ctx, nil, nil), funcops.FuncOpts{SymVisibility: new("private")})
	wantEqual(t, "a built op's name", index.Insert(built.Operation()), "h_2")
	wantEqual(t, "h_2", present(index.Lookup("h_2")), present(m.Operation().LookupSymbol("h_2")))
	wantValid(t, m)

	h.Erase()
	built.SetSymName("other")
	for _, gone := range []string{"h", "h_2", "none"} {
		if op, found := index.Lookup(gone); found {
			t.Errorf("%s is %v", gone, op)
		}
	}
	wantPanic(t, "it defines no symbol", func() { index.Insert(find(t, m, "func.call")) })
	wantPanic(t, "it is no symbol table", func() { mlir.NewSymbolIndex(built.Operation()) })
	m.Operation().Invalidate()
	if err := mlir.Try(func() { index.Lookup("f") }); !errors.Is(err, mlir.ErrStale) {
		t.Errorf("got %v after Invalidate", err)
	}
}

func TestValueNames(t *testing.T) {
	m := parse(t, newContext(t), sample)
	names, count := m.Operation().ValueNames(), 0
	check := func(v mlir.Value) {
		count++
		wantEqual(t, "a name", names[v], v.String())
	}
	for op := range m.Operation().Preorder() {
		for result := range op.Results() {
			check(result)
		}
		for region := range op.Regions() {
			for block := range region.Blocks() {
				for argument := range block.Arguments() {
					check(argument)
				}
			}
		}
	}
	wantEqual(t, "the number of names", len(names), max(count, 1))
}
