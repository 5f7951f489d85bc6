package host

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/host/lent"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// verify does one of the steps of MLIR's verifier.
func (j job) verify() error {
	switch j.Kind {
	case models.Verify:
		return j.model().verifyByHooks(op(j.op))
	case models.Check:
		return j.check()
	case models.VerifyRegions:
		m := j.model()
		if m.inferResultTypes != nil {
			if err := m.checkInferred(j.op); err != nil {
				return err
			}
		}
		if m.verifyRegions == nil {
			return nil
		}
		return m.verifyRegions(op(j.op))
	case models.VerifySymbols:
		c, tables, from := j.ctx, j.A, j.Op
		return j.model().verifySymbolUses(op(j.op), dialect.Symbols(lent.NewSymbols(j.op, func(name *core.Node) core.Op {
			return c.Op(models.NearestSymbol(c.Native(), tables, from, name.Attr()))
		})))
	}
	attr := mlir.NamedAttribute{
		Name:  j.ctx.Native().IdentifierStr(native.Identifier(j.List()[0])),
		Value: attribute(j.ctx, native.Attr(j.List()[1])),
	}
	switch j.Kind {
	case models.VerifyArgumentAttr:
		return j.host.verifyArgumentAttribute(op(j.op), int(j.A), attr)
	case models.VerifyResultAttr:
		return j.host.verifyResultAttribute(op(j.op), int(j.A), attr)
	}
	return j.host.verifyOperationAttribute(op(j.op), attr)
}

func attribute(c *core.Context, attr native.Attr) mlir.Attribute {
	return c.Attr(attr).Wrapper().(mlir.Attribute)
}

func (m *opModel) verifyByHooks(o op) error {
	for _, check := range m.checks {
		if err := check(o); err != nil {
			return err
		}
	}
	if m.verify == nil {
		return nil
	}
	return m.verify(o)
}

// check tests what ODS says of an op. MLIR takes its yes for all ops with the
// same key, so it must look at nothing that keys.hpp leaves out.
func (j job) check() error {
	m := j.model()
	if err := errors.Join(j.host.fault, j.broken[m]); err != nil {
		return err
	}
	if fault := verify.Row(op(j.op), m.info, m.structureFor(op(j.op))); fault != "" {
		return errors.New(fault)
	}
	if err := m.checkMembers(j.op, table.RoleResult); err != nil {
		return err
	}
	if m.areCastCompatible != nil {
		inputs, outputs := typesOf(core.Operands, j.op), typesOf(core.Results, j.op)
		if !m.areCastCompatible(op{}, inputs, outputs) {
			return fmt.Errorf("operand types %v and result types %v are cast incompatible", inputs, outputs)
		}
	}
	if m.row.Inferred != nil && m.inferResultTypes == nil {
		return m.checkInferred(j.op)
	}
	return nil
}

// structureFor leaves a block that has no terminator to MLIR, which then points at its last op.
func (m *opModel) structureFor(o op) []string {
	for region := range o.Regions() {
		if region.NumBlocks() != 1 || m.has("NoTerminator") {
			continue
		}
		last := core.LastOp(core.Block(region.Block(0)))
		if _, ok := region.Block(0).Terminator(); !ok && !last.IsZero() && core.NameOf(last).Registered {
			return slices.DeleteFunc(slices.Clone(m.structure), func(entry string) bool { return strings.HasPrefix(entry, "SingleBlockImplicit") })
		}
	}
	return m.structure
}

// checkMembers checks the properties, and calls the hooks for constraints: on
// operands and attributes, and on those of one more role.
func (m *opModel) checkMembers(o core.Op, also table.Role) error {
	for i := range m.info.Props {
		p := &m.info.Props[i]
		if value := core.Property(o, p.Name); value == nil || convertProperty(p, value) != value || !holdsCases(p, value) {
			return fmt.Errorf("property '%s' failed to satisfy constraint: %s", p.Name, p.Constraint)
		}
	}
	for _, check := range m.row.Checks {
		switch check.Of {
		case table.RoleAttr:
			member := &m.info.Attrs[check.Member]
			if attr, ok := op(o).Attribute(member.Name); ok && !hookAs[func(mlir.Attribute) bool](check.Func)(attr) {
				return fmt.Errorf("attribute '%s' failed to satisfy constraint: %s", member.Name, member.Constraint)
			}
		case table.RoleOperand, also:
			if err := m.checkValues(o, check); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *opModel) checkValues(o core.Op, check table.Check) error {
	list, members, noun := core.Operands, m.info.Operands, "operand"
	if check.Of == table.RoleResult {
		list, members, noun = core.Results, m.info.Results, "result"
	}
	start, count := list.Range(o, m.info, check.Member)
	for i := start; i < start+count; i++ {
		if t := mlir.Value(list.At(o, i)).Type(); !hookAs[func(mlir.Type) bool](check.Func)(t) {
			return fmt.Errorf("%s #%d must be %s, but got '%v'", noun, i, members[check.Member].Constraint, t)
		}
	}
	return nil
}

func typesOf(list core.List[native.Op, native.Value], o core.Op) []mlir.Type {
	types := make([]mlir.Type, list.Len(o))
	for i := range types {
		types[i] = mlir.Value(list.At(o, i)).Type()
	}
	return types
}
