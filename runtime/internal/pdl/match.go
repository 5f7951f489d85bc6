package pdl

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A step is a node that binding the root, and all that it uses, leaves to do.
type step struct {
	*node
	via slot // for an op, the operand among whose users it is
}

// plan orders the steps, and reports whether they bind all that is used.
func (p *program) plan() bool {
	bound, done := map[slot]bool{}, map[*node]bool{}
	var mark func(slot)
	mark = func(s slot) {
		if n := p.definer[s]; !bound[s] {
			if bound[s] = true; !n.code.IsValid() {
				done[n] = true
				for _, operand := range n.operands {
					mark(operand)
				}
			}
		}
	}
	isBound := func(s slot) bool { return bound[s] }
	isFree := func(s slot) bool { return !bound[s] }
	mark(p.root)
	for progress := true; progress; {
		progress = false
		for _, n := range p.matcher {
			next := step{node: n}
			switch i := slices.IndexFunc(n.values, isBound); {
			case done[n]:
				continue
			case i >= 0:
				next.via = n.values[i]
			case n.constant != nil:
			case n.kind != "pdl.result" && n.kind != "pdl.results" && !n.code.IsValid(), slices.ContainsFunc(n.operands, isFree):
				continue
			}
			p.steps, done[n], progress = append(p.steps, next), true, true
			for _, result := range n.results {
				mark(result)
			}
		}
	}
	needed := func(s slot) bool { return isFree(s) && slices.Contains(p.matcher, p.definer[s]) }
	return !slices.ContainsFunc(slices.Concat(p.matcher, p.rewrite), func(n *node) bool { return slices.ContainsFunc(n.operands, needed) }) &&
		!slices.ContainsFunc(p.matcher, func(n *node) bool { return n.kind == "pdl.operation" && !done[n] })
}

// bindings are what the values of a pattern stand for. One that is not bound yet is nil.
type bindings struct {
	*program
	of []any
}

// finish takes the steps, and reports whether all match.
func (m bindings) finish(steps []step) bool {
	for i, s := range steps {
		switch {
		case s.kind == "pdl.operation":
			return m.search(s, steps[i+1:])
		case s.constant != nil:
			m.of[s.results[0]] = s.constant
		case s.code.IsValid():
			results, holds := s.call(m.all(s.operands))
			if holds == s.negated || s.negated && len(results) > 0 {
				return false
			}
			for i, result := range results {
				if !m.bind(s.results[i], result) {
					return false
				}
			}
		default:
			if m.of[s.results[0]] = m.resultsFor(s.node); m.of[s.results[0]] == nil {
				return false
			}
		}
	}
	return true
}

// search tries each user of a value as the op of a step.
func (m bindings) search(s step, rest []step) bool {
	values := flatten[mlir.Value](m.of[s.via])
	if len(values) == 0 {
		return false
	}
	before := slices.Clone(m.of)
	for use := range values[0].Uses() {
		if m.bind(s.results[0], use.Op) && m.finish(rest) {
			return true
		}
		copy(m.of, before)
	}
	return false
}

// bind reports whether a slot can stand for a piece of IR, and binds all that its definition uses.
func (m bindings) bind(s slot, actual any) bool {
	if actual == nil || m.of[s] != nil {
		return actual != nil && equal(m.of[s], actual)
	}
	m.of[s] = actual
	switch n := m.definer[s]; {
	case n.constant != nil:
		return equal(n.constant, actual)
	case n.kind == "pdl.operation":
		return m.bindOp(n, actual.(mlir.Operation))
	case n.kind == "pdl.result", n.kind == "pdl.results":
		values := flatten[mlir.Value](actual)
		if len(values) == 0 {
			return false
		}
		parent, ok := values[0].DefiningOp()
		return ok && m.bind(n.operands[0], parent) && equal(actual, m.resultsFor(n))
	case len(n.operands) > 0 && !n.code.IsValid():
		return m.bind(n.operands[0], typeOf(actual))
	}
	return true
}

func (m bindings) bindOp(n *node, op mlir.Operation) bool {
	if n.opName != "" && op.Name() != n.opName {
		return false
	}
	for i, name := range n.attributeNames {
		if attr, ok := op.Attribute(name); !ok || !m.bind(n.attributes[i], attr) {
			return false
		}
	}
	return bindList(m, n.values, slices.Collect(op.Operands()), op, "operandSegmentSizes") &&
		bindList(m, n.types, typesOf(slices.Collect(op.Results())), op, "resultSegmentSizes")
}

// bindList binds the operands of op, or the types of its results.
func bindList[T any](m bindings, slots []slot, actual []T, op mlir.Operation, segments string) bool {
	first := slices.IndexFunc(slots, func(s slot) bool { return m.isRange[s] })
	if first < 0 && len(slots) != len(actual) || first > len(actual) {
		return false
	}
	if len(slots) == 1 && first == 0 {
		return m.bind(slots[0], actual)
	}
	for i, s := range slots {
		var part any
		if first < 0 || i < first {
			part = actual[i]
		} else {
			part = group(actual, i, m.isRange[s], op, segments)
		}
		if !m.bind(s, part) {
			return false
		}
	}
	return true
}

// group returns a group of operands or results, or nil. Without segment sizes, MLIR takes it to be the last.
func group[T any](all []T, index int, isRange bool, op mlir.Operation, segments string) any {
	start, end := index, len(all)
	attr, _ := op.Attribute(segments)
	if _, ok := attr.(mlir.DenseArrayAttr); ok {
		sizes := mlir.ToSlice[int32](attr)
		if index >= len(sizes) {
			return nil
		}
		end = 0
		for _, size := range sizes[:index+1] {
			start, end = end, end+int(size)
		}
	}
	switch {
	case start < 0 || start > end || end > len(all), !isRange && end-start != 1:
		return nil
	case isRange:
		return all[start:end]
	}
	return all[start]
}

// resultsFor returns what a pdl.result or pdl.results stands for, or nil if its op lacks that.
func (m bindings) resultsFor(n *node) any {
	op := m.of[n.operands[0]].(mlir.Operation)
	switch results := slices.Collect(op.Results()); {
	case n.index < 0:
		return results
	case n.kind == "pdl.results":
		return group(results, n.index, m.isRange[n.results[0]], op, "resultSegmentSizes")
	case n.index < len(results):
		return results[n.index]
	}
	return nil
}

func (m bindings) all(slots []slot) (items []any) {
	for _, s := range slots {
		items = append(items, m.of[s])
	}
	return items
}

// flatten joins items that are each a T or a []T.
func flatten[T any](items ...any) (all []T) {
	for _, item := range items {
		if list, ok := item.([]T); ok {
			all = append(all, list...)
		} else {
			all = append(all, item.(T))
		}
	}
	return all
}

func typeOf(item any) any {
	switch item := item.(type) {
	case mlir.Value:
		return item.Type()
	case []mlir.Value:
		return typesOf(item)
	}
	return mlir.TypeOf(item.(mlir.Attribute))
}

func typesOf(values []mlir.Value) (types []mlir.Type) {
	for _, v := range values {
		types = append(types, v.Type())
	}
	return types
}

func equal(a, b any) bool {
	switch a := a.(type) {
	case []mlir.Value:
		b, ok := b.([]mlir.Value)
		return ok && slices.Equal(a, b)
	case []mlir.Type:
		b, ok := b.([]mlir.Type)
		return ok && slices.Equal(a, b)
	case mlir.Attribute:
		b, ok := b.(mlir.Attribute)
		return ok && core.AttrNode(a) == core.AttrNode(b)
	}
	return a == b
}
