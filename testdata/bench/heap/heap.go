// Package heap gives the Go side of the benchmarks what heap.h gives the C side.
package heap

// #include "../heap.h"
import "C"

// MergeFreeMemory has malloc merge its free blocks.
func MergeFreeMemory() { C.mergeFreeMemory() }
