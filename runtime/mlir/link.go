//go:build !mlirgo_env

package mlir

// #cgo CPPFLAGS: -I/usr/lib/llvm-22/include
import "C"
