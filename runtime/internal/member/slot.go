package member

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/internal/verify"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A Slot takes the value of one attribute or property, for an op that is being
// built or one that exists. It takes one call, which must suit the member's Storage.
type Slot struct {
	request *core.Request // for an op being built, or else
	op      core.Op
	info    *table.OpInfo
	member  int
}

// Set returns the slot for an attribute of an op that exists.
func Set(op mlir.Operation, info *table.OpInfo, member int) Slot {
	return Slot{op: core.Op(op), info: info, member: member}
}

// SlotIn returns the slot for an attribute of the op that is being built.
func SlotIn(r *core.Request, member int) Slot { return Slot{request: r, member: member} }

// attrMember returns an attribute or property by its index.
func attrMember(info *table.OpInfo, index int) (m *table.Member, isProperty bool) {
	if index < len(info.Attrs) {
		return &info.Attrs[index], false
	}
	return &info.Props[index-len(info.Attrs)], true
}

func attrNoun(isProperty bool) string {
	if isProperty {
		return "property"
	}
	return "attribute"
}

// An encoder makes the attribute for a slot.
type encoder struct {
	Slot
	*table.Member
	to         *core.Request // takes the value
	isProperty bool
}

func (s *Slot) open(e *encoder) {
	e.Slot = *s
	if s.request != nil {
		e.info, e.to = s.request.Info(), s.request
	} else {
		c, _ := s.op.Get()
		e.to = c.BeginAttr()
	}
	if e.Member, e.isProperty = attrMember(e.info, s.member); e.isProperty {
		e.to = e.to.BeginSeparateAttr()
	}
}

// close gives the op the value that was pushed.
func (e *encoder) close() {
	if e.isProperty && e.Storage != nil && e.Storage.Boxed {
		e.to.MakeArray(1)
	}
	switch {
	case e.request != nil && e.isProperty:
		e.request.SetProperty(e.Name, e.to.Attr())
	case e.request != nil:
		e.request.SetAttr(e.member)
	default:
		core.SetAttr(e.op, e.Name, e.to.Attr())
	}
}

// leaveOut is close for a value that stands for absence.
func (e *encoder) leaveOut() {
	switch {
	case e.Arity == table.Single && !e.Defaulted:
		e.fail("is required, but got nil or a zero value")
	case e.request == nil:
		core.RemoveAttr(e.op, e.Name)
	}
}

func (e *encoder) fail(problem string, args ...any) {
	verb := "change"
	if e.request != nil {
		verb = "build"
	}
	diag.Fail("cannot %s '%s': %s '%s' %s", verb, e.info.Name, attrNoun(e.isProperty), e.Name, fmt.Sprintf(problem, args...))
}

func (e *encoder) pushInt(value int64) {
	c := e.to.Context()
	if e.Storage.Kind != table.KindEnum {
		e.to.PushInt(format.StorageType(c, e.Storage), value)
		return
	}
	attr, err := format.EnumAttr(c, e.Storage, uint64(value))
	if err != nil {
		e.fail("cannot take its value: %v", err)
	}
	e.to.PushAttr(attr)
}

func (e *encoder) pushFloat(value float64) {
	e.to.PushFloat(format.StorageType(e.to.Context(), e.Storage), value)
}

func (e *encoder) pushBool(value bool) {
	var bit int64
	if value {
		bit = 1
	}
	e.to.PushInt(format.TableType(e.to.Context(), "i1"), bit)
}

func (e *encoder) pushText(value string) {
	if e.Storage.Kind == table.KindSymbol {
		e.to.PushSymbol(value)
	} else {
		e.to.PushString(value)
	}
}

// Remove takes the attribute off an op that exists.
func (s Slot) Remove() {
	var e encoder
	s.open(&e)
	e.leaveOut()
}

// Int puts an integer or an enum.
func (s Slot) Int(value int64) {
	var e encoder
	s.open(&e)
	e.pushInt(value)
	e.close()
}

// Float puts a float.
func (s Slot) Float(value float64) {
	var e encoder
	s.open(&e)
	e.pushFloat(value)
	e.close()
}

// Bool puts a bool, or a unit attribute if value is true.
func (s Slot) Bool(value bool) {
	var e encoder
	s.open(&e)
	switch {
	case e.Storage.Kind != table.KindUnit:
		e.pushBool(value)
	case value:
		e.to.PushUnit()
	default:
		e.leaveOut()
		return
	}
	e.close()
}

// Text puts a string or a symbol.
func (s Slot) Text(value string) {
	var e encoder
	s.open(&e)
	e.pushText(value)
	e.close()
}

// Type puts a type attribute. A nil or zero type leaves the attribute out.
func (s Slot) Type(value mlir.Type) {
	var e encoder
	s.open(&e)
	if n := core.OptionalType(value); n == nil {
		e.leaveOut()
	} else {
		if e.Check != "" {
			e.check(core.AttrNode(mlir.NewTypeAttr(value)))
		}
		e.to.PushType(n)
		e.close()
	}
}

// Attribute puts an attribute as it is. A nil or zero one is left out.
func (s Slot) Attribute(value mlir.Attribute) {
	var e encoder
	s.open(&e)
	if n := core.OptionalAttr(value); n == nil {
		e.leaveOut()
	} else {
		e.check(n)
		e.to.PushAttr(n)
		e.close()
	}
}

// Bools puts an array of bools.
func (s Slot) Bools(values []bool) {
	var e encoder
	s.open(&e)
	if e.Storage.Form == table.FormDense {
		core.PushDense(e.to, values)
	} else {
		for _, value := range values {
			e.pushBool(value)
		}
		e.to.MakeArray(len(values))
	}
	e.close()
}

// Texts puts an array of strings or symbols.
func (s Slot) Texts(values []string) {
	var e encoder
	s.open(&e)
	for _, value := range values {
		e.pushText(value)
	}
	e.to.MakeArray(len(values))
	e.close()
}

// Integer is a Go type of an integer or an enum.
type Integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// PutInts puts an array of integers or enums.
func PutInts[T Integer](s Slot, values []T) {
	var e encoder
	s.open(&e)
	if e.Storage.Form == table.FormDense {
		e.pushDense(values)
	} else {
		for _, value := range values {
			e.pushInt(int64(value))
		}
		e.to.MakeArray(len(values))
	}
	e.close()
}

// PutFloats puts an array of floats.
func PutFloats[T float32 | float64](s Slot, values []T) {
	var e encoder
	s.open(&e)
	if e.Storage.Form == table.FormDense {
		e.pushDense(values)
	} else {
		for _, value := range values {
			e.pushFloat(float64(value))
		}
		e.to.MakeArray(len(values))
	}
	e.close()
}

// pushDense is not generic, so that each generated package need not compile it again.
func (e *encoder) pushDense(values any) {
	switch values := values.(type) {
	case []int8:
		core.PushDense(e.to, values)
	case []int16:
		core.PushDense(e.to, values)
	case []int32:
		core.PushDense(e.to, values)
	case []int64:
		core.PushDense(e.to, values)
	case []float32:
		core.PushDense(e.to, values)
	case []float64:
		core.PushDense(e.to, values)
	default:
		e.fail("is no dense array of such elements")
	}
}

// check panics if the slot cannot take an attribute that the caller made.
func (e *encoder) check(attr *core.Node) {
	if attr.PtrIn(e.to.Context()); verify.Refuses(e.Check, attr) {
		e.fail("must be %s, but got %s", verify.Expectation(e.Member), attr.Excerpt())
	}
}
