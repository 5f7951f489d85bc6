//go:build !mlirgo_env

package capsule

// #cgo CPPFLAGS: -I/usr/lib/llvm-22/include
import "C"
