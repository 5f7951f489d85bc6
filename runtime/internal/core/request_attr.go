package core

import (
	"math"
	"slices"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// This file encodes Go values as attributes, for request.c to make. Each Push
// puts one on a stack; [Request.SetAttr] or [Request.Attr] takes it off.

// BeginAttr starts a Request for one attribute and no op, as a setter needs.
func (c *Context) BeginAttr() *Request {
	r := &c.request
	r.ctx, r.code, r.inUse = c, r.code[:0], true
	r.header = native.Request{Context: c.Native().Raw}
	return r
}

// BeginSeparateAttr starts a second Request for one attribute, and leaves r as it is.
func (r *Request) BeginSeparateAttr() *Request {
	return &Request{ctx: r.ctx, header: native.Request{Context: r.header.Context}}
}

// Attr ends a Request that BeginAttr started, and returns what was pushed.
func (r *Request) Attr() *Node {
	r.header.CodeLength, r.inUse = len(r.code), false
	return r.ctx.Attr(r.ctx.native.Evaluate(&r.header, r.code, r.ctx.cache))
}

func (r *Request) push(code ...uintptr) {
	r.code = append(r.code, code...)
	r.header.NumPushes++
}

// PushAttr pushes an attribute that exists already.
func (r *Request) PushAttr(attr *Node) { r.push(native.PushAttr, attr.PtrIn(r.ctx)) }

// PushInt pushes an integer attribute. The caller knows that t is an integer or
// index type of at most 64 bits, and that value fits.
func (r *Request) PushInt(t *Node, value int64) {
	r.push(native.PushInt, t.PtrIn(r.ctx), uintptr(value))
}

// PushFloat pushes a float attribute. The caller knows that t is a float type.
func (r *Request) PushFloat(t *Node, value float64) {
	r.push(native.PushFloat, t.PtrIn(r.ctx), uintptr(math.Float64bits(value)))
}

// PushType pushes a type attribute.
func (r *Request) PushType(t *Node) { r.push(native.PushType, t.PtrIn(r.ctx)) }

// PushUnit pushes the unit attribute.
func (r *Request) PushUnit() { r.push(native.PushUnit) }

// PushString pushes a string attribute.
func (r *Request) PushString(s string) { copy(reserve[byte](r, native.PushString, len(s)), s) }

// PushSymbol pushes a flat symbol reference.
func (r *Request) PushSymbol(s string) { copy(reserve[byte](r, native.PushSymbol, len(s)), s) }

// MakeArray replaces the top count attributes by an array of them.
func (r *Request) MakeArray(count int) { r.push(native.MakeArray, uintptr(count)) }

// PushDense pushes a dense array.
func PushDense[T native.ArrayElement](r *Request, values []T) {
	copy(reserve[T](r, native.PushDense+uintptr(native.ArrayKindOf[T]()), len(values)), values)
}

// reserve appends an instruction with room for count elements, and returns that room.
func reserve[T any](r *Request, instruction uintptr, count int) []T {
	r.push(instruction, uintptr(count))
	if count == 0 {
		return nil
	}
	const wordSize = int(unsafe.Sizeof(uintptr(0)))
	start, room := len(r.code), (count*int(unsafe.Sizeof(*new(T)))+wordSize-1)/wordSize
	r.code = slices.Grow(r.code, room)[:start+room]
	return unsafe.Slice((*T)(unsafe.Pointer(&r.code[start])), count)
}

// NewDenseArray returns the dense array attribute that matches T.
func NewDenseArray[T native.ArrayElement](c *Context, values []T) native.Attr {
	return c.Native().NewDenseArray(native.ArrayKindOf[T](), len(values), CastSlice[byte](values))
}
