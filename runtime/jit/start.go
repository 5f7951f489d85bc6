package jit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/internal/native/codegen"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The JIT's linker runs no global constructors or destructors, so two entries do.
const (
	constructors, startName = "llvm.mlir.global_ctors", "mlirgo.start"
	destructors, stopName   = "llvm.mlir.global_dtors", "mlirgo.stop"
)

// addStartAndStop adds those entries, and erases the lists that they stand for.
func addStartAndStop(module mlir.Operation) error {
	text := new(strings.Builder)
	first, last := takeList(module, constructors, "ctors"), []string(nil)
	if codegen.HasLLVM() { // MLIR's engine runs them itself, even once Python has it
		last = takeList(module, destructors, "dtors")
		slices.Reverse(last)
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(first, last)))) {
		fmt.Fprintf(text, "llvm.func %s()\n", symbolRef(name))
	}
	writeCalls(text, startName, first)
	writeCalls(text, stopName, last)
	return lower.Append(module, text.String())
}

func writeCalls(text *strings.Builder, name string, callees []string) {
	fmt.Fprintf(text, "llvm.func @%s(%%frame: !llvm.ptr) {\n", name)
	b := &body{Builder: text}
	for _, callee := range callees {
		fmt.Fprintf(b, "llvm.call %s() : !llvm.ptr, () -> ()\n", b.value("llvm.mlir.addressof %s : !llvm.ptr", symbolRef(callee)))
	}
	text.WriteString("llvm.return\n}\n")
}

// takeList erases the ops of a name, and returns the functions that they list, by priority.
func takeList(module mlir.Operation, opName, attribute string) (names []string) {
	type entry struct {
		name     string
		priority int64
	}
	var entries []entry
	for _, op := range slices.Collect(module.Region(0).Block(0).Operations()) {
		if op.Name() != opName {
			continue
		}
		functions, _ := op.Attribute(attribute)
		priorities, _ := op.Attribute("priorities")
		for i := range functions.(mlir.ArrayAttr).NumElements() {
			entries = append(entries, entry{
				functions.(mlir.ArrayAttr).Element(i).(mlir.SymbolRefAttr).Root(),
				priorities.(mlir.ArrayAttr).Element(i).(mlir.IntegerAttr).Int64(),
			})
		}
		op.Erase()
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.priority, b.priority) })
	for _, e := range entries {
		names = append(names, e.name)
	}
	return names
}
