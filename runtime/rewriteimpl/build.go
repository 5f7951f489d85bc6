package rewriteimpl

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// FusedLocation fuses the locations of the root and the ops that were matched first, count in all.
func (m *Match) FusedLocation(count int) mlir.Location {
	parts := make([]mlir.Location, count)
	for i := range parts {
		parts[i] = m.matched[i].Location()
	}
	return mlir.NewFusedLocation(m.args.Context, parts, nil)
}

// Location is the directive location: a name, or the locations of ops and values with text as their metadata.
func (m *Match) Location(text string, of ...any) mlir.Location {
	ctx := m.args.Context
	if len(of) == 0 {
		return mlir.NewNameLocation(text, mlir.NewUnknownLocation(ctx))
	}
	var parts []mlir.Location
	for _, item := range of {
		if op, ok := item.(mlir.Operation); ok {
			parts = append(parts, op.Location())
		} else if values := m.Values(item); len(values) > 0 {
			parts = append(parts, values[0].Location())
		}
	}
	var metadata mlir.Attribute
	if text != "" {
		metadata = mlir.NewStringAttr(ctx, text)
	}
	return mlir.NewFusedLocation(ctx, parts, metadata)
}

// At returns a builder that inserts before the root.
func (m *Match) At(loc mlir.Location) *mlir.Builder { return m.builder.At(loc) }

// Values returns the values of all items as one list, without any that is zero.
func (m *Match) Values(items ...any) (values []mlir.Value) {
	for _, item := range items {
		switch item := item.(type) {
		case mlir.Value:
			if item != (mlir.Value{}) {
				values = append(values, item)
			}
		case []mlir.Value:
			values = append(values, item...)
		case mlir.Operation:
			values = slices.AppendSeq(values, item.Results())
		}
	}
	return values
}

// Expect panics unless there are so many values.
func (m *Match) Expect(values []mlir.Value, count int) {
	if len(values) != count {
		diag.Fail("%d values are needed, but there are %d", count, len(values))
	}
}

// ExpectOp panics unless a hook has built the right op.
func (m *Match) ExpectOp(op mlir.Operation, info *mlirimpl.Op) {
	if !op.IsValid() || op.Name() != info.Name {
		diag.Fail("the hook that builds '%s' returned no such op", info.Name)
	}
}

// Build builds an op from its operands, attributes and properties, in that order.
// Its results have the types of the elements of types, which MLIR infers if that is nil.
func (m *Match) Build(loc mlir.Location, info *mlirimpl.Op, types []any, args ...any) mlir.Operation {
	// Nothing else may be made while an op is being built.
	var results [][]mlir.Type
	for _, item := range types {
		results = append(results, m.typesOf(item))
	}
	s := mlirimpl.Begin(m.At(loc), info)
	for i, operand := range info.Operands {
		values := m.Values(args[i])
		if operand.Arity == table.Single && len(values) != 1 || operand.Arity == table.Optional && len(values) > 1 {
			diag.Fail("cannot build '%s': %s cannot take %d values", info.Name, table.Label("operand", info.Operands, i), len(values))
		}
		s.Operands(values)
	}
	for i, arg := range args[len(info.Operands):] {
		attr, _ := arg.(mlir.Attribute)
		s.Attr(i).Attribute(attr)
	}
	switch {
	case types == nil:
		s.Infer()
	case len(results) == len(info.Results):
		for _, group := range results {
			s.Results(group)
		}
	default:
		s.Override(append([]mlir.Type{}, slices.Concat(results...)...))
	}
	return s.Finish()
}

func (m *Match) typesOf(item any) (types []mlir.Type) {
	switch item := item.(type) {
	case nil:
		return []mlir.Type{nil}
	case mlir.Type:
		return []mlir.Type{item}
	case mlir.TypeAttr:
		return []mlir.Type{item.Value()}
	case mlir.Attribute:
		return []mlir.Type{mlir.TypeOf(item)}
	}
	for _, v := range m.Values(item) {
		types = append(types, v.Type())
	}
	return types
}

// Replace replaces the root's results, and erases it.
func (m *Match) Replace(items ...any) { rewrite.Replace(m.Root(), m.Values(items...)...) }
