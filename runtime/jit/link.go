//go:build !mlirgo_env

package jit

// #cgo CPPFLAGS: -I/usr/lib/llvm-22/include
// #cgo LDFLAGS: -lMLIRCAPIExecutionEngine -lMLIRExecutionEngine -lMLIRCAPITarget -lMLIRCAPIIR
// #cgo LDFLAGS: -lMLIR -lLLVM -lstdc++ -lm
import "C"
