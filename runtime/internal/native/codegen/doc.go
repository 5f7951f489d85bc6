// Package codegen takes the llvm dialect to machine code, through LLVM's own target machine.
package codegen

// #cgo CXXFLAGS: -std=c++17 -fno-rtti -O0 -g0
// #cgo linux LDFLAGS: -ldl
// #include "codegen.h"
import "C"

// The formats of [EmitUnit].
const (
	Object   = C.MlirgoObject
	Assembly = C.MlirgoAssembly
	Bitcode  = C.MlirgoBitcode
	Text     = C.MlirgoIRText
)
