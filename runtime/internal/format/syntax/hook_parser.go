package syntax

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/asmformat"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/asm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A Parser is what a hook reads with. Package dialect documents its methods.
type Parser struct{ parser *parser }

// These are valid while the op that they were read for is being parsed, which serial tells.
type (
	// An Operand is the name of a value.
	Operand struct {
		words  [operandWords]uintptr
		serial uint64
	}
	// A Region is a region that no op owns yet.
	Region struct {
		address uintptr
		serial  uint64
	}
	// A Successor is a block that may not be defined yet.
	Successor struct {
		address uintptr
		serial  uint64
	}
	// An Argument declares an argument of a region.
	Argument struct {
		Name Operand
		Type mlir.Type

		location uintptr
	}
)

func (h *Parser) get() *parser {
	if h == nil || h.parser == nil || !h.parser.parsers.isTop(h.parser) {
		diag.Fail("use of a Parser outside the hook that it was given to")
	}
	return h.parser
}

func (h *Parser) ofOp() *parser {
	if h.get().op == nil {
		diag.Fail("only an op has operands, regions, successors and dictionaries, but this Parser reads a type or an attribute")
	}
	return h.parser
}

// ofWholeOp is for the methods that a custom directive has results in place of.
func (h *Parser) ofWholeOp() *parser {
	if h.ofOp().op.Text.Hooks.Parse == nil {
		diag.Fail("a custom directive cannot add parts to its op: it returns them")
	}
	return h.parser
}

func (p *parser) checkSerial(what string, serial uint64) {
	if serial == 0 {
		diag.Fail("use of a zero %s", what)
	} else if serial != p.serial {
		diag.Fail("use of a stale %s: it was read for another op, type or attribute", what)
	}
}

func (p *parser) operand(words []uintptr) Operand {
	return Operand{[operandWords]uintptr(words), p.serial}
}

func (p *parser) wordsOf(o Operand) []uintptr {
	p.checkSerial("Operand", o.serial)
	return o.words[:]
}

func (p *parser) blockOf(s Successor) uintptr {
	p.checkSerial("Successor", s.serial)
	return s.address
}

// claim returns the address of a region that goes into the op.
func (p *parser) claim(r Region) uintptr {
	if p.checkSerial("Region", r.serial); !p.unclaimed[r.address] {
		diag.Fail("a Region can go into its op only once")
	}
	delete(p.unclaimed, r.address)
	return r.address
}

func typeWords(c *core.Context, types []mlir.Type) []uintptr {
	words := make([]uintptr, len(types))
	for i, t := range types {
		words[i] = core.TypeNode(t).PtrIn(c)
	}
	return words
}

func (p *parser) typeList() []mlir.Type {
	out, _ := p.answer()
	types := make([]mlir.Type, len(out))
	for i, t := range out {
		types[i] = p.typ(t).Wrapper().(mlir.Type)
	}
	return types
}

func checkToken(token string) string {
	if !isPunctuation(token) && !mlirtext.IsKeyword(token) {
		diag.Fail("%q is neither one keyword nor one piece of punctuation", token)
	}
	return token
}

// Context returns the context.
func (h *Parser) Context() *mlir.Context { return h.get().context() }

// Pos returns where the next token starts.
func (h *Parser) Pos() Pos { return Pos{h.get().position(), h.parser.serial} }

// FailAt reports an error and ends the hook.
func (h *Parser) FailAt(pos Pos, format string, args ...any) {
	if pos != (Pos{}) {
		h.get().checkSerial("Pos", pos.serial)
	}
	h.get().fail(pos.at, "%s", fmt.Sprintf(format, args...))
}

// Peek returns the next token.
func (h *Parser) Peek() string { return strings.Clone(h.get().peek()) }

// Expect reads tokens.
func (h *Parser) Expect(tokens []string) {
	for _, token := range tokens {
		h.get().expect(checkToken(token))
	}
	h.get().flush()
}

// Accept reads a token if it comes next.
func (h *Parser) Accept(token string) bool { return h.get().accept(checkToken(token)) }

func splitBrackets(brackets string) (opening, closing string) {
	if !slices.Contains([]string{"", "()", "[]", "<>", "{}"}, brackets) {
		diag.Fail("%q is no pair of brackets", brackets)
	}
	return brackets[:len(brackets)/2], brackets[len(brackets)/2:]
}

// List calls each for every element of a list.
func (h *Parser) List(brackets string, each func()) {
	opening, closing := splitBrackets(brackets)
	h.get().commaList(opening, closing, each)
	h.get().flush()
}

// Fields reads "name = value" pairs, in any order, and has each name's function read its value.
func (h *Parser) Fields(brackets string, fields map[string]func()) {
	opening, closing := splitBrackets(brackets)
	if h.get(); opening == "" && fields[h.Peek()] == nil {
		return
	}
	seen := map[string]bool{}
	h.parser.commaList(opening, closing, func() {
		if closing != "" && h.Peek() == closing { // after a comma
			return
		}
		at, name := h.parser.position(), h.Word(false)
		switch {
		case fields[name] == nil:
			h.parser.fail(at, "expected one of [%s], got: %s", strings.Join(slices.Sorted(maps.Keys(fields)), ", "), name)
		case seen[name]:
			h.parser.fail(at, "'%s' is given twice", name)
		}
		seen[name] = true
		h.parser.expect("=")
		fields[name]()
	})
	h.get().flush()
}

// Word reads a keyword, or a string in quotes.
func (h *Parser) Word(quoted bool) string {
	if quoted {
		h.get().add(asm.ParseString)
	} else {
		h.get().add(asm.ParseAnyKeyword)
	}
	word, _ := h.parser.string()
	return strings.Clone(word)
}

// Symbol reads the name of a symbol.
func (h *Parser) Symbol() string {
	h.get().add(asm.ParseSymbolName)
	return h.parser.attr(h.parser.word()).Wrapper().(mlir.StringAttr).Value()
}

// Number reads a number of an MLIR type.
func (h *Parser) Number(scalar string) any {
	value, _ := h.get().number(scalar, false)
	return value
}

// Dimensions reads sizes that each end in an "x".
func (h *Parser) Dimensions() []int64 { return h.get().dimensions(true) }

// AffineMap reads a map.
func (h *Parser) AffineMap() mlir.AffineMap { return h.get().affineMap() }

// Type reads a type.
func (h *Parser) Type() mlir.Type {
	h.get().add(asm.ParseType)
	return h.parser.typeList()[0]
}

// Types reads one type or more.
func (h *Parser) Types() []mlir.Type {
	h.get().add(asm.ParseTypes)
	return h.parser.typeList()
}

// ArrowTypes reads an arrow and types, if an arrow comes next.
func (h *Parser) ArrowTypes() []mlir.Type {
	h.get().add(asm.ParseArrowTypes)
	return h.parser.typeList()
}

// Attribute reads an attribute, of a type that may be nil.
func (h *Parser) Attribute(t mlir.Type) mlir.Attribute {
	var valueType uintptr
	if t != nil {
		valueType = core.TypeNode(t).PtrIn(h.get().c)
	}
	return h.get().attr(h.parser.attributeOfClass(&table.ValueSyntax{}, valueType, true)).Wrapper().(mlir.Attribute)
}

// Stripped reads the type or attribute that a generated Go type stands for, with or without its name.
func (h *Parser) Stripped(wrapper reflect.Type) any {
	p, v := h.get(), strippedAs(wrapper)
	node := p.attr
	if wrapper.Implements(reflect.TypeFor[mlir.Type]()) {
		node = p.typ
		p.queueType(v)
	} else {
		p.add(asm.ParseStrippedAttribute).Text = p.text(v.Name)
	}
	n := node(p.word())
	if reflect.TypeOf(n.Wrapper()) != wrapper {
		p.fail(p.last.At, "expected %s, but found %s", v.Name, n.Excerpt())
	}
	return n.Wrapper()
}

func strippedAs(wrapper reflect.Type) *table.ValueSyntax {
	d, mnemonic := table.Declaring(wrapper)
	if d == nil || !wrapper.Implements(reflect.TypeFor[mlir.Type]()) && !wrapper.Implements(reflect.TypeFor[mlir.Attribute]()) {
		diag.Fail("%v has no name to leave out: it is no generated type or attribute of a dialect", wrapper)
	}
	return &table.ValueSyntax{Spelling: table.SpellStripped, Name: d.Name + "." + mnemonic}
}

// SelfType returns the type that follows the attribute, or nil.
func (h *Parser) SelfType() mlir.Type {
	if h.get().selfType == 0 {
		return nil
	}
	return h.parser.c.Type(h.parser.selfType).Wrapper().(mlir.Type)
}

// Operand reads an operand.
func (h *Parser) Operand() Operand {
	h.ofOp().add(asm.ParseOperand)
	out, _ := h.parser.answer()
	return h.parser.operand(out)
}

// Operands reads any number of operands.
func (h *Parser) Operands() []Operand {
	h.ofOp().add(asm.ParseOperands)
	out, _ := h.parser.answer()
	return h.parser.operandList(out)
}

func (p *parser) operandList(words []uintptr) []Operand {
	operands := make([]Operand, len(words)/operandWords)
	for i := range operands {
		operands[i] = p.operand(words[i*operandWords:])
	}
	return operands
}

// Argument reads a name and a type.
func (h *Parser) Argument() Argument {
	p := h.ofOp()
	p.add(asm.ParseArgument)
	out, _ := p.answer()
	return Argument{p.operand(out), p.typ(out[operandWords]).Wrapper().(mlir.Type), out[operandWords+1]}
}

// Region reads a region.
func (h *Parser) Region(arguments []Argument) Region {
	p := h.ofOp()
	var words []uintptr
	for _, a := range arguments {
		words = append(append(words, p.wordsOf(a.Name)...), core.TypeNode(a.Type).PtrIn(p.c), a.location)
	}
	region, _ := p.region(false, words)
	return p.lend(region)
}

// BuildRegion has build fill a region that the text leaves out.
func (h *Parser) BuildRegion(arguments []mlir.Type, build func(*mlir.Builder, []mlir.Value)) Region {
	p := h.ofOp()
	// Handles need an op above them, and this one does not exist yet.
	p.add(asm.ParseNewModule)
	holder := native.Op(p.word())
	defer p.c.Native().Destroy(holder)
	p.buildIn(holder, arguments, build)
	p.add(asm.ParseTakeBody).A = uintptr(holder)
	return p.lend(p.own(p.word()))
}

func (p *parser) buildIn(holder native.Op, types []mlir.Type, build func(*mlir.Builder, []mlir.Value)) {
	defer p.c.CloseScope(p.c.OpenHookScope(holder, core.MayBuildInside))
	module := mlir.Operation(p.c.Op(holder))
	body, arguments := module.Region(0).Block(0), make([]mlir.Value, len(types))
	for i, t := range types {
		arguments[i] = body.AddArgument(t, module.Location())
	}
	build(mlir.NewBuilder(body).At(module.Location()), arguments)
	if err := p.c.CheckUnshared(holder); err != nil {
		diag.Panic(diag.From(err))
	}
}

// lend gives a hook a region, which it must put into the op.
func (p *parser) lend(region uintptr) Region {
	if p.unclaimed == nil {
		p.unclaimed = map[uintptr]bool{}
	}
	p.unclaimed[region] = true
	return Region{p.complete(region), p.serial}
}

// Successor reads the name of a block.
func (h *Parser) Successor() Successor {
	h.ofOp().add(asm.ParseSuccessor)
	return Successor{h.parser.word(), h.parser.serial}
}

// AttrDict reads a dictionary of attributes, if one comes next.
func (h *Parser) AttrDict(withKeyword bool) {
	h.ofOp().attrDict(withKeyword)
	h.parser.checkDictionary()
}

// PropDict reads a dictionary of properties, if one comes next.
func (h *Parser) PropDict() { h.ofOp().propDict() }

// DynamicIndexList reads integers and operands.
func (h *Parser) DynamicIndexList() ([]Operand, mlir.DenseArrayAttr) {
	list := h.ofOp().indexList('[')
	return h.parser.operandList(list.operands), h.parser.attr(list.integers).Wrapper().(mlir.DenseArrayAttr)
}

func checkFunction(row *table.OpInfo) {
	if !slices.Contains(row.Interfaces, "FunctionOpInterface") || len(row.Regions) != 1 {
		diag.Fail("%s is no function: it needs FunctionOpInterface and one region", row.Name)
	}
}

// Function reads all of a function.
func (h *Parser) Function() {
	p := h.ofWholeOp()
	checkFunction(p.op.row)
	p.add(asm.ParseFunction)
	p.flush()
	p.added.regions++
}

// added counts what a hook has added to its op.
type added struct {
	sizes   [2][]int32 // of each call that added operands, or results
	regions int
	infers  bool
}

func (p *parser) opByHook() {
	hook := p.op.Text.Hooks.Parse
	p.added = added{sizes: [2][]int32{p.added.sizes[0][:0], p.added.sizes[1][:0]}}
	p.call(hook)
	for role, sizes := range p.added.sizes {
		if members := p.op.ofRole[role]; p.op.sizeSlots[role] >= 0 && len(sizes) != len(members) && (role == 0 || !p.added.infers) {
			failIn(hook, "must add the %ss of each of the op's %d members in one call, but made %d", asmformat.Role(role), len(members), len(sizes))
		}
		p.setSizes(asmformat.Role(role), sizes)
	}
	for _, m := range p.op.ofRole[asmformat.Region] {
		if m.nth >= p.added.regions && m.Arity == table.Single {
			p.add(asm.ParseAddRegion)
		}
	}
	p.checkClaimed(hook)
	p.finishWith(p.added.infers)
}

// checkClaimed refuses to drop a region in silence.
func (p *parser) checkClaimed(hook any) {
	if len(p.unclaimed) > 0 {
		failIn(hook, "has read a region, but left it out of the op")
	}
}

// AddOperands adds operands, with one type for all or one for each.
func (h *Parser) AddOperands(operands []Operand, types []mlir.Type) {
	p := h.ofWholeOp()
	words, at := make([]uintptr, 0, operandWords*len(operands)), uintptr(0)
	for _, operand := range operands {
		words = append(words, p.wordsOf(operand)...)
		at = words[0]
	}
	p.resolve(words, impliedTypes{typeWords(p.c, types), len(types) != 1}, at)
	p.added.sizes[0] = append(p.added.sizes[0], int32(len(operands)))
}

// AddResults adds results.
func (h *Parser) AddResults(types []mlir.Type) {
	p := h.ofWholeOp()
	p.addWords(asm.ParseAddTypes, typeWords(p.c, types))
	p.added.sizes[1] = append(p.added.sizes[1], int32(len(types)))
}

// InferResults has the op infer its results once the hook has returned.
func (h *Parser) InferResults() { h.ofWholeOp().added.infers = true }

// AddRegion adds a region, which is empty for the zero one.
func (h *Parser) AddRegion(r Region) {
	var address uintptr
	if p := h.ofWholeOp(); r != (Region{}) {
		address = p.claim(r)
	}
	h.parser.add(asm.ParseAddRegion).A = address
	h.parser.added.regions++
}

// AddSuccessor adds a successor.
func (h *Parser) AddSuccessor(s Successor) {
	p := h.ofWholeOp()
	p.addWords(asm.ParseAddSuccessors, []uintptr{p.blockOf(s)})
}

// SetAttribute sets an attribute or a property.
func (h *Parser) SetAttribute(name string, value mlir.Attribute) {
	p, n := h.ofOp(), core.AttrNode(value)
	m := p.op.member(name)
	switch n.PtrIn(p.c); {
	case name == "":
		diag.Fail("an attribute needs a name")
	case m == nil || m.identifier == 0:
		p.setAttribute(uintptr(p.c.Identifier(name)), n.Ptr())
	default:
		p.setAttribute(m.identifier, p.checked(m, n))
	}
}
