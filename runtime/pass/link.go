//go:build !mlirgo_env

package pass

// #cgo CPPFLAGS: -I/usr/lib/llvm-22/include
import "C"
