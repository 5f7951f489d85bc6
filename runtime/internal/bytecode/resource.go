// Package bytecode reads the little of MLIR's bytecode format that the C API has no call for.
package bytecode

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

// Magic is how bytecode starts.
const Magic = "ML\xefR"

const (
	resourceSection = 5
	alignedSection  = 0x80 // a flag in a section's first byte
)

var errDamaged = errors.New("the bytecode is damaged")

// A reader panics with errDamaged at the end of its data.
type reader struct {
	data []byte
	at   int
}

func (r *reader) take(count uint64) []byte {
	if count > uint64(len(r.data)-r.at) {
		panic(errDamaged)
	}
	r.at += int(count)
	return r.data[r.at-int(count) : r.at : r.at]
}

// number reads an integer whose first byte has a zero bit for each further byte.
func (r *reader) number() uint64 {
	var word [8]byte
	first := r.take(1)[0]
	more := bits.TrailingZeros8(first)
	if first == 0 {
		return binary.LittleEndian.Uint64(r.take(8))
	}
	word[0] = first
	copy(word[1:], r.take(uint64(more)))
	return binary.LittleEndian.Uint64(word[:]) >> (more + 1)
}

func (r *reader) align(alignment uint64) {
	r.take(-uint64(r.at) & (alignment - 1))
}

// SoleResource returns the data of the one resource in bytecode, as a part of
// it. found is false if there is none, and it is an error if there are several.
func SoleResource(code []byte) (data []byte, found bool, err error) {
	defer func() {
		if r := recover(); r == errDamaged {
			err = errDamaged
		} else if r != nil {
			panic(r)
		}
	}()
	r := reader{data: code}
	r.take(uint64(len(Magic)))
	r.number()              // the version
	for r.take(1)[0] != 0 { // the name of the producer
	}
	for r.at < len(code) {
		id := r.take(1)[0]
		length := r.number()
		if id&alignedSection != 0 {
			r.align(r.number())
		}
		if id&^alignedSection != resourceSection || length == 0 {
			r.take(length)
			continue
		}
		end := uint64(r.at) + length
		alignment, size := r.number(), r.number()
		r.align(alignment)
		if data = r.take(size); uint64(r.at) != end {
			return nil, false, errors.New("there is more than one resource")
		}
		return data, true, nil
	}
	return nil, false, nil
}
