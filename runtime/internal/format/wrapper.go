package format

import (
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// pointee returns the type that a pointer is for. Generic functions here pass a nil
// *T where they mean T: each generated package would compile their use of reflect again.
func pointee(pointer any) reflect.Type { return reflect.TypeOf(pointer).Elem() }

// ParseAs parses a type or an attribute that must be of the class of the wrapper that pointer is for.
func ParseAs(ctx *mlir.Context, text string, pointer any, isType bool) (*core.Node, error) {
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
			return nil, diag.Errorf("%s is no %s%s.%s", n.Excerpt(), sigil, class.Dialect, class.Mnemonic)
		}
	}
	if err := checkUnlinked(n); err != nil {
		return nil, diag.Errorf("%s is malformed: %v", n.Excerpt(), err)
	}
	return n, nil
}

// WrapAs returns n as a W, even if its context gave it the wrapper of another
// package for the same dialect.
func WrapAs[W any](n *core.Node) (W, bool) {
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
	if d, mnemonic := table.Declaring(wrapper); d != nil {
		return core.Class{Dialect: d.Name, Mnemonic: mnemonic}, true
	}
	return core.Class{}, false
}
