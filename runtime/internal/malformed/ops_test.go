package malformed

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The verifier of this op reads past the end of a short mmaShape, and then
// allocates gigabytes for the integers that it finds there.
const unguardable = "nvgpu.mma.sync"

// TestEveryOp builds each op from random parts, with and without inference, and
// verifies and prints it. It changes the part that MLIR complains of, so that it
// gets past the ODS checks to the hand-written C++ behind them.
func TestEveryOp(t *testing.T) {
	p := newPools()
	var rows []*table.OpInfo
	for d := range table.Dialects() {
		for i := range d.Ops {
			rows = append(rows, &d.Ops[i])
		}
	}
	slices.SortFunc(rows, func(a, b *table.OpInfo) int { return strings.Compare(a.Name, b.Name) })
	var names []string
	for _, row := range rows {
		names = append(names, row.Name)
	}
	outcomes := sweep(t, names, func(i int, note func(outcome)) {
		if names[i] == unguardable {
			return
		}
		p.seed(i)
		d := newDraft(p, rows[i])
		for range effort(12, 400) {
			d.change(d.try(note))
		}
	})
	expectOutcomes(t, outcomes, map[outcome]int{"found invalid": len(rows) / 2, "verified": 100, "inferred": 20, "refused": 500, "verifier abandoned": 1})
}

// A draft is a plan for one op.
type draft struct {
	*pools
	row      *table.OpInfo
	infers   bool
	parent   string // an op to build it in, which is itself left invalid
	operands [][]mlir.Type
	results  [][]mlir.Type
	attrs    []mlir.Attribute // nil where absent
	regions  [][]plannedBlock
}

type plannedBlock struct {
	arguments  []mlir.Type
	terminator string
}

func newDraft(p *pools, row *table.OpInfo) *draft {
	d := &draft{pools: p, row: row, infers: len(row.Regions) == 0 && (*core.Context)(p.ctx).Infers(row.Name)}
	for _, m := range row.Operands {
		d.operands = append(d.operands, d.group(m))
	}
	for _, m := range row.Results {
		d.results = append(d.results, d.group(m))
	}
	d.attrs = make([]mlir.Attribute, len(row.Attrs))
	for i, m := range row.Attrs {
		if m.Arity == table.Single && !m.Defaulted {
			d.attrs[i] = d.attrFor(&m)
		}
	}
	for range row.Regions {
		d.regions = append(d.regions, d.region())
	}
	return d
}

func (d *draft) group(m table.Member) []mlir.Type {
	types := d.someTypes([]int{table.Single: 1, table.Optional: d.IntN(2), table.Variadic: d.IntN(3), table.VariadicOfVariadic: d.IntN(2)}[m.Arity])
	// Most ops want some of their types equal.
	if used := slices.Concat(d.operands...); len(used) > 0 && len(types) > 0 && d.IntN(3) == 0 {
		types[0] = pick(d.pools, used)
	}
	return types
}

func (d *draft) region() (blocks []plannedBlock) {
	dialect, _, _ := strings.Cut(d.row.Name, ".")
	for range pick(d.pools, []int{0, 1, 1, 1, 2}) {
		terminator := pick(d.pools, []string{"", dialect + ".yield", dialect + ".yield", dialect + ".terminator", dialect + ".return", "func.return"})
		blocks = append(blocks, plannedBlock{d.someTypes(d.IntN(3)), terminator})
	}
	return blocks
}

// try builds the op in a module of its own, and returns the complaint about it.
func (d *draft) try(note func(outcome)) (complaint string) {
	m := d.ctx.NewModule()
	defer m.Close()
	var op mlir.Operation
	if err := m.Build(func(b *mlir.Builder) { op = d.build(b, note) }); err != nil {
		if errors.Is(err, mlir.ErrCrashed) {
			note("inference abandoned")
		}
		note("refused")
		return err.Error()
	}
	complaint = examine(op, note)
	if d.IntN(8) == 0 {
		examine(m.Operation(), func(outcome) {})
		d.changeOperands(op, note)
	}
	return complaint
}

// changeOperands gives the op one more operand, which MLIR would ignore in silence if the op has no room.
func (d *draft) changeOperands(op mlir.Operation, note func(outcome)) {
	block, _ := op.Block()
	operands := append(slices.Collect(op.Operands()), block.AddArgument(d.types[0], mlir.Location{}))
	refused := mlir.Try(func() { op.SetOperands(operands...) }) != nil
	if refused == (op.NumOperands() == len(operands)) {
		panic("SetOperands must either work or say that it cannot")
	}
	examine(op, note)
}

func (d *draft) build(b *mlir.Builder, note func(outcome)) mlir.Operation {
	signature := mlir.NewTypeAttr(mlir.NewFunctionType(d.ctx, slices.Concat(d.operands...), nil))
	holder := b.Create("func.func", mlir.OperationState{NumRegions: 1, Attributes: []mlir.NamedAttribute{
		{Name: "sym_name", Value: mlir.NewStringAttr(d.ctx, "a")}, {Name: "function_type", Value: signature}}})
	block := holder.Region(0).AddBlock(slices.Concat(d.operands...)...)
	state := mlir.OperationState{Operands: slices.Collect(block.Arguments()), NumRegions: len(d.regions), Attributes: d.namedAttrs()}
	b = b.In(block)
	if d.parent != "" {
		block = b.Create(d.parent, mlir.OperationState{NumRegions: 1}).Region(0).AddBlock()
	}
	for range d.row.Successors {
		state.Successors = append(state.Successors, block.Region().AddBlock(d.someTypes(d.IntN(2))...))
	}
	if state.InferResultTypes = d.infers && d.IntN(2) == 0; !state.InferResultTypes {
		state.ResultTypes = slices.Concat(d.results...)
	}
	op := b.In(block).Create(d.row.Name, state)
	if state.InferResultTypes {
		note("inferred")
	}
	if d.parent != "" || !slices.Contains(d.row.Traits, "IsTerminator") {
		b.Create("func.return", mlir.OperationState{})
	}
	for i, blocks := range d.regions {
		for _, plan := range blocks {
			inner := op.Region(i).AddBlock(plan.arguments...)
			if d.ctx.IsRegistered(plan.terminator) {
				b.In(inner).Create(plan.terminator, mlir.OperationState{Operands: slices.Collect(inner.Arguments())[:d.IntN(1+len(plan.arguments))]})
			}
		}
	}
	return op
}

func (d *draft) namedAttrs() (named []mlir.NamedAttribute) {
	for i, attr := range d.attrs {
		if attr != nil {
			named = append(named, mlir.NamedAttribute{Name: d.row.Attrs[i].Name, Value: attr})
		}
	}
	addSizes := func(name string, segments table.Segments, groups [][]mlir.Type) {
		if segments == table.SegmentsSized {
			var sizes []int32
			for _, group := range groups {
				sizes = append(sizes, int32(len(group)))
			}
			named = append(named, mlir.NamedAttribute{Name: name, Value: mlir.NewDenseArrayAttr(d.ctx, sizes)})
		}
	}
	addSizes("operandSegmentSizes", d.row.OperandSegments, d.operands)
	addSizes("resultSegmentSizes", d.row.ResultSegments, d.results)
	return named
}

var namedPart = regexp.MustCompile(`(operand|result|region) #(\d+) |(attribute) '(\w+)'|(expects parent op) (?:to be one of )?'([\w.]+)`)

// change replaces the part that a complaint names, or else any part.
func (d *draft) change(complaint string) {
	m := namedPart.FindStringSubmatch(complaint)
	if m == nil || d.IntN(16) == 0 {
		d.changeAny()
		return
	}
	index, _ := strconv.Atoi(m[2])
	switch m[1] + m[3] + m[5] {
	case "operand":
		d.changeGroup(d.operands, d.row.Operands, groupOf(d.operands, index))
	case "result":
		d.changeGroup(d.results, d.row.Results, groupOf(d.results, index))
	case "region":
		d.changeRegion(index)
	case "attribute":
		d.changeAttr(slices.IndexFunc(d.row.Attrs, func(member table.Member) bool { return member.Name == m[4] }))
	default:
		d.parent = m[6]
	}
}

func (d *draft) changeAny() {
	index := d.IntN(max(1, len(d.operands)+len(d.results)+len(d.attrs)+len(d.regions)))
	d.changeGroup(d.operands, d.row.Operands, index)
	index -= len(d.operands)
	d.changeGroup(d.results, d.row.Results, index)
	index -= len(d.results)
	d.changeAttr(index)
	d.changeRegion(index - len(d.attrs))
}

func groupOf(groups [][]mlir.Type, flat int) int {
	return slices.IndexFunc(groups, func(group []mlir.Type) bool {
		flat -= len(group)
		return flat < 0
	})
}

func (d *draft) changeGroup(groups [][]mlir.Type, members []table.Member, i int) {
	if 0 <= i && i < len(groups) {
		groups[i] = d.group(members[i])
	}
}

func (d *draft) changeAttr(i int) {
	if 0 <= i && i < len(d.attrs) {
		m := &d.row.Attrs[i]
		if d.attrs[i] = d.attrFor(m); (m.Arity != table.Single || m.Defaulted) && d.IntN(8) == 0 {
			d.attrs[i] = nil
		}
	}
}

func (d *draft) changeRegion(i int) {
	if 0 <= i && i < len(d.regions) {
		d.regions[i] = d.region()
	}
}
