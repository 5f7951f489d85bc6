package mlirimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/member"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

type (
	// An Attr is an attribute or property that was read from an op. Its methods
	// convert it to the Go value that suits the member's Storage.
	Attr = member.Attr
	// A Slot takes the value of one attribute or property, for an op that is being
	// built or one that exists. It takes one call, which must suit the member's Storage.
	Slot = member.Slot
)

type integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Get reads an attribute or property, and panics if a required one is absent.
//
//go:noinline
func Get(op mlir.Operation, info *Op, index int) Attr { return member.Get(op, info, index) }

// Set returns the slot for an attribute of an op that exists.
func Set(op mlir.Operation, info *Op, index int) Slot { return member.Set(op, info, index) }

// Ints returns an array of integers or enums.
func Ints[T integer](a Attr) []T { return member.Ints[T](a) }

// Floats returns an array of floats.
func Floats[T float32 | float64](a Attr) []T { return member.Floats[T](a) }

// AttributeAs returns the attribute as a wrapper or an interface.
func AttributeAs[W mlir.Attribute](a Attr) W { return member.AttributeAs[W](a) }

// TypeAs returns the type in a type attribute as a wrapper or an interface.
func TypeAs[W mlir.Type](a Attr) W { return member.TypeAs[W](a) }

// PutInts puts an array of integers or enums.
func PutInts[T integer](s Slot, values []T) { member.PutInts(s, values) }

// PutFloats puts an array of floats.
func PutFloats[T float32 | float64](s Slot, values []T) { member.PutFloats(s, values) }
