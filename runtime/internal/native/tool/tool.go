// Package tool is the native side of package opt: the pieces that mlir-opt is made
// of, for Go to call in turn. LLVM's command line is global, so a process has one tool.
package tool

/*
#cgo CXXFLAGS: -std=c++17 -O0 -g0 -DNDEBUG -fno-exceptions -fno-rtti -w
#include "tool.h"
*/
import "C"

import "unsafe"

// Flags is an MlirgoFlags.
type Flags struct {
	AllowUnregistered, ShowDialects, ListPasses bool
	VerifyDiagnostics, VerifyRoundTrip          bool
	VerifyEach, LocalReproducer, Remarks        bool
}

var _ [C.sizeof_MlirgoFlags]byte = [unsafe.Sizeof(Flags{})]byte{}

// A Text is a flag whose value is text.
type Text int

// The flags whose value is text.
const (
	Input      Text = C.MLIRGO_INPUT
	Output     Text = C.MLIRGO_OUTPUT
	IRDLFile   Text = C.MLIRGO_IRDL_FILE
	Reproducer Text = C.MLIRGO_REPRODUCER
)

// The questions of a pipeline. tool.h says what comes with each.
const (
	CheckOptions = C.MLIRGO_CHECK_OPTIONS
	RunPass      = C.MLIRGO_RUN_PASS
	BeforePass   = C.MLIRGO_BEFORE_PASS
)
