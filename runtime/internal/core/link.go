//go:build !mlirgo_env

package core

// These flags are for Debian's MLIR 22. "mlir-go-gen env" turns them off with
// the mlirgo_env tag and supplies those of another install.

// #cgo CPPFLAGS: -I/usr/lib/llvm-22/include
// #cgo LDFLAGS: -L/usr/lib/llvm-22/lib -Wl,-rpath,/usr/lib/llvm-22/lib
// #cgo LDFLAGS: -lMLIRCAPIRegisterEverything -lMLIRCAPIVCIX -lMLIRCAPIInterfaces -lMLIRCAPIIR
// #cgo LDFLAGS: -lMLIR -lLLVM -lstdc++ -lm
import "C"
