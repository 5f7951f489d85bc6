package stress

import (
	"runtime"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// The dead ops are for passes to free.
const program = `
func.func @f(%x: i32) -> i32 {
  %dead = arith.addi %x, %x : i32
  %used = arith.muli %x, %x : i32
  cf.br ^next(%used : i32)
^next(%y: i32):
  %also = arith.addi %y, %x : i32
  return %y : i32
}`

var actions = slices.Concat(
	slices.Repeat([]func(*machine){(*machine).use, (*machine).create}, 4),
	slices.Repeat([]func(*machine){(*machine).eraseOp, (*machine).moveOp, (*machine).parse, (*machine).transform}, 2),
	[]func(*machine){
		(*machine).addBlock, (*machine).moveBlock, (*machine).eraseBlock, (*machine).addArgument, (*machine).eraseArgument,
		(*machine).setOperand, (*machine).replaceUses, (*machine).detach, (*machine).clone, (*machine).walkAndErase,
		(*machine).invalidate, (*machine).closeModule, (*machine).examine, (*machine).rarely,
	},
)

// rarely has the costly actions.
func (m *machine) rarely() {
	switch m.below(12) {
	case 0, 1:
		m.newContext()
	case 2:
		m.call("close context", true, m.focus.real.Close)
		m.focus.closed = true
	case 3:
		m.contexts = slices.DeleteFunc(m.contexts, func(c *context) bool { return c == m.focus }) // for the collector
	case 4, 5:
		runtime.GC()
	default:
		m.compare()
	}
}

func (m *machine) newContext() {
	m.focus = &context{real: mlir.NewContext()}
	m.focus.real.AllowUnregisteredDialects(true)
	m.contexts = append(m.contexts, m.focus)
	m.parse()
}

func (m *machine) parse() { m.parseModule() }

func (m *machine) parseModule() (root *ref) {
	c := m.focus
	m.call("parse", !c.closed, func() {
		module, err := c.real.ParseModule(program)
		check(err)
		root = c.add(opKind, nil, module.Operation()).latest
		root.module = module
		root.learn()
	})
	return root
}

// check turns a returned error into a refusal.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (m *machine) use() {
	r := m.pick(kind(m.below(int(numKinds))))
	m.call("use", r.live(), func() {
		if r.handle.Context() != r.context.real || !r.agrees() {
			m.t.Fatalf("a %T does not hold what the model says", r.handle)
		}
	})
}

func (m *machine) examine() {
	r := m.pick(opKind)
	m.call("verify and print", r.live(), func() {
		if valid := r.op().Verify() == nil; r.op().String() == "" {
			m.t.Fatalf("an op (valid=%v) printed as nothing", valid)
		}
	})
}

func (m *machine) create() {
	block := m.pick(blockKind)
	var used []*ref
	state := mlir.OperationState{NumRegions: m.below(2)}
	for range m.below(3) {
		used = append(used, m.pick(valueKind))
		state.Operands = append(state.Operands, used[len(used)-1].value())
	}
	if m.oneIn(8) {
		used = append(used, m.pick(blockKind))
		state.Successors = []mlir.Block{used[len(used)-1].block()}
	}
	numResults := m.below(3)
	m.call("create", usable(append(used, block)...), func() {
		b := mlir.NewBuilder(block.block())
		state.ResultTypes = slices.Repeat([]mlir.Type{b.Context().I32()}, numResults)
		n := block.context.add(opKind, block.node, b.Create("test.op", state))
		n.learnTree()
		for _, r := range used {
			n.uses = append(n.uses, r.node)
		}
	})
}

func (m *machine) addBlock() {
	r := m.pick(regionKind)
	m.call("add block", r.live(), func() { r.context.add(blockKind, r.node, r.region().AddBlock()) })
}

func (m *machine) addArgument() {
	r := m.pick(blockKind)
	m.call("add argument", r.live() && r.context == m.focus, func() {
		r.context.add(valueKind, r.node, r.block().AddArgument(m.focus.real.I32(), mlir.Location{}))
	})
}

func (m *machine) eraseArgument() {
	r := m.pick(blockKind)
	i := m.below(len(r.values) + 1)
	if m.call("erase argument", r.live() && i < len(r.values) && !r.values[i].usedOutside(), func() { r.block().EraseArgument(i) }) {
		r.values[i].free()
	}
}

func (m *machine) erase(name string, r *ref, erase func()) {
	if m.call(name, r.live() && !r.usedOutside(), erase) {
		r.free()
	}
}

func (m *machine) eraseOp() {
	r := m.pick(opKind)
	m.erase("erase op", r, r.op().Erase)
}

func (m *machine) eraseBlock() {
	r := m.pick(blockKind)
	m.erase("erase block", r, r.block().Erase)
}

func (m *machine) pickModule() *ref {
	return choose(m, slices.DeleteFunc(slices.Clone(m.focus.kept[opKind]), func(r *ref) bool { return r.module == nil }))
}

func (m *machine) closeModule() {
	if r := m.pickModule(); r.live() {
		m.erase("close module", r, r.module.Close)
	} else {
		m.call("close again", true, r.module.Close)
	}
}

func (m *machine) moveOp() {
	r, to := m.pick(opKind), m.pick(opKind)
	allowed := usable(r, to) && to.parent != nil && !to.parent.isIn(r.node)
	if m.call("move op", allowed, func() { r.op().MoveBefore(to.op()) }) {
		r.place(to.parent, to.node)
	}
}

func (m *machine) moveBlock() {
	r, to := m.pick(blockKind), m.pick(regionKind)
	if m.call("move block", usable(r, to) && !to.isIn(r.node), func() { r.block().MoveToEnd(to.region()) }) {
		r.place(to.node, nil)
	}
}

func (m *machine) detach() {
	if r := m.pick(opKind); m.call("detach", r.live(), r.op().Detach) {
		r.detach()
	}
}

func (m *machine) clone() {
	const largest = 40 // or the IR would double and double
	if r := m.pick(opKind); len(r.subtree()) <= largest {
		m.call("clone", r.live(), func() { r.context.add(opKind, nil, r.op().Clone()).learn() })
	}
}

func (m *machine) setOperand() {
	r, v := m.pick(opKind), m.pick(valueKind)
	i := m.below(r.numOperands() + 1)
	if m.call("set operand", usable(r, v) && i < r.numOperands(), func() { r.op().SetOperand(i, v.value()) }) {
		r.uses[i] = v.node
	}
}

func (m *machine) replaceUses() {
	from, to := m.pick(valueKind), m.pick(valueKind)
	if m.call("replace uses", usable(from, to), func() { from.value().ReplaceAllUsesWith(to.value()) }) {
		for _, user := range from.context.nodes {
			for i, used := range user.uses {
				if used == from.node {
					user.uses[i] = to.node
				}
			}
		}
	}
}

func (n *node) preorder() (ops []*node) {
	if n.kind == opKind {
		ops = append(ops, n)
	}
	for _, part := range n.parts {
		ops = append(ops, part.preorder()...)
	}
	return ops
}

// walkAndErase erases ops of a walk, visited or not, from inside it.
func (m *machine) walkAndErase() {
	root := m.pick(opKind)
	all := root.preorder()
	rest := slices.Clone(all)
	m.call("walk", root.live(), func() {
		for op := range root.op().Preorder() {
			if len(rest) == 0 || rest[0].latest.op() != op {
				m.t.Fatalf("the walk yields a '%s' out of turn", op.Name())
			}
			if r := choose(m, all).latest; r != nil && m.oneIn(4) {
				m.erase("erase in a walk", r, r.op().Erase)
			}
			rest = slices.DeleteFunc(rest[1:], func(n *node) bool { return n.latest == nil })
		}
		if len(rest) > 0 {
			m.t.Fatalf("the walk left out %d ops", len(rest))
		}
	})
}

func (m *machine) invalidate() {
	if r := m.pick(opKind); m.call("invalidate", r.live(), r.op().Invalidate) {
		for _, region := range r.parts {
			region.renew()
		}
	}
}

// transform runs passes or patterns, whose callbacks leave handles behind.
func (m *machine) transform() {
	root := m.pickModule()
	if m.oneIn(3) && !m.focus.closed {
		root = m.parseModule()
	}
	keep := func(op mlir.Operation) {
		if !op.IsValid() {
			m.t.Fatalf("a callback got a stale op")
		}
		parts, values, _ := contents(op)
		for k, list := range [...][]handle{opKind: {op}, valueKind: values, regionKind: parts} {
			for _, h := range list {
				root.context.kept[k] = append(root.context.kept[k], &ref{node: &node{context: root.context}, handle: h})
			}
		}
	}
	name, run := "passes", func() {
		check(pass.Run(root.op(), pass.Func("keep", func(op mlir.Operation) error {
			op.Inspect(func(inner mlir.Operation) bool { keep(inner); return true })
			return nil
		}), pass.Text("cse")))
	}
	if m.oneIn(2) && mlir.Version() >= 22 {
		name, run = "patterns", func() {
			check(rewrite.Apply(root.op(), []rewrite.Pattern{rewrite.Named("arith.muli", func(_ *mlir.Builder, op mlir.Operation) error {
				keep(op)
				rewrite.Replace(op, op.Operand(0))
				return nil
			})}))
		}
	}
	if m.call(name, root.live() && root.op().Verify() == nil && !root.usedOutside(), run) {
		root.parts[0].parts[0].free()
		root.learn()
	}
}
