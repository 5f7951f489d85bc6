package host

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/format/implied"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// InferResults returns the result types for a builder, from a trial op that has all but its results.
func (h *hosted) InferResults(info *table.OpInfo, trial core.Op) (types []*core.Node, err error) {
	m := h.opNamed(info)
	if m == nil || !m.infers() {
		return nil, errors.New("its result types must be given")
	}
	c, ptr := trial.Get()
	defer c.CloseScope(c.OpenHookScope(ptr, core.MayOnlyRead))
	var inferred []mlir.Type
	if failure := core.Attempt(func() { inferred, err = m.inferOnTrial(c.Op(ptr)) }); failure != nil {
		return nil, failure
	}
	for _, t := range inferred {
		types = append(types, core.TypeNode(t))
	}
	return types, err
}

// infer is InferResults for MLIR.
func (j job) infer() {
	types, err := j.model().inferOnTrial(j.op)
	if err != nil {
		if j.A != 0 {
			j.conclude(err)
		}
		return
	}
	words := make([]uintptr, len(types))
	for i, t := range types {
		words[i] = core.TypeNode(t).Ptr()
	}
	j.SetOut(words)
	j.answer(true)
}

// inferOnTrial first checks what a hook may take for granted.
func (m *opModel) inferOnTrial(trial core.Op) ([]mlir.Type, error) {
	if fault := verify.Inputs(op(trial), m.info); fault != "" {
		return nil, errors.New(fault)
	}
	if err := m.checkMembers(trial, table.RoleOperand); err != nil {
		return nil, err
	}
	return m.inferred(trial)
}

func (m *opModel) inferred(o core.Op) ([]mlir.Type, error) {
	if m.inferResultTypes == nil {
		return m.inferredByODS(o)
	}
	types, err := m.inferResultTypes(op(o))
	if err != nil {
		return nil, err
	}
	c, _ := o.Get()
	for i, t := range types {
		if n := core.OptionalType(t); n == nil || n.Context() != c {
			return nil, nonsense(m.inferResultTypes, "the type that is inferred for result #%d is nil, zero or of another Context", i)
		}
	}
	if m.info.ResultSegments == table.SegmentsSized {
		return types, nil
	}
	var sizes [8]int32
	if _, err := table.DivideEqually("result", m.info.Results, len(types), sizes[:0]); err != nil {
		return nil, nonsense(m.inferResultTypes, "the inferred result types do not fit: %v", err)
	}
	return types, nil
}

// inferredByODS goes round until all are known, since a result may follow a later one.
func (m *opModel) inferredByODS(o core.Op) ([]mlir.Type, error) {
	c, _ := o.Get()
	types := make([]mlir.Type, len(m.row.Inferred))
	for range types {
		for i, source := range m.row.Inferred {
			from := m.sourceType(o, source, types)
			if types[i] != nil || from == nil && source.From != 0 {
				continue
			}
			if types[i] = from; source.Expr == "" {
				continue
			}
			made, _, err := implied.Types(c, source.Expr, core.OptionalType(from), stateOf(c).Params)
			if err == nil && len(made) != 1 {
				err = fmt.Errorf("ODS gives %d types", len(made))
			}
			if err != nil {
				return nil, fmt.Errorf("cannot infer the type of %s: %w", table.Label("result", m.info.Results, i), err)
			}
			types[i] = made[0].Wrapper().(mlir.Type)
		}
	}
	if i := slices.Index(types, nil); i >= 0 {
		return nil, fmt.Errorf("cannot infer the type of %s: what it follows is absent or has no type", table.Label("result", m.info.Results, i))
	}
	return types, nil
}

func (m *opModel) sourceType(o core.Op, source table.TypeSource, results []mlir.Type) mlir.Type {
	switch source.From {
	case table.RoleOperand:
		if start, count := core.Operands.Range(o, m.info, source.Member); count > 0 {
			return op(o).Operand(start).Type()
		}
	case table.RoleResult:
		return results[source.Member]
	case table.RoleAttr:
		switch attr, _ := op(o).Attribute(m.info.Attrs[source.Member].Name); attr := attr.(type) {
		case mlir.TypeAttr:
			return attr.Value()
		case mlir.Attribute:
			return verify.TypeOf(attr)
		}
	}
	return nil
}

func (m *opModel) checkInferred(o core.Op) error {
	inferred, err := m.inferred(o)
	if err != nil {
		return err
	}
	actual := typesOf(core.Results, o)
	if m.compatibleResultTypes != nil && m.compatibleResultTypes(op{}, inferred, actual) ||
		m.compatibleResultTypes == nil && slices.EqualFunc(inferred, actual, sameType) {
		return nil
	}
	return fmt.Errorf("inferred type(s) %v are incompatible with return type(s) of operation %v", inferred, actual)
}

func sameType(a, b mlir.Type) bool { return core.TypeNode(a) == core.TypeNode(b) }
