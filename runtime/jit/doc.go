// Package jit compiles a module for this machine, and calls its functions.
//
// [NewEngine] takes the module before it is lowered, so that a call can be checked
// against the signature that was written. [Func] checks once and gives a typed Go
// function. [Engine.Call] checks each call. These Go values fit:
//
//	MLIR type                   Go type                     Call also takes
//	i1                          bool
//	i8 to i64, si8 to si64      int8 to int64               any integer in range
//	ui8 to ui64                 uint8 to uint64             any integer in range
//	index                       int                         any integer in range
//	f32, f64                    float32, float64            either
//	complex<f32>, complex<f64>  complex64, complex128       either
//	vector<2x4xf32>             [2][4]float32
//	!llvm.ptr                   unsafe.Pointer              a slice, or nil
//	memref or tensor            [MemRef], or a slice
//
// Another integer type of the same size will do for a signless one, and *T or uintptr
// for a pointer. Elements of f16 and bf16 are uint16 bit patterns.
//
// Compiled code is not sandboxed: an access out of bounds, a division by zero or
// a failed assertion in it ends the process, as it would in C.
package jit
