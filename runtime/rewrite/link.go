//go:build !mlirgo_env

package rewrite

// #cgo CPPFLAGS: -I/usr/lib/llvm-22/include
// #cgo LDFLAGS: -lMLIRCAPITransforms -lMLIRCAPIIR
import "C"
