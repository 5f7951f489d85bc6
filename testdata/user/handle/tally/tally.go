// Package tally binds a dialect that is implemented in C++.
package tally

//go:generate go tool mlir-go-gen --link handle Tally.td

// #cgo LDFLAGS: -L${SRCDIR}/../cxx -ltally
import "C"
