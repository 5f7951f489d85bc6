package verify

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This file verifies an op that has no C++, or is written in Go, against its row. Each step says in
// MLIR's words what is wrong, or returns "".

// Checker is the [core.Checker] of every generated package.
type Checker struct{}

// Verify implements [core.Checker].
func (Checker) Verify(op core.Op, info *table.OpInfo, isRoot bool) []diag.Diagnostic {
	fault := verify(mlir.Operation(op), info)
	if fault == "" && !isRoot {
		fault = openEnd(mlir.Operation(op))
	}
	if fault == "" {
		return nil
	}
	c, ptr := op.Get()
	return []diag.Diagnostic{c.Complaint(ptr, "%s", fault)}
}

// RefusesAttr implements [core.Checker].
func (Checker) RefusesAttr(m *table.Member, attr *core.Node) bool { return RefusesAttr(m, attr) }

// WithStandIns implements [core.Checker].
func (Checker) WithStandIns(root core.Op) (core.Op, bool) { return withStandIns(root) }

func verify(op mlir.Operation, info *table.OpInfo) string {
	if fault := Row(op, info, info.Structure); fault != "" {
		return fault
	}
	return brokenBlock(op, info)
}

// Row says how an op breaks its row, of whose Structure it tests only the given entries.
func Row(op mlir.Operation, info *table.OpInfo, structure []string) string {
	if fault := cmp.Or(
		verifyValues(op, info, "operand", core.Operands, info.Operands),
		verifyValues(op, info, "result", core.Results, info.Results),
		verifyAttrs(op, info),
		verifyRegions(op, info),
		lengthFault(core.Successors.Sizes(core.Op(op), info, nil)),
	); fault != "" {
		return fault
	}
	for _, rule := range info.Rules {
		if refusesOp(rule.Check, op, info) {
			return "failed to verify that " + rule.Summary
		}
	}
	for _, trait := range structure {
		if fault := brokenTrait(op, trait); fault != "" {
			return fault
		}
	}
	return ""
}

// lengthFault turns the error from dividing a list among its members into a complaint about the op.
func lengthFault(_ []int32, err error) string {
	if err == nil {
		return ""
	}
	if predicate, ok := strings.CutPrefix(err.Error(), "it "); ok {
		return predicate
	}
	return "is malformed: " + err.Error()
}

func verifyValues(op mlir.Operation, info *table.OpInfo, noun string, list Values, members []table.Member) string {
	if fault := lengthFault(list.Sizes(core.Op(op), info, nil)); fault != "" {
		return fault
	}
	index := 0
	for i := range members {
		m, values := &members[i], list.Group(core.Op(op), info, i)
		if m.Arity == table.VariadicOfVariadic {
			if fault := lengthFault(core.InnerSizes(core.Op(op), info, i, len(values))); fault != "" {
				return fault
			}
		}
		for _, v := range values {
			if t := core.TypeOf(v); Refuses(m.Check, t) {
				return fmt.Sprintf("%s #%d must be %s, but got '%s'", noun, index, Expectation(m), t.Excerpt())
			}
			index++
		}
	}
	return ""
}

// Expectation says in words what a member must be.
func Expectation(m *table.Member) string { return cmp.Or(m.Constraint, "of another kind") }

func verifyAttrs(op mlir.Operation, info *table.OpInfo) string {
	for i := range info.Attrs {
		switch m, attr := &info.Attrs[i], core.Attr(core.Op(op), info.Attrs[i].Name); {
		case attr == nil && m.Arity == table.Single && !m.Defaulted:
			return "requires attribute '" + m.Name + "'"
		case attr != nil && RefusesAttr(m, attr):
			return fmt.Sprintf("attribute '%s' failed to satisfy constraint: %s, but got %s", m.Name, Expectation(m), attr.Excerpt())
		}
	}
	return ""
}

func verifyRegions(op mlir.Operation, info *table.OpInfo) string {
	if fault := lengthFault(core.Regions.Sizes(core.Op(op), info, nil)); fault != "" {
		return fault
	}
	for i := range op.NumRegions() {
		// Only the last member can be variadic.
		if m := &info.Regions[min(i, len(info.Regions)-1)]; refusesRegion(m.Check, op.Region(i)) {
			name := ""
			if m.Name != "" {
				name = "('" + m.Name + "') "
			}
			return fmt.Sprintf("region #%d %sfailed to verify constraint: %s", i, name, Expectation(m))
		}
	}
	return ""
}

// RefusesAttr reports whether a member certainly cannot hold an attribute.
func RefusesAttr(m *table.Member, attr *core.Node) bool {
	if Refuses(m.Check, attr) {
		return true
	}
	storage := m.Storage
	if storage == nil || storage.Kind != table.KindEnum {
		return false
	}
	if storage.Form == 0 {
		return !format.IsCase(attr, storage)
	}
	if array, ok := attr.Wrapper().(mlir.ArrayAttr); ok {
		for element := range array.Elements() {
			if !format.IsCase(core.AttrNode(element), storage) {
				return true
			}
		}
	}
	return false
}
