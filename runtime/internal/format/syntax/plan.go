package syntax

import (
	"slices"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// An opPlan is an op's row, made ready for one context.
type opPlan struct {
	row *table.OpInfo
	*table.OpSyntax
	format  *asmformat.OpFormat // with nothing in it if hooks parse and print the op
	items   []*item
	members []member
	ofRole  [asmformat.Successor + 1][]member
	stored  []member // the attributes and properties, as the op's slots have them

	// sizeSlots has the slots of operandSegmentSizes and resultSegmentSizes, or -1.
	sizeSlots [2]int
	sizeNames [2]uintptr
	slots     int
	unit      uintptr
}

var sizeAttrNames = [2]string{table.OperandSizesName, table.ResultSizesName}

// A member is one of an op's, with what has been worked out about it.
type member struct {
	*table.Member
	table.MemberSyntax
	role        asmformat.Role
	index, nth  int  // among all members, and among those of its role
	shown       bool // the format has it, or what it follows from
	from, sizes *member

	// The rest is for attributes and properties.
	slot       int
	identifier uintptr
	byDefault  uintptr // 0 if there is none that Go knows
	param      *table.Param

	implied map[uintptr]impliedTypes // by the type that they follow from
	values  map[uintptr]any          // of an enum's attributes
	attrs   map[uint64]uintptr       // the other way round
}

func (m *member) isUnit() bool {
	return m.Storage != nil && m.Storage.Kind == table.KindUnit && m.Storage.Form == 0
}

// An item is an element of a format, with what never changes about it.
type item struct {
	*asmformat.Element
	before         string // is printed first: a space, or all of a literal
	then, orElse   []*item
	hooks          table.SyntaxHooks // of a custom directive
	deciders       []*asmformat.Element
	unread, unseen bool // a unit that its group or clause stands for
}

func (s *Syntax) opPlan(row *table.OpInfo) *opPlan {
	plan := s.ops[row]
	if plan == nil {
		plan = s.newOpPlan(row)
		s.ops[row] = plan
	}
	return plan
}

func (s *Syntax) newOpPlan(row *table.OpInfo) *opPlan {
	plan := &opPlan{row: row, OpSyntax: row.Syntax, unit: core.AttrNode(mlir.NewUnitAttr(s.context())).Ptr()}
	lists := [][]table.Member{row.Operands, row.Results, row.Attrs, row.Props, row.Regions, row.Successors}
	var names []asmformat.Member
	for role, list := range lists {
		for i := range list {
			m := member{Member: &list[i], role: asmformat.Role(role), index: len(names), nth: i}
			if m.index < len(row.Syntax.Members) {
				m.MemberSyntax = row.Syntax.Members[m.index]
			}
			plan.members, names = append(plan.members, m), append(names, asmformat.Member{Name: m.Name, Role: m.role})
		}
	}
	rest := plan.members
	for role, list := range lists {
		plan.ofRole[role], rest = rest[:len(list)], rest[len(list):]
	}
	plan.stored = plan.members[len(row.Operands)+len(row.Results):][:len(row.Attrs)+len(row.Props)]
	for i := range plan.stored {
		s.prepareStored(&plan.stored[i], i)
	}
	plan.slots = len(plan.stored)
	for i, segments := range []table.Segments{row.OperandSegments, row.ResultSegments} {
		if plan.sizeSlots[i] = -1; segments == table.SegmentsSized {
			plan.sizeSlots[i], plan.sizeNames[i] = plan.slots, uintptr(s.c.Identifier(sizeAttrNames[i]))
			plan.slots++
		}
	}
	var err error
	if plan.format, err = asmformat.ParseOp(plan.Text.Assembly, names); err != nil {
		diag.Fail("the generated format of %s is malformed: %v", row.Name, err)
	}
	for i := range plan.members {
		m := &plan.members[i]
		m.from, m.sizes = plan.member(m.From), plan.member(m.Sizes)
		if m.shown = m.shown || plan.format.Bound[i]; m.sizes != nil && plan.format.Bound[i] {
			m.sizes.shown = true
		}
	}
	plan.items = (&opCompiler{plan: plan, directives: plan.Text.Directives}).items(plan.format.Elements, nil)
	return plan
}

func (plan *opPlan) member(name string) *member {
	if i := slices.IndexFunc(plan.members, func(m member) bool { return m.Name == name }); i >= 0 && name != "" {
		return &plan.members[i]
	}
	return nil
}

func (s *Syntax) prepareStored(m *member, slot int) {
	m.slot, m.identifier = slot, uintptr(s.c.Identifier(m.Name))
	if m.role == asmformat.Property {
		m.identifier = uintptr(s.c.Identifier("$" + m.Name))
	}
	storage := m.Storage
	if storage == nil {
		return
	}
	if m.param = (&table.Param{Kind: storage.Kind, Enum: storage.Enum}); storage.Form != 0 {
		m.param = &table.Param{Kind: table.KindList, Elem: m.param, Open: "[", Close: "]"}
	}
	switch {
	case storage.Boxed:
		m.byDefault = s.parsedAttr("[]")
	case m.isUnit() && m.role == asmformat.Property:
		m.byDefault = s.parsedAttr("false")
	case storage.Default != "":
		m.byDefault = s.parsedAttr(storage.Default)
	}
}

func (s *Syntax) parsedAttr(text string) uintptr {
	n, err := s.c.ParseAttr(text)
	if err != nil {
		diag.Panic(err)
	}
	return n.Ptr()
}

// An opCompiler makes the items of a format. As in mlir-tblgen, spaces go by the
// order of the format, whichever of its optional parts are printed.
type opCompiler struct {
	plan       *opPlan
	spacer     asmformat.Spacer
	directives []table.SyntaxHooks
}

func (c *opCompiler) isUnit(e *asmformat.Element) bool {
	return e.Kind == asmformat.Variable && c.plan.members[e.Param].isUnit()
}

// items compiles the elements of a group or clause, or with a nil parent, of the format.
func (c *opCompiler) items(elements []*asmformat.Element, parent *asmformat.Element) []*item {
	items := make([]*item, len(elements))
	for i, e := range elements {
		it := &item{Element: e}
		switch items[i] = it; {
		case parent == nil || !c.isUnit(e):
		case parent.Kind == asmformat.Clause:
			it.unread, it.unseen = len(elements) == 1, len(elements) == 1
		case e == parent.Anchor:
			it.unread, it.unseen = e != asmformat.Parsed(elements)[0], i > 0
		}
		switch e.Kind {
		case asmformat.Literal, asmformat.Clause:
			it.before = c.spacer.OpLiteral(e.Text)
		case asmformat.AttrDict, asmformat.PropDict:
			c.spacer.Dictionary()
		case asmformat.Group, asmformat.OIList:
		default:
			if !it.unseen {
				it.before = c.spacer.Value()
			}
		}
		switch e.Kind {
		case asmformat.Custom:
			it.hooks, c.directives = c.directives[0], c.directives[1:]
		case asmformat.Clause:
			it.deciders = asmformat.Deciders(e)
			fallthrough
		case asmformat.Group, asmformat.OIList:
			it.then = c.items(e.Children, e)
			it.orElse = c.items(e.Else, e)
		}
	}
	return items
}

// parsed returns the items from the first that is not white space.
func parsed(items []*item) []*item {
	for len(items) > 0 && items[0].IsSpace() {
		items = items[1:]
	}
	return items
}
