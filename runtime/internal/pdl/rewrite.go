package pdl

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// rewriteWith runs the rewrite of a pattern that has matched.
func (m bindings) rewriteWith(b *mlir.Builder) error {
	var locations []mlir.Location
	for _, n := range slices.Backward(m.matcher) {
		if n.kind == "pdl.operation" {
			locations = append(locations, m.of[n.results[0]].(mlir.Operation).Location())
		}
	}
	b = b.At(mlir.NewFusedLocation(m.ctx, locations, nil))
	root := m.of[m.root].(mlir.Operation)
	next, hasNext := root.Next()
	block, _ := root.Block()
	for _, n := range m.rewrite {
		if !root.IsValid() { // the rewrite goes on where it was
			if b = b.In(block); hasNext && next.IsValid() {
				b = b.Before(next)
			}
		}
		if err := m.perform(b, n); err != nil {
			return err
		}
	}
	return nil
}

func (m bindings) perform(b *mlir.Builder, n *node) error {
	switch n.kind {
	case "pdl.attribute", "pdl.type", "pdl.types":
		m.of[n.results[0]] = n.constant
	case "pdl.operation":
		m.of[n.results[0]] = m.create(b, n)
	case "pdl.result", "pdl.results":
		if m.of[n.results[0]] = m.resultsFor(n); m.of[n.results[0]] == nil {
			return diag.Errorf("'%s' has no result %d", m.of[n.operands[0]].(mlir.Operation).Name(), n.index)
		}
	case "pdl.range":
		if n.holdsValues {
			m.of[n.results[0]] = flatten[mlir.Value](m.known(n.operands)...)
		} else {
			m.of[n.results[0]] = flatten[mlir.Type](m.known(n.operands)...)
		}
	case "pdl.replace", "pdl.erase":
		args := m.known(n.operands)
		op := args[0].(mlir.Operation)
		if with, isOp := args[len(args)-1].(mlir.Operation); isOp && len(args) > 1 {
			args[1] = slices.Collect(with.Results())
		}
		if values := flatten[mlir.Value](args[1:]...); len(values) > 0 {
			op.ReplaceAllUsesWith(values...)
		}
		op.Erase()
	default:
		results, failure := n.call(append([]any{b}, m.known(n.operands)...))
		if failure != nil {
			return failure.(error)
		}
		for i, result := range results {
			m.of[n.results[i]] = result
		}
	}
	return nil
}

// known is all for slots that must be bound.
func (m bindings) known(slots []slot) []any {
	if m.anyFree(slots) {
		diag.Fail("the rewrite uses a type or attribute that has no value")
	}
	return m.all(slots)
}

func (m bindings) anyFree(slots []slot) bool {
	return slices.ContainsFunc(slots, func(s slot) bool { return m.of[s] == nil })
}

// create builds an op. Result types that the pattern leaves open are inferred, or else are those of the op that it replaces.
func (m bindings) create(b *mlir.Builder, n *node) mlir.Operation {
	state := mlir.OperationState{Operands: flatten[mlir.Value](m.known(n.values)...)}
	for i, attr := range m.known(n.attributes) {
		state.Attributes = append(state.Attributes, mlir.NamedAttribute{Name: n.attributeNames[i], Value: attr.(mlir.Attribute)})
	}
	switch replaced, replaces := m.replacedBy(n); {
	case len(n.types) > 0 && !m.anyFree(n.types):
		state.ResultTypes = flatten[mlir.Type](m.all(n.types)...)
	case (*core.Context)(m.ctx).Infers(n.opName):
		state.InferResultTypes = true
	case replaces:
		state.ResultTypes = typesOf(slices.Collect(replaced.Results()))
	case len(n.types) > 0:
		diag.Fail("the result types of '%s' cannot be inferred", n.opName)
	}
	op := b.Create(n.opName, state)
	if m.anyFree(n.types) && !bindList(m, n.types, typesOf(slices.Collect(op.Results())), op, "resultSegmentSizes") {
		diag.Fail("'%s' has other results than the pattern says", n.opName)
	}
	return op
}

func (m bindings) replacedBy(made *node) (op mlir.Operation, ok bool) {
	for _, n := range m.rewrite {
		if n.kind == "pdl.replace" && len(n.operands) == 2 && n.operands[1] == made.results[0] && !ok {
			op, ok = m.of[n.operands[0]].(mlir.Operation)
		}
	}
	return op, ok
}
