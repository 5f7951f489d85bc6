package syntax

import (
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
)

// A printer writes one op, type or attribute.
type printer struct {
	*Syntax
	batch
	written int // how many of the bytes belong to a step

	def         *core.Node
	op          *opPlan
	operation   native.Op
	hasPropDict bool
	slots       []uintptr
	lists       [listCount][]uintptr
	starts      [2][]int // of each member among the operands and the results, and where the last ends
}

// print has write fill a batch, and runs it on an AsmPrinter. MLIR cannot be told of a failure.
func (s *Syntax) print(target uintptr, write func(*printer)) {
	p := s.printers.push()
	defer func() {
		s.printers.depth--
		s.printFailed = s.printFailed && s.printers.depth > 0
	}()
	p.start(s)
	if !s.printFailed {
		if err := core.Attempt(func() { write(p) }); err != nil {
			s.c.HookFailed(err)
			s.printFailed = true
		}
	}
	if s.printFailed {
		p.reset()
		p.written = 0
		p.write("<<CANNOT BE PRINTED>>")
	}
	p.end()
	asm.RunPrinter(target, p.address())
}

func (p *printer) start(s *Syntax) {
	p.reset()
	p.Syntax, p.written, p.def, p.op = s, 0, nil, nil
}

func (p *printer) write(text string) { p.bytes = append(p.bytes, text...) }

// put queues a step, after the text that has been written since the last.
func (p *printer) put(what uint8, a uintptr) *asm.Step {
	p.steps = append(p.steps, asm.Step{What: what, A: a, Out: asm.Span{Start: uint32(p.written), End: uint32(len(p.bytes))}})
	p.written = len(p.bytes)
	return &p.steps[len(p.steps)-1]
}

func (p *printer) end() {
	if p.written < len(p.bytes) {
		p.put(asm.PrintNothing, 0)
	}
}

// putEach is put for a list, with commas between its elements.
func (p *printer) putEach(what uint8, list []uintptr) {
	for i, element := range list {
		p.comma(i)
		p.put(what, element)
	}
}

// comma goes before element i of a list.
func (p *printer) comma(i int) {
	if i > 0 {
		p.write(", ")
	}
}

// literal writes the text of a format's literal.
func (p *printer) literal(text string) {
	if text == "\n" {
		p.put(asm.PrintNewline, 0)
	} else {
		p.write(text)
	}
}

func (p *printer) symbol(name string) { p.write("@" + mlirtext.KeywordOrString(name)) }

func (p *printer) functionType(inputs, results []uintptr) {
	p.write("(")
	p.putEach(asm.PrintType, inputs)
	p.write(")")
	p.put(asm.PrintArrowTypes, 0).Words = p.list(results...)
}

// node writes a type or attribute as C++ writes one of v's class.
func (p *printer) node(v *table.ValueSyntax, address uintptr, isType, qualified bool) {
	switch {
	case v.Spelling == table.SpellStripped && !qualified && p.isOfClass(v, address, isType):
		p.stripped(v.Name, address, isType)
	case isType:
		p.put(asm.PrintType, address)
	case v.Spelling == table.SpellDense && !qualified:
		p.put(asm.PrintDenseArray, address)
	default:
		p.put(asm.PrintAttribute, address)
	}
}

// stripped writes a type or attribute without its name, which is "dialect.mnemonic".
func (p *printer) stripped(name string, address uintptr, isType bool) {
	step := p.put(asm.PrintStrippedAttribute, address)
	if isType {
		step.What = asm.PrintStrippedType
	}
	step.Text = p.text(name)
	p.written = len(p.bytes)
}
