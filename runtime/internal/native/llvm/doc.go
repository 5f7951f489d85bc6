// Package llvm is the native side of package llvmimpl.
package llvm

// #cgo CXXFLAGS: -std=c++17 -O0 -g0 -DNDEBUG -fno-exceptions -fno-rtti -w
import "C"
