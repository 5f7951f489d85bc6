package mlirimpl

import (
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

type (
	typeRef = core.TypeRef
	attrRef = core.AttrRef
)

// TypeBase makes the struct that embeds it, and nothing else, an [mlir.Type].
type TypeBase struct{ typeRef }

// Context returns the type's context.
func (t TypeBase) Context() *mlir.Context { return (*mlir.Context)(core.TypeNode(t).Context()) }

// String returns the type as MLIR prints it.
func (t TypeBase) String() string { return core.TypeNode(t).String() }

// AttributeBase makes the struct that embeds it, and nothing else, an [mlir.Attribute].
type AttributeBase struct{ attrRef }

// Context returns the attribute's context.
func (a AttributeBase) Context() *mlir.Context { return (*mlir.Context)(core.AttrNode(a).Context()) }

// String returns the attribute as MLIR prints it.
func (a AttributeBase) String() string { return core.AttrNode(a).String() }

// ParseType parses a type that must be of the class of the wrapper W.
//
//go:noinline
func ParseType[W mlir.Type](ctx *mlir.Context, text string) (W, error) {
	n, err := parseClass(ctx, text, (*W)(nil), true)
	return core.Wrap[W](n), err
}

// ParseAttribute parses an attribute that must be of the class of the wrapper W.
//
//go:noinline
func ParseAttribute[W mlir.Attribute](ctx *mlir.Context, text string) (W, error) {
	n, err := parseClass(ctx, text, (*W)(nil), false)
	return core.Wrap[W](n), err
}

// pointee returns the type that a pointer is for. Generic functions here pass a nil
// *T where they mean T: each generated package would compile their use of reflect again.
func pointee(pointer any) reflect.Type { return reflect.TypeOf(pointer).Elem() }

func parseClass(ctx *mlir.Context, text string, pointer any, isType bool) (*core.Node, error) {
	wrapper := pointee(pointer)
	parse, sigil := (*core.Context).ParseAttr, "#"
	if isType {
		parse, sigil = (*core.Context).ParseType, "!"
	}
	n, err := parse((*core.Context)(ctx), text)
	if err != nil {
		return nil, err
	}
	if reflect.TypeOf(n.Wrapper()) != wrapper {
		if class, _ := classOf(wrapper); class != n.Class() {
			return nil, core.Errorf("%s is no %s%s.%s", n.Excerpt(), sigil, class.Dialect, class.Mnemonic)
		}
	}
	if err := checkUnlinked(n); err != nil {
		return nil, core.Errorf("%s is malformed: %v", n.Excerpt(), err)
	}
	return n, nil
}

// wrapAs returns n as a W, even if its context gave it the wrapper of another
// package for the same dialect.
func wrapAs[W any](n *core.Node) (W, bool) {
	wrapper, ok := n.Wrapper().(W)
	if !ok && wraps((*W)(nil), n) {
		return core.Wrap[W](n), true
	}
	return wrapper, ok
}

//go:noinline
func wraps(pointer any, n *core.Node) bool {
	class, generated := classOf(pointee(pointer))
	return generated && class == n.Class()
}

// classOf returns what a generated wrapper stands for.
func classOf(wrapper reflect.Type) (core.Class, bool) {
	for d := range core.Dialects() {
		for _, defs := range [][]Def{d.Types, d.Attrs} {
			for _, def := range defs {
				if reflect.TypeOf(def.Zero) == wrapper {
					return core.Class{Dialect: d.Name, Mnemonic: def.Mnemonic}, true
				}
			}
		}
	}
	return core.Class{}, false
}
