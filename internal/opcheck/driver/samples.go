package main

import (
	_ "embed"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

var (
	//go:embed attributes.txt
	attributeSamples string
	//go:embed types.txt
	typeSamples string
)

// samples are the attributes and types that members are given where Go has no value of its own.
type samples struct {
	attrs []mlir.Attribute
	types []mlir.Type
}

func parseSamples(ctx *mlir.Context) (s samples, err error) {
	if s.attrs, err = parseLines(attributeSamples, ctx.ParseAttribute); err == nil {
		s.types, err = parseLines(typeSamples, ctx.ParseType)
	}
	return s, err
}

func parseLines[T any](list string, parse func(string) (T, error)) (parsed []T, err error) {
	for line := range strings.Lines(list) {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		value, parseErr := parse(line)
		if parseErr != nil {
			err = errors.Join(err, fmt.Errorf("sample %s: %w", line, parseErr))
		}
		parsed = append(parsed, value)
	}
	return parsed, err
}

// candidates returns the samples that an attribute can hold, or nil if it holds
// plain Go values. Its Go type may be wider than its constraint, so each is set
// on a blank op, where the runtime and MLIR refuse the wrong kinds.
func (c *opCheck) candidates(blank mlir.OpView, member int) (found []any) {
	t := c.goType(member)
	var all []reflect.Value
	switch {
	case t.Implements(reflect.TypeFor[mlir.Type]()):
		all = mapped(c.samples.types, func(sample mlir.Type) reflect.Value { return reflect.ValueOf(sample) })
	case t.Implements(reflect.TypeFor[mlir.Attribute]()):
		all = mapped(c.samples.attrs, func(sample mlir.Attribute) reflect.Value { return reflect.ValueOf(sample) })
	default:
		return nil
	}
	set := method(blank, c.setters[member])
	for _, sample := range all {
		if sample.Type().AssignableTo(t) && mlir.Try(func() { set.Call([]reflect.Value{sample}) }) == nil {
			found = append(found, sample.Interface())
		}
	}
	if found == nil {
		failf("'%s' needs a sample of %v in attributes.txt or types.txt", c.members[member].Name, t)
	}
	return found
}

// plainValue returns the nth value of a Go type. Numbers lie at both ends of
// their range, and strings need escapes.
func plainValue(s *attrSpec, t reflect.Type, n int) reflect.Value {
	v := reflect.New(t).Elem()
	switch {
	case t.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(t, 0, 0))
		for i := range n % 4 {
			v.Set(reflect.Append(v, plainValue(s.element, t.Elem(), n+i)))
		}
	case s.enum != nil:
		cases := refs(s.enum, "enumerants")
		v.SetUint(s.caseValue(cases[n%len(cases)]))
	case t.Kind() == reflect.Bool:
		v.SetBool(n%2 == 1)
	case t.Kind() == reflect.String:
		v.SetString(fmt.Sprintf("s%d \"\\\n\x00\xffé", n))
	case v.CanFloat():
		v.SetFloat(float64(n) / -3)
	case v.CanUint():
		v.SetUint(math.MaxUint64 - uint64(n))
	case n%2 == 0:
		v.SetInt(-1<<(t.Bits()-1) + int64(n))
	default:
		v.SetInt(1<<(t.Bits()-1) - int64(n))
	}
	return v
}
