// Package namesakes takes dialects out of MLIR's registry, so that a user's dialects can have their names.
package namesakes

// #cgo CXXFLAGS: -std=c++17 -O0 -g0 -DNDEBUG -fno-exceptions -fno-rtti -w
import "C"
