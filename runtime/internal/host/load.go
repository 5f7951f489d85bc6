package host

import (
	"fmt"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// This file describes a dialect to the context that has just loaded it.

func (h *hosted) load(s *state, dialect native.Dialect) error {
	c := s.ctx
	for i := range h.resolve().nodes {
		h.nodes[i].register(c, dialect)
	}
	addresses := make([]uintptr, len(h.ops))
	for i := range h.ops {
		// The other ops stay usable.
		if err := core.Attempt(func() { addresses[i] = h.ops[i].register(c, dialect, i) }); err != nil {
			return diag.Wrapped("cannot register '"+h.ops[i].info.Name+"'", err)
		}
	}
	models.SetDialectJobs(c.Native(), dialect, h.jobs())
	for i, group := range h.patterns {
		models.AddDialectPattern(c.Native(), dialect, c.Identifier(group.OpName), group.benefit, i)
	}
	for _, name := range h.dependencies {
		c.Native().ContextGetOrLoadDialect(name)
	}
	// A default may be of any dialect, so these come last.
	for i := range h.ops {
		if err := core.Attempt(func() { h.ops[i].setInitial(c, addresses[i]) }); err != nil {
			s.noteBroken(&h.ops[i], diag.Wrapped("has a default that cannot be made", err))
		}
	}
	return h.fault
}

func (h *hosted) jobs() (jobs uint64) {
	for kind, wanted := range map[models.Kind]bool{
		models.Constant:           h.materializeConstant != nil,
		models.CastForCall:        h.castForCall != nil,
		models.VerifyOpAttr:       h.verifyOperationAttribute != nil,
		models.VerifyArgumentAttr: h.verifyArgumentAttribute != nil,
		models.VerifyResultAttr:   h.verifyResultAttribute != nil,
	} {
		if wanted {
			jobs |= kind.Bit()
		}
	}
	return jobs
}

// segments returns the attributes that follow an op's other slots, with the members that each divides.
func segments(info *table.OpInfo) (names []string, lengths []int) {
	if info.OperandSegments == table.SegmentsSized {
		names, lengths = append(names, table.OperandSizesName), append(lengths, len(info.Operands))
	}
	if info.ResultSegments == table.SegmentsSized {
		names, lengths = append(names, table.ResultSizesName), append(lengths, len(info.Results))
	}
	return names, lengths
}

var effectKinds = map[string]int{"Allocate": models.Allocate, "Free": models.Free, "Read": models.Read, "Write": models.Write}

func (m *opModel) register(c *core.Context, dialect native.Dialect, index int) (model uintptr) {
	n, info, graphs := c.Native(), m.info, m.graphs()
	segmentNames, lengths := segments(info)
	first := len(info.Attrs) + len(info.Props)
	if first+len(segmentNames) > models.MostSlots {
		diag.Fail("MLIR has room for %d attributes and properties in an op", models.MostSlots)
	}
	model = models.NewOpModel(n, dialect, info.Name, index, m.jobs(), m.flags())
	for i := range info.Attrs {
		models.AddSlot(n, model, info.Attrs[i].Name, m.slotFlags(i))
	}
	for i := range info.Props {
		models.AddSlot(n, model, info.Props[i].Name, models.SlotProperty)
	}
	for i, name := range segmentNames {
		models.AddSlot(n, model, name, models.SlotSegments|models.SlotRequired)
		models.SetInitial(n, model, first+i, core.NewDenseArray(c, make([]int32, lengths[i])))
	}
	m.addMembers(c, model)
	for _, trait := range m.traits() {
		models.AddOpTrait(n, model, trait)
	}
	for _, name := range m.interfaces() {
		if !models.AddOpInterface(n, model, name, graphs, m.row.DefaultDialect) {
			diag.Fail("this program has too many different ops with %s", name)
		}
	}
	models.RegisterOp(n, model)
	return model
}

func (m *opModel) addMembers(c *core.Context, model uintptr) {
	n, info := c.Native(), m.info
	for _, operand := range info.Operands {
		sizes := slices.IndexFunc(info.Attrs, func(attr table.Member) bool { return attr.Name == operand.Sizes })
		models.AddMember(n, model, false, int(operand.Arity), sizes, 0)
	}
	for i, result := range info.Results {
		var name native.Identifier
		if i < len(m.row.ResultNames) {
			name = c.Identifier(m.row.ResultNames[i])
		}
		models.AddMember(n, model, true, int(result.Arity), -1, name)
	}
	for _, e := range m.row.Effects {
		kind, ok := effectKinds[e.Kind]
		if !ok {
			panic(fmt.Sprintf("the generated table has the unknown effect %q", e.Kind))
		}
		models.AddEffect(n, model, kind, e.Resource, e.Stage, e.Full, int(e.On), e.Member)
	}
	for _, operand := range m.row.Forwarded {
		models.AddForwarded(n, model, operand)
	}
	if call := m.row.Call; call != nil {
		models.SetCall(n, model, int(call.Callee), call.CalleeMember, call.Arguments)
	}
}

// setInitial gives the slots the values that a new op starts with. As in C++, an
// optional attribute stays absent though it has a default.
func (m *opModel) setInitial(c *core.Context, model uintptr) {
	for i := range m.info.Props {
		models.SetInitial(c.Native(), model, len(m.info.Attrs)+i, initialProperty(c, &m.info.Props[i]).Attr())
	}
	for i, attr := range m.info.Attrs {
		if attr.Arity == table.Single && attr.Storage != nil && attr.Storage.Default != "" {
			models.SetInitial(c.Native(), model, i, mustParse(c, attr.Storage.Default).Attr())
		}
	}
}

func mustParse(c *core.Context, attr string) *core.Node {
	n, err := c.ParseAttr(attr)
	if err != nil {
		diag.Panic(err)
	}
	return n
}
