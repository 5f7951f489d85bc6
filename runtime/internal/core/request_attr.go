package core

/*
#include "request.h"
#cgo noescape mlirgoEvaluate
#cgo nocallback mlirgoEvaluate
*/
import "C"

import (
	"math"
	"slices"
	"unsafe"
)

// This file encodes Go values as attributes, for request.c to make. Each Push
// puts one on a stack; [Request.SetAttr] or [Request.Attr] takes it off.

// BeginAttr starts a Request for one attribute and no op, as a setter needs.
func (c *Context) BeginAttr() *Request {
	r := &c.request
	r.ctx, r.code = c, r.code[:0]
	r.header = C.MlirgoRequest{context: C.uintptr_t(c.Ptr())}
	return r
}

// Aside starts a second Request for one attribute, and leaves r as it is.
func (r *Request) Aside() *Request {
	return &Request{ctx: r.ctx, header: C.MlirgoRequest{context: r.header.context}}
}

// Attr ends a Request that BeginAttr started, and returns what was pushed.
func (r *Request) Attr() *Node {
	r.header.codeLength = C.size_t(len(r.code))
	return r.ctx.Attr(uintptr(C.mlirgoEvaluate(&r.header, words(r.code), &r.ctx.recentAttrs)))
}

func (r *Request) push(code ...uintptr) {
	r.code = append(r.code, code...)
	r.header.numPushes++
}

// PushAttr pushes an attribute that exists already.
func (r *Request) PushAttr(attr *Node) { r.push(C.MLIRGO_PUSH_ATTR, attr.PtrIn(r.ctx)) }

// PushInt pushes an integer attribute. The caller knows that t is an integer or
// index type of at most 64 bits, and that value fits.
func (r *Request) PushInt(t *Node, value int64) {
	r.push(C.MLIRGO_PUSH_INT, t.PtrIn(r.ctx), uintptr(value))
}

// PushFloat pushes a float attribute. The caller knows that t is a float type.
func (r *Request) PushFloat(t *Node, value float64) {
	r.push(C.MLIRGO_PUSH_FLOAT, t.PtrIn(r.ctx), uintptr(math.Float64bits(value)))
}

// PushType pushes a type attribute.
func (r *Request) PushType(t *Node) { r.push(C.MLIRGO_PUSH_TYPE, t.PtrIn(r.ctx)) }

// PushUnit pushes the unit attribute.
func (r *Request) PushUnit() { r.push(C.MLIRGO_PUSH_UNIT) }

// PushString pushes a string attribute.
func (r *Request) PushString(s string) { copy(reserve[byte](r, C.MLIRGO_PUSH_STRING, len(s)), s) }

// PushSymbol pushes a flat symbol reference.
func (r *Request) PushSymbol(s string) { copy(reserve[byte](r, C.MLIRGO_PUSH_SYMBOL, len(s)), s) }

// MakeArray replaces the top count attributes by an array of them.
func (r *Request) MakeArray(count int) { r.push(C.MLIRGO_MAKE_ARRAY, uintptr(count)) }

// PushDenseBools pushes a dense array of i1.
func (r *Request) PushDenseBools(values []bool) {
	data := reserve[C.int](r, C.MLIRGO_PUSH_BOOLS, len(values))
	for i, value := range values {
		if data[i] = 0; value {
			data[i] = 1
		}
	}
}

// PushDense pushes a dense array of numbers.
func PushDense[T int8 | int16 | int32 | int64 | float32 | float64](r *Request, values []T) {
	var instruction uintptr
	switch any(T(0)).(type) {
	case int8:
		instruction = C.MLIRGO_PUSH_I8S
	case int16:
		instruction = C.MLIRGO_PUSH_I16S
	case int32:
		instruction = C.MLIRGO_PUSH_I32S
	case int64:
		instruction = C.MLIRGO_PUSH_I64S
	case float32:
		instruction = C.MLIRGO_PUSH_F32S
	case float64:
		instruction = C.MLIRGO_PUSH_F64S
	}
	copy(reserve[T](r, instruction, len(values)), values)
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
