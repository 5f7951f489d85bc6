package main

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A stage is a block to build in, with as many distinct values and successors as are asked for.
type stage struct {
	module  *mlir.Module
	builder *mlir.Builder
	entry   mlir.Block
	width   int // of the last type made
	// names has what the generic form calls each value and block.
	names  map[any]string
	blocks int
}

func newStage(ctx *mlir.Context) *stage {
	m := ctx.NewModule()
	s := &stage{module: m, builder: mlir.NewBuilder(m.Body()), entry: m.Body(), width: 100, names: map[any]string{}}
	// A module with an argument is invalid, so printing stops verifying before it
	// comes to the op. Not all of MLIR's verifiers survive arbitrary ops.
	s.newValue()
	return s
}

func (s *stage) newType() mlir.Type {
	s.width++
	return mlir.NewIntegerType(s.entry.Context(), s.width)
}

func (s *stage) newValue() mlir.Value {
	v := s.entry.AddArgument(s.newType(), s.module.Operation().Location())
	s.names[v] = fmt.Sprint("%arg", v.Index())
	return v
}

func (s *stage) newBlock() mlir.Block {
	block := s.entry.Region().AddBlock()
	s.blocks++
	s.names[block] = fmt.Sprint("^bb", s.blocks)
	return block
}

// content has a value for each member of an op, as its builder takes it, or nil if it is absent.
type content []any

// A layout says how many values each member gets.
type layout struct {
	name string
	size func(member int) int
}

// layouts returns those that the builders are tried with. Between them, of any
// two members each is present while the other is absent.
func (c *opCheck) layouts() []layout {
	list := []layout{
		{"everything", func(member int) int { return 1 + member%3 }},
		{"everything, in other lengths", func(member int) int { return 4 - member%4 }},
		{"nothing optional", func(int) int { return 0 }},
	}
	var variable []int
	for i, m := range c.members {
		if m.Arity != mlir.AritySingle || m.HasDefault {
			variable = append(variable, i)
		}
	}
	for i := range 2 * bits.Len(uint(max(len(variable)-1, 0))) {
		list = append(list, layout{fmt.Sprint("subset ", i), func(member int) int {
			return (slices.Index(variable, member)>>(i/2) ^ i) & 1 * (2 + member%2)
		}})
	}
	return list
}

func (c *opCheck) newContent(size func(member int) int) content {
	values := make(content, len(c.members))
	for i, m := range c.members {
		n := size(i)
		if c.spec.mustAgree(m.Kind) {
			n = size(slices.IndexFunc(c.members, func(o mlir.Member) bool { return o.Kind == m.Kind && o.Arity != mlir.AritySingle }))
			if slices.ContainsFunc(c.members, func(o mlir.Member) bool { return o.Kind == m.Kind && o.Arity == mlir.ArityOptional }) {
				n = min(n, 1)
			}
		}
		// An op that sets a property must be valid, which checkProperties sees to.
		if m.Kind != mlir.MemberProperty && !c.spec.members[i].derived {
			values[i] = c.newMember(i, n)
		}
	}
	return values
}

// newMember returns fresh values for a member, size of them if it allows that.
func (c *opCheck) newMember(member, size int) any {
	m := c.members[member]
	switch {
	case size == 0 && (m.Arity == mlir.ArityOptional || m.HasDefault):
		return nil
	case isAttr(m):
		c.serial++
		return c.attrValue(member, c.serial)
	case m.Kind == mlir.MemberRegion && m.Arity == mlir.AritySingle:
		return 1
	case m.Kind == mlir.MemberRegion:
		return size
	case m.Kind == mlir.MemberResult:
		return oneOrList(m, size, c.newType)
	case m.Kind == mlir.MemberSuccessor:
		return oneOrList(m, size, c.newBlock)
	case m.Arity == mlir.ArityVariadicOfVariadic:
		groups := make([][]mlir.Value, size)
		for i := range groups {
			groups[i] = repeat([]int{2, 0, 1, 3}[i%4], c.newValue)
		}
		return groups
	}
	return oneOrList(m, size, c.newValue)
}

func (c *opCheck) attrValue(member, n int) any {
	s := c.spec.members[member].attr
	if choices := c.choices[member]; choices != nil {
		return choices[n%len(choices)]
	}
	if s.class == "UnitAttr" {
		return true
	}
	return plainValue(s, c.goType(member), n).Interface()
}

func oneOrList[T any](m mlir.Member, size int, fresh func() T) any {
	if isList(m) {
		return repeat(size, fresh)
	}
	return fresh()
}

func repeat[T any](count int, fresh func() T) []T {
	list := make([]T, count)
	for i := range list {
		list[i] = fresh()
	}
	return list
}

// listOf returns the values of all members of one kind, and how many each has.
func listOf[T any](c *opCheck, values content, kind mlir.MemberKind) (all []T, sizes []int32) {
	all = []T{}
	for i, m := range c.members {
		if m.Kind == kind {
			group := flatten[T](values[i])
			all, sizes = append(all, group...), append(sizes, int32(len(group)))
		}
	}
	return all, sizes
}

// attrsOf returns the attributes and properties that an op with that content must have.
func (c *opCheck) attrsOf(values content) map[string]mlir.Attribute {
	attrs := maps.Clone(c.initial)
	for i, m := range c.spec.members {
		if m.sizes != "" {
			lengths := mapped(values[i].([][]mlir.Value), func(group []mlir.Value) int32 { return int32(len(group)) })
			attrs[m.sizes] = mlir.NewDenseArrayAttr(c.ctx, lengths)
		}
		if m.attr != nil && values[i] != nil {
			attrs[m.Name] = c.attrFor(i, values[i])
		}
	}
	if _, sizes := listOf[mlir.Value](c, values, mlir.MemberOperand); c.spec.sized[mlir.MemberOperand] {
		attrs["operandSegmentSizes"] = mlir.NewDenseArrayAttr(c.ctx, sizes)
	}
	if _, sizes := listOf[mlir.Type](c, values, mlir.MemberResult); c.spec.sized[mlir.MemberResult] {
		attrs["resultSegmentSizes"] = mlir.NewDenseArrayAttr(c.ctx, sizes)
	}
	return attrs
}

// attrFor returns the attribute that MLIR parses from the spelling of a member's Go value.
func (c *opCheck) attrFor(member int, value any) mlir.Attribute {
	if attr, ok := value.(mlir.Attribute); ok {
		return attr
	}
	spelling := c.spec.members[member].attr.spell(value)
	attr, err := c.ctx.ParseAttribute(spelling)
	if err != nil {
		failf("'%s' would be %s: %v", c.members[member].Name, spelling, err)
	}
	return attr
}

func named(attrs map[string]mlir.Attribute) (list []mlir.NamedAttribute) {
	for name, value := range attrs {
		list = append(list, mlir.NamedAttribute{Name: name, Value: value})
	}
	return list
}

// genericForm returns how MLIR must print an op with that content, without white space at the ends of lines.
func (c *opCheck) genericForm(values content) string {
	operands, _ := listOf[mlir.Value](c, values, mlir.MemberOperand)
	results, _ := listOf[mlir.Type](c, values, mlir.MemberResult)
	successors, _ := listOf[mlir.Block](c, values, mlir.MemberSuccessor)
	regions := 0
	counts, _ := listOf[int](c, values, mlir.MemberRegion)
	for _, count := range counts {
		regions += count
	}

	var form strings.Builder
	if len(results) == 1 {
		form.WriteString("%0 = ")
	} else if len(results) > 1 {
		fmt.Fprintf(&form, "%%0:%d = ", len(results))
	}
	fmt.Fprintf(&form, "%q(%s)", c.spec.name, commas(operands, func(v mlir.Value) string { return c.names[v] }))
	if len(successors) > 0 {
		fmt.Fprintf(&form, "[%s]", commas(successors, func(b mlir.Block) string { return c.names[b] }))
	}
	if attrs := c.attrsOf(values); len(attrs) > 0 {
		fmt.Fprintf(&form, " <%v>", mlir.NewDictionaryAttr(c.ctx, named(attrs)...))
	}
	if regions > 0 {
		fmt.Fprintf(&form, " (%s{})", strings.Repeat("{}, ", regions-1))
	}
	fmt.Fprintf(&form, " : %v", mlir.NewFunctionType(c.ctx, typesOf(operands), results))
	return form.String()
}

func commas[T any](list []T, spell func(T) string) string {
	return strings.Join(mapped(list, spell), ", ")
}

// printed returns an op's generic form on one line.
func printed(op mlir.Operation) string {
	lines := strings.Split(op.Text(mlir.PrintOpts{Generic: true}), "\n")
	return strings.Join(mapped(lines, strings.TrimSpace), "")
}

// printedAttrs returns the <{...}> of an op that has no other braces in its
// generic form. Properties are to be seen nowhere else.
func printedAttrs(op mlir.Operation) map[string]mlir.Attribute {
	attrs, form := map[string]mlir.Attribute{}, printed(op)
	start, end := strings.Index(form, "<{"), strings.LastIndex(form, "}>")
	if start < 0 {
		return attrs
	}
	dictionary, err := op.Context().ParseAttribute(form[start+1 : end+1])
	if err != nil {
		failf("cannot read %s: %v", form, err)
	}
	for entry := range dictionary.(mlir.DictionaryAttr).Entries() {
		attrs[entry.Name] = entry.Value
	}
	return attrs
}
