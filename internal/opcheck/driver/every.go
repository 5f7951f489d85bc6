package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A suite checks the ops of all generated packages in one context.
type suite struct {
	ctx     *mlir.Context
	catalog catalog
	samples samples
	// valid has the ops of the file of properties, by name.
	valid map[string][]mlir.Operation

	unchecked catalog
	// What has been done, for the summary.
	forms, builds, methods, properties, supplied, unsupplied int
}

// checkEveryOp checks each op of the dumps against its builders and its view,
// and that there are no other builders.
func checkEveryOp(all catalog, dumps, propertiesFile string) (ok bool, err error) {
	specs, err := readSpecs(dumps)
	if err != nil {
		return false, err
	}
	s := &suite{ctx: mlir.NewContext(), catalog: all, unchecked: maps.Clone(all)}
	defer s.ctx.Close()
	if s.samples, err = parseSamples(s.ctx); err != nil {
		return false, err
	}
	if err := s.readProperties(propertiesFile); err != nil {
		return false, err
	}

	failures := 0
	for _, spec := range specs {
		fmt.Println("checking", spec.name) // tells which op crashed, if one does
		c := &opCheck{suite: s, spec: spec, step: "binding it"}
		if err := try(c.run); err != nil {
			failures++
			fmt.Printf("%s: %s: %v\n", spec.name, c.step, err)
		}
	}
	for _, b := range s.unchecked {
		failures++
		fmt.Printf("%s builds no op of the dumps\n", b.long.name)
	}
	fmt.Printf("result types that the builder supplies: checked on %d ops; %d more found no operands that suit them\n", s.supplied, s.unsupplied)
	fmt.Printf("%d ops, %d builders, %d builds, %d methods, %d properties, %d failures\n",
		len(specs), s.forms, s.builds, s.methods, s.properties, failures)
	return failures == 0, nil
}

// An opCheck is the check of one op.
type opCheck struct {
	*suite
	*stage
	*binding
	spec *opSpec
	step string // what is being done, for the report of a failure

	viewType reflect.Type
	// setters and removers are "" for a member that has none.
	setters, removers []string
	initial           map[string]mlir.Attribute // the attributes and properties that MLIR gives a new op
	choices           [][]any                   // of each attribute that takes samples
	called            map[string]bool           // the view's methods
	serial            int                       // tells attribute values apart
}

func (c *opCheck) run() {
	c.stage = newStage(c.ctx)
	defer c.module.Close()
	c.prepare()

	c.checkSignature()
	for _, form := range []*function{c.long, c.short} {
		if form != nil {
			c.forms++
			c.checkBuilder(form)
		}
	}
	c.checkSuppliedResults()
	c.checkProperties()

	for m := range c.viewType.Methods() {
		if !c.called[m.Name] {
			failf("the method %s of %v belongs to no member, and was not called", m.Name, c.viewType)
		}
	}
	c.methods += len(c.called)
}

// prepare finds the op's builders through the view of a blank op.
func (c *opCheck) prepare() {
	blank := c.builder.Create(c.spec.name, mlir.OperationState{})
	c.viewType = reflect.TypeOf(blank.View())
	if c.catalog[c.viewType] == nil {
		failf("it has no builder")
	}
	delete(c.unchecked, c.viewType)
	c.initial = printedAttrs(blank)

	members := mapped(c.spec.members, func(m memberSpec) mlir.Member { return m.Member })
	schema, _ := blank.Schema()
	declared := mapped(slices.Collect(schema.Members()), func(m mlir.Member) mlir.Member { m.Constraint = ""; return m })
	if !slices.Equal(declared, members) {
		failf("its schema has the members\n\t%v, but ODS has\n\t%v", declared, members)
	}

	c.binding = bind(c.catalog[c.viewType], members)
	c.nameSetters()
	c.called, c.choices = map[string]bool{}, make([][]any, len(members))
	for i, m := range members {
		if m.Kind == mlir.MemberAttribute {
			c.choices[i] = c.candidates(blank.View(), i)
		}
	}
	blank.Erase()
}

// goType returns the type of a member's getter.
func (c *opCheck) goType(member int) reflect.Type {
	getter, ok := c.viewType.MethodByName(c.getters[member])
	if !ok {
		failf("%v has no method %s", c.viewType, c.getters[member])
	}
	return getter.Type.Out(0)
}

// checkSignature holds the builder to the manual: what is a parameter, in which
// order, what is an option, and of which Go type.
func (c *opCheck) checkSignature() {
	c.step = "its signature"
	const mostGroups = 4
	groups := 0
	for _, m := range c.members {
		if m.Kind == mlir.MemberOperand && isList(m) {
			groups++
		}
	}
	var results, arguments, successors, regions []int
	for i, m := range c.spec.members {
		optional := m.Arity == mlir.ArityOptional || m.HasDefault || m.Kind == mlir.MemberOperand && isList(m.Member) && groups > mostGroups
		switch {
		case m.derived, m.Kind == mlir.MemberResult && !c.takes(i), m.Kind == mlir.MemberRegion && m.Arity == mlir.AritySingle:
		case optional:
			if !slices.Contains(c.options, i) {
				failf("it has no option for '%s'", m.Name)
			}
		case m.Kind == mlir.MemberResult:
			results = append(results, i)
		case m.Kind == mlir.MemberSuccessor:
			successors = append(successors, i)
		case m.Kind == mlir.MemberRegion:
			regions = append(regions, i)
		default:
			arguments = append(arguments, i)
		}
		if m.attr != nil && m.attr.plainType() != nil && m.attr.plainType() != c.goType(i) {
			failf("'%s' is a %v, not a %v", m.Name, c.goType(i), m.attr.plainType())
		}
	}
	slices.SortFunc(arguments, func(a, b int) int { return c.spec.members[a].position - c.spec.members[b].position })
	if want := slices.Concat(results, arguments, successors, regions); !slices.Equal(c.params, want) {
		name := func(i int) string { return c.getters[i] }
		failf("its parameters are %v, not %v", mapped(c.params, name), mapped(want, name))
	}
	hasRegions := slices.ContainsFunc(c.members, func(m mlir.Member) bool { return m.Kind == mlir.MemberRegion })
	if hasRegions == (c.short != nil) {
		failf("it must have a short form if and only if it has no regions")
	}
}
