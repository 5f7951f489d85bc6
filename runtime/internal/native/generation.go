package native

// #include "generation.h"
import "C"

import "unsafe"

const (
	levelBits = C.MLIRGO_LEVEL_BITS
	levelSize = 1 << levelBits
)

var generations = (*[1 << C.MLIRGO_TOP_BITS]*[levelSize]*[levelSize]uint32)(unsafe.Pointer(&C.mlirgoGenerations))

// Generation returns the counter that goes up whenever the IR at an address
// expires. It reads the table that generation.c writes, without a call into C.
func Generation(address uintptr) uint32 {
	cell := address >> C.MLIRGO_CELL_BITS
	if middle := generations[uint16(cell>>(2*levelBits))]; middle != nil {
		if leaf := middle[cell>>levelBits%levelSize]; leaf != nil {
			return leaf[cell%levelSize]
		}
	}
	return 0
}
