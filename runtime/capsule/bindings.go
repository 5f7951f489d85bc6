package capsule

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"github.com/mlirgo/mlirgo/runtime/internal/native/python"
)

var chosenPrefix atomic.Value

// SetPrefix names the Python package of MLIR's bindings, for a project that
// vendors them: "circt" or "iree.compiler". The default is "mlir". Call it before
// any IR crosses.
func SetPrefix(pythonPackage string) { chosenPrefix.Store(strings.TrimSuffix(pythonPackage, ".")) }

func prefix() string {
	if chosen, ok := chosenPrefix.Load().(string); ok {
		return chosen
	}
	return "mlir"
}

// irModules has the ir module of each package that shares Go's MLIR. The GIL guards it.
var irModules = map[string]ref{}

// ir returns the bindings' ir module. No address may cross before this has been called.
func (f *frame) ir() ref {
	name := prefix()
	if irModules[name] == 0 {
		module := f.importModule(name + ".ir")
		f.checkOneMLIR(name)
		irModules[name] = incref(module)
	}
	return irModules[name]
}

// checkOneMLIR refuses bindings with another copy of MLIR, even of the same
// version: the copies disagree on the identity of every class.
func (f *frame) checkOneMLIR(name string) {
	extension := f.text(f.attr(f.importModule(name+"._mlir_libs._mlir"), "__file__"))
	ours, theirs := python.OwnMLIR(), python.MLIROf(extension)
	if theirs == 0 {
		fail("ImportError", "cannot share IR with %s: %s does not export MLIR's C API; exchange text or bytecode instead", name, extension)
	}
	if ours != theirs {
		fail("ImportError", "%s", f.twoCopies(fileOf(theirs)))
	}
}

func (f *frame) twoCopies(theirs string) string {
	executable := f.text(f.attr(f.importModule("sys"), "executable"))
	return fmt.Sprintf("cannot share IR between two copies of MLIR: Go uses the one linked into %s, and Python uses %s; "+
		`rebuild the Go code after: eval "$(mlir-go-gen env --python %s)"`, fileOf(python.OwnMLIR()), theirs, shellWord(executable))
}

// guardImports is for a program that embeds Python. Its MLIR's symbols are global
// and would displace those of a second copy, which crashes while it loads.
func (f *frame) guardImports() {
	const theirs = "\x00"
	f.method(bridge, "guard_imports", f.str(fileOf(python.OwnMLIR())), f.str(f.twoCopies(theirs)), f.str(theirs))
}

func fileOf(address uintptr) string {
	file := python.FileOf(address)
	// For the program itself the loader has only the name that it was started by.
	if program, err := os.Executable(); err == nil && len(os.Args) > 0 && file == os.Args[0] {
		return program
	}
	return file
}

func shellWord(s string) string {
	if strings.ContainsAny(s, " \t'\"$&;()*?<>|\\`#") {
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	return s
}

func capsuleName(class string) string { return prefix() + "." + class + "._CAPIPtr" }

func (f *frame) capsule(class string, ptr uintptr) ref {
	return f.own(py("PyCapsule_New", ptr, python.Constant(capsuleName(class)), 0))
}

// create calls _CAPICreate of a class, such as "ir.Type".
func (f *frame) create(class string, ptr uintptr) ref {
	f.ir()
	return f.method(bridge, "create", f.str(prefix()), f.str(class), f.capsule(class, ptr))
}

// open returns what a capsule of kind k points at. o is one, or has one.
func (f *frame) open(o ref, k kind) irObject {
	capsule, want := o, capsuleName(k.class())
	if !is(o, "PyCapsule_Type") {
		// Asking the class first keeps the error of an erased op's property from being lost.
		if !f.hasAttr(f.own(py("PyObject_Type", o)), "_CAPIPtr") && !f.hasAttr(o, "_CAPIPtr") {
			fail("TypeError", "expected %s.%s or its capsule, but got %s", prefix(), k.class(), f.className(o))
		}
		capsule = f.attr(o, "_CAPIPtr")
		if !is(capsule, "PyCapsule_Type") {
			fail("TypeError", "the _CAPIPtr of %s is not a capsule, but %s", f.className(o), f.className(capsule))
		}
	}
	if got := python.GoString(py("PyCapsule_GetName", capsule)); got != want {
		hint := ""
		if other, ok := strings.CutSuffix(got, "."+k.class()+"._CAPIPtr"); ok {
			hint = `; for these bindings call capsule.SetPrefix("` + other + `")`
		}
		fail("TypeError", "expected a capsule named %q, but got %q%s", want, got, hint)
	}
	if ir := f.ir(); k == kindValue || k == kindBlock {
		f.method(bridge, "check_not_erased", ir, o)
	}
	return irObject{k, py("PyCapsule_GetPointer", capsule, python.Constant(want))}
}
