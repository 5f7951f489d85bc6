package main

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A builder that supplies result types needs operands and attributes that suit
// the op. They are found by trying samples until nobody complains of them.

var (
	namedComplaint  = regexp.MustCompile(`(?:operand|attribute) '(\w+)' (?:must be|failed to satisfy)`)
	indexComplaint  = regexp.MustCompile(`operand #(\d+) must be`)
	resultComplaint = regexp.MustCompile(`op result #(\d+) must be`)
)

// plainTries is how many plain Go values an attribute tries.
const plainTries = 130

// checkSuppliedResults builds the op without its result types, if the builder
// allows that, and asks MLIR whether they are the right ones.
func (c *opCheck) checkSuppliedResults() {
	supplies := false
	for i, m := range c.members {
		supplies = supplies || m.Kind == mlir.MemberResult && !c.takes(i)
	}
	if !supplies {
		return
	}
	c.step = c.long.name + " with its own result types"
	values := c.newContent(func(member int) int {
		if isList(c.members[member]) {
			return 1
		}
		return 0
	})
	tries := make([]int, len(c.members))
	for i := range c.members {
		c.trySample(values, i, 0)
	}
	for {
		var view mlir.OpView
		err := mlir.Try(func() { view = c.build(c.long, values, false) })
		if err == nil {
			err = view.Operation().Verify()
		}
		culprit := c.culprit(values, err)
		if view != nil && culprit < 0 {
			c.compare(view, values)
			c.compareResults(view.Operation(), values, err)
			view.Operation().Erase()
			c.supplied++
			return
		}
		if view != nil {
			view.Operation().Erase()
		}
		if culprit < 0 || !c.trySample(values, culprit, tries[culprit]+1) {
			c.unsupplied++
			return
		}
		tries[culprit]++
	}
}

// trySample gives an operand its nth type or an attribute its nth value, if there are that many.
func (c *opCheck) trySample(values content, member, n int) bool {
	switch m := c.spec.members[member]; {
	case values[member] == nil:
	case m.Kind == mlir.MemberOperand && n < len(c.samples.types):
		for _, v := range flatten[mlir.Value](values[member]) {
			v.SetType(c.samples.types[n])
		}
		return true
	case m.attr != nil && n < max(len(c.choices[member]), plainTries):
		values[member] = c.attrValue(member, n)
		if t := c.goType(member); m.attr.enum == nil {
			values[member] = modest(reflect.ValueOf(values[member]), t, n)
		}
		return true
	}
	return false
}

// modest replaces integers by small ones, which more constraints allow.
func modest(v reflect.Value, t reflect.Type, n int) any {
	switch {
	case v.CanInt(), v.CanUint():
		return reflect.ValueOf(n).Convert(t).Interface()
	case v.Kind() == reflect.Slice && (t.Elem().Kind() == reflect.Int32 || t.Elem().Kind() == reflect.Int64):
		v = reflect.MakeSlice(t, 1+n%6, 1+n%6)
		for _, element := range v.Seq2() {
			element.SetInt(int64(n / 6))
		}
	}
	return v.Interface()
}

// culprit returns the member whose constraint an error complains of, or -1.
func (c *opCheck) culprit(values content, err error) int {
	if err == nil {
		return -1
	}
	if m := namedComplaint.FindStringSubmatch(err.Error()); m != nil {
		return slices.IndexFunc(c.members, func(member mlir.Member) bool { return member.Name == m[1] })
	}
	if m := indexComplaint.FindStringSubmatch(err.Error()); m != nil {
		return memberAt[mlir.Value](c, values, mlir.MemberOperand, m[1])
	}
	return -1
}

// memberAt returns the member that holds an op's operand or result of that index.
func memberAt[T any](c *opCheck, values content, kind mlir.MemberKind, index string) int {
	rest, _ := strconv.Atoi(index)
	for i, m := range c.members {
		if m.Kind == kind {
			if rest -= len(flatten[T](values[i])); rest < 0 {
				return i
			}
		}
	}
	return -1
}

// compareResults holds the op's result types to what MLIR infers, or if it cannot, to their constraints.
func (c *opCheck) compareResults(op mlir.Operation, values content, verdict error) {
	state := mlir.OperationState{
		Operands: slices.Collect(op.Operands()), Attributes: named(maps.Collect(op.Attributes())),
		Successors: slices.Collect(op.Successors()), InferResultTypes: true,
	}
	var inferred mlir.Operation
	if op.NumRegions() == 0 && c.takes(allResults) && mlir.Try(func() { inferred = c.builder.Create(c.spec.name, state) }) == nil {
		defer inferred.Erase()
		if want, got := typesOf(slices.Collect(inferred.Results())), typesOf(slices.Collect(op.Results())); !slices.Equal(got, want) {
			failf("they are %v, but MLIR infers %v", got, want)
		}
	} else if m := resultComplaint.FindStringSubmatch(fmt.Sprint(verdict)); m != nil {
		if result := memberAt[mlir.Type](c, values, mlir.MemberResult, m[1]); !c.takes(result) && !isTypeOfInput(op, values[result]) {
			failf("%v", verdict)
		}
	}
}

// isTypeOfInput reports whether an operand or an attribute has the type t. Its
// constraint may be wider than that of the result which takes its type.
func isTypeOfInput(op mlir.Operation, t any) bool {
	types := typesOf(slices.Collect(op.Operands()))
	for _, attr := range op.Attributes() {
		types = append(types, mlir.TypeOf(attr))
	}
	return slices.ContainsFunc(types, func(other mlir.Type) bool { return other == t })
}
