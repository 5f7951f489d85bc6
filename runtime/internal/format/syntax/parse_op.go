package syntax

import (
	"slices"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// operandWords is the size of an operand that is not resolved yet.
const operandWords = 4

// A part is what has been read of a member.
type part struct {
	list   []uintptr // its operands, regions or successors, or its attribute
	types  []uintptr
	groups []int32 // the sizes of a list of lists
	at     uintptr // where its operands start
}

func (part *part) operands() int { return len(part.list) / operandWords }

// ParseOp reads the custom form of an op from an OpAsmParser into an
// OperationState. If it returns false, it has told MLIR why. Batches go to the
// trail, if there is one, and peeked says that more than their output has mattered.
func (s *Syntax) ParseOp(row *table.OpInfo, source, state, trail uintptr) (ok, peeked bool) {
	ok = s.parse(source, state, func(p *parser) {
		p.op, p.trail = s.opPlan(row), trail
		if p.op.Text.Hooks.Parse != nil {
			p.opByHook()
			return
		}
		count := len(p.op.members) + len(p.op.ofRole)
		p.parts = slices.Grow(p.parts[:0], count)[:count]
		for i := range p.parts {
			part := &p.parts[i]
			part.list, part.types, part.groups, part.at = part.list[:0], part.types[:0], part.groups[:0], 0
		}
		p.items(p.op.items, false)
		p.checkDictionary()
		p.finish()
		peeked = p.peeked
	})
	return ok, peeked
}

// whole returns the part for a directive such as "operands".
func (p *parser) whole(role asmformat.Role) *part { return &p.parts[len(p.op.members)+int(role)] }

// typesOf returns where the types of a type directive's argument go, and how many it takes.
func (p *parser) typesOf(arg *asmformat.Element) (*[]uintptr, table.Arity) {
	switch arg.Kind {
	case asmformat.Operands:
		return &p.whole(asmformat.Operand).types, table.Variadic
	case asmformat.Results:
		return &p.whole(asmformat.Result).types, table.Variadic
	}
	return &p.parts[arg.Param].types, p.op.members[arg.Param].Arity
}

// items reads elements. Within a group, even an optional attribute must be there.
func (p *parser) items(items []*item, inGroup bool) {
	for _, it := range items {
		switch it.Kind {
		case asmformat.Literal:
			if !it.IsSpace() {
				p.expect(it.Text)
			}
		case asmformat.Variable:
			p.variable(it, !inGroup && p.op.members[it.Param].Arity == table.Optional)
		case asmformat.Type:
			p.types(it)
		case asmformat.FunctionalType:
			p.functionalType(it)
		case asmformat.AttrDict:
			p.attrDict(it.Text != "")
		case asmformat.PropDict:
			p.propDict()
		case asmformat.Operands:
			p.operands(p.whole(asmformat.Operand), table.Variadic)
		case asmformat.Regions:
			p.regionList(p.whole(asmformat.Region))
		case asmformat.Successors:
			p.successorList(p.whole(asmformat.Successor))
		case asmformat.Custom:
			p.directive(it, false)
		case asmformat.OIList:
			p.oilist(it)
		case asmformat.Group:
			if then := parsed(it.then); p.guard(then[0]) {
				p.items(then[1:], true)
			} else {
				p.items(it.orElse, true)
			}
		}
	}
}

// guard reads the first element of a group, if it is there.
func (p *parser) guard(it *item) bool {
	switch it.Kind {
	case asmformat.Literal:
		return p.accept(it.Text)
	case asmformat.Custom:
		return p.directive(it, true)
	}
	m, part := &p.op.members[it.Param], &p.parts[it.Param]
	switch {
	case m.role == asmformat.Region && m.Arity == table.Single:
		region, hasBlock := p.region(true, nil)
		if region != 0 {
			part.list = append(part.list, region)
		}
		if hasBlock {
			p.complete(region)
		}
		return hasBlock
	case m.role == asmformat.Property:
		p.property(m, part, true)
	default:
		p.variable(it, true)
		p.flush()
	}
	return len(part.list) > 0
}

func (p *parser) oilist(list *item) {
	seen := make([]bool, len(list.then))
	for {
		// One look at the text saves asking for each keyword in turn.
		next := p.peek()
		i := slices.IndexFunc(list.then, func(clause *item) bool { return clause.Text == next })
		if i < 0 || !p.accept(next) {
			return
		}
		if seen[i] {
			p.fail(0, "`%s` clause can appear at most once in the expansion of the oilist directive", next)
		}
		seen[i] = true
		p.items(list.then[i].then, false)
	}
}

// variable reads a member. optional says whether an attribute may be absent.
func (p *parser) variable(it *item, optional bool) {
	m, part := &p.op.members[it.Param], &p.parts[it.Param]
	switch {
	case it.unread:
		part.list = append(part.list, p.op.unit)
	case m.role == asmformat.Operand:
		p.operands(part, m.Arity)
	case m.role == asmformat.Attribute:
		if attr := p.attribute(m, optional, it.Qualified); attr != 0 {
			part.list = append(part.list, attr)
		}
	case m.role == asmformat.Property:
		p.property(m, part, false)
	case m.role == asmformat.Region && m.Arity == table.Single:
		region, _ := p.region(false, nil)
		part.list = append(part.list, p.complete(region))
	case m.role == asmformat.Region:
		p.regionList(part)
	case m.Arity == table.Single:
		p.add(asm.ParseSuccessor)
		p.later(&part.list, nil)
	default:
		p.successorList(part)
	}
}

func (p *parser) operands(part *part, arity table.Arity) {
	switch arity {
	case table.Single, table.Optional:
		p.step(asm.ParseOperand, arity == table.Optional)
		p.later(&part.list, &part.at)
	case table.Variadic:
		p.add(asm.ParseOperands)
		p.later(&part.list, &part.at)
	default:
		part.at = p.position()
		for more := true; more && p.accept("("); {
			before := part.operands()
			p.add(asm.ParseOperands)
			p.later(&part.list, nil)
			p.expect(")")
			more = p.accept(",")
			part.groups = append(part.groups, int32(part.operands()-before))
		}
	}
}

func (p *parser) types(it *item) {
	switch into, arity := p.typesOf(it.Args[0]); arity {
	case table.Single:
		if v := &p.op.members[it.Args[0].Param].Value; v.Class != "" {
			*into = append(*into, p.typeOfClass(v))
		} else {
			p.queueType(v)
			p.later(into, nil)
		}
	case table.Optional:
		p.step(asm.ParseType, true)
		p.later(into, nil)
	case table.Variadic:
		p.add(asm.ParseTypes)
		p.later(into, nil)
	default:
		for more := true; more && p.accept("("); more = p.accept(",") {
			if !p.accept(")") {
				p.add(asm.ParseTypes)
				p.later(into, nil)
				p.expect(")")
			}
		}
	}
}

func (p *parser) functionalType(it *item) {
	p.add(asm.ParseType)
	lists := p.signature(p.word())
	for i, arg := range it.Args {
		into, _ := p.typesOf(arg)
		*into = append(*into, lists[i]...)
	}
}

// signature returns the inputs and results of the type just read, which must be a function's.
func (p *parser) signature(address uintptr) [2][]uintptr {
	lists, ok := p.signatures[address]
	if ok {
		return lists
	}
	function, ok := p.typ(address).Wrapper().(mlir.FunctionType)
	if !ok {
		p.fail(p.last.At, "invalid kind of type specified: expected builtin.function, but found '%s'", p.typ(address).Excerpt())
	}
	for t := range function.Inputs() {
		lists[0] = append(lists[0], core.TypeNode(t).Ptr())
	}
	for t := range function.Results() {
		lists[1] = append(lists[1], core.TypeNode(t).Ptr())
	}
	p.signatures[address] = lists
	return lists
}

func (p *parser) attrDict(withKeyword bool) {
	if step := p.add(asm.ParseAttrDict); withKeyword {
		step.Arg = asm.Keyword
	}
	p.later(&p.dictionary.list, &p.dictionary.at)
}

// checkDictionary refuses an inherent attribute in attr-dict where it stands, as C++ does.
func (p *parser) checkDictionary() {
	p.flush()
	for entry := range slices.Chunk(p.dictionary.list, 2) {
		for i := range p.op.ofRole[asmformat.Attribute] {
			if m := &p.op.stored[i]; m.identifier == entry[0] && !p.fits(m, p.attr(entry[1])) {
				p.fail(p.dictionary.at, "'%s' op attribute '%s' failed to satisfy constraint: %s", p.op.row.Name, m.Name, m.Constraint)
			}
		}
	}
	p.dictionary.list = p.dictionary.list[:0]
}

// region returns 0 if an optional one is not there. The arguments are as the step takes them.
func (p *parser) region(optional bool, arguments []uintptr) (region uintptr, hasBlock bool) {
	p.step(asm.ParseRegion, optional).Words = p.list(arguments...)
	out, found := p.answer()
	if !found {
		return 0, false
	}
	return p.own(out[0]), out[1] != 0
}

// own has a region freed unless it goes into the op.
func (p *parser) own(region uintptr) uintptr {
	if p.regions == nil {
		p.regions = map[uintptr]bool{}
	}
	p.regions[region] = true
	return region
}

// complete gives a region the block and the terminator that its text may leave out.
func (p *parser) complete(region uintptr) uintptr {
	if p.op.SingleBlock || p.op.Terminator != "" {
		step := p.add(asm.ParseEnsureBlock)
		step.A, step.Text = region, p.text(p.op.Terminator)
	}
	return region
}

func (p *parser) regionList(part *part) {
	for region, _ := p.region(true, nil); region != 0; region, _ = p.region(false, nil) {
		if part.list = append(part.list, p.complete(region)); !p.accept(",") {
			break
		}
	}
}

func (p *parser) successorList(part *part) {
	for p.step(asm.ParseSuccessor, true); ; p.add(asm.ParseSuccessor) {
		block := p.word()
		if block == 0 {
			return
		}
		if part.list = append(part.list, block); !p.accept(",") {
			return
		}
	}
}
