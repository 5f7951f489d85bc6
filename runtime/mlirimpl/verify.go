package mlirimpl

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/constraint"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This file verifies an op that has no C++ against its row. Each step says in
// MLIR's words what is wrong, or returns "".

func init() {
	core.Hooks.VerifyUnlinked = func(op core.Op, info *Op, isRoot bool) []core.Diagnostic {
		fault := verify(mlir.Operation(op), info)
		if fault == "" && !isRoot {
			fault = constraint.OpenEnd(mlir.Operation(op))
		}
		if fault == "" {
			return nil
		}
		c, ptr := op.Get()
		return []core.Diagnostic{c.Complaint(ptr, "%s", fault)}
	}
	core.Hooks.RefusesAttr, core.Hooks.WithStandIns = refusesAttr, withStandIns
}

func verify(op mlir.Operation, info *Op) string {
	if fault := cmp.Or(
		verifyValues(op, info, "operand", core.Operands, info.Operands),
		verifyValues(op, info, "result", core.Results, info.Results),
		verifyAttrs(op, info),
		verifyRegions(op, info),
		misfit(core.Successors.Sizes(core.Op(op), info, nil)),
	); fault != "" {
		return fault
	}
	for _, rule := range info.Rules {
		if constraint.RefusesOp(rule.Check, op, info) {
			return "failed to verify that " + rule.Summary
		}
	}
	for _, trait := range info.Structure {
		if fault := constraint.BrokenTrait(op, trait); fault != "" {
			return fault
		}
	}
	return constraint.BrokenBlock(op, info)
}

// misfit words the error of dividing a list among its members as a complaint about the op.
func misfit(_ []int32, err error) string {
	if err == nil {
		return ""
	}
	if predicate, ok := strings.CutPrefix(err.Error(), "it "); ok {
		return predicate
	}
	return "is malformed: " + err.Error()
}

func verifyValues(op mlir.Operation, info *Op, noun string, list constraint.Values, members []Member) string {
	if fault := misfit(list.Sizes(core.Op(op), info, nil)); fault != "" {
		return fault
	}
	index := 0
	for i := range members {
		m, values := &members[i], list.Group(core.Op(op), info, i)
		if m.Arity == VariadicOfVariadic {
			if fault := misfit(core.InnerSizes(core.Op(op), info, i, len(values))); fault != "" {
				return fault
			}
		}
		for _, v := range values {
			if t := core.TypeOf(v); constraint.Refuses(m.Check, t) {
				return fmt.Sprintf("%s #%d must be %s, but got '%s'", noun, index, expectation(m), t.Excerpt())
			}
			index++
		}
	}
	return ""
}

func expectation(m *Member) string { return cmp.Or(m.Constraint, "of another kind") }

func verifyAttrs(op mlir.Operation, info *Op) string {
	for i := range info.Attrs {
		switch m, attr := &info.Attrs[i], core.Attr(core.Op(op), info.Attrs[i].Name); {
		case attr == nil && m.Arity == core.Single && !m.Defaulted:
			return "requires attribute '" + m.Name + "'"
		case attr != nil && refusesAttr(m, attr):
			return fmt.Sprintf("attribute '%s' failed to satisfy constraint: %s, but got %s", m.Name, expectation(m), attr.Excerpt())
		}
	}
	return ""
}

func verifyRegions(op mlir.Operation, info *Op) string {
	if fault := misfit(core.Regions.Sizes(core.Op(op), info, nil)); fault != "" {
		return fault
	}
	for i := range op.NumRegions() {
		// Only the last member can be variadic.
		if m := &info.Regions[min(i, len(info.Regions)-1)]; constraint.RefusesRegion(m.Check, op.Region(i)) {
			name := ""
			if m.Name != "" {
				name = "('" + m.Name + "') "
			}
			return fmt.Sprintf("region #%d %sfailed to verify constraint: %s", i, name, expectation(m))
		}
	}
	return ""
}

// refusesAttr reports whether a member certainly cannot hold an attribute.
func refusesAttr(m *Member, attr *core.Node) bool {
	if constraint.Refuses(m.Check, attr) {
		return true
	}
	storage := m.Storage
	if storage == nil || storage.Kind != KindEnum {
		return false
	}
	if storage.Form == 0 {
		return !isCase(attr, storage)
	}
	if array, ok := attr.Wrapper().(mlir.ArrayAttr); ok {
		for element := range array.Elements() {
			if !isCase(core.AttrNode(element), storage) {
				return true
			}
		}
	}
	return false
}

func isCase(attr *core.Node, storage *Storage) bool {
	value, ok := recallInt(attr, storage)
	if !ok && storage.Dialect != "" {
		value, ok = enumIn(attr, storage)
	} else if number, isNumber := attr.Wrapper().(mlir.IntegerAttr); !ok && isNumber {
		if ok = core.TypeNode(number.Type()) == tableType(attr.Context(), storage.Type); ok {
			value = number.Uint64()
		}
	}
	if ok {
		_, ok = words(storage.Enum, value)
	}
	return ok
}

// check panics if the slot cannot take an attribute that the caller made.
func (e *encoder) check(attr *core.Node) {
	if attr.PtrIn(e.to.Context()); constraint.Refuses(e.Check, attr) {
		e.fail("must be %s, but got %s", expectation(e.Member), attr.Excerpt())
	}
}
