package jit_test

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// A debugger steps by the line table. An optimizing code generator would merge and reorder these lines.
func TestObjectAtLevelZeroKeepsEachLine(t *testing.T) {
	needLLVM(t)
	e := compile(t, `llvm.func @f(%p: !llvm.ptr, %x: i64, %y: i64) -> i64 {
	  llvm.store %x, %p : i64, !llvm.ptr
	  llvm.store %y, %p : i64, !llvm.ptr
	  %z = llvm.load %p : !llvm.ptr -> i64
	  %product = llvm.mul %z, %z : i64
	  llvm.store %product, %p : i64, !llvm.ptr
	  llvm.return %y : i64
	}`, jit.EngineOpts{OptLevel: new(0), Lowering: pass.Named("ensure-debug-info-scope-on-llvm-func")})
	var object bytes.Buffer
	expect.OK(t, e.WriteObject(&object))
	file, err := elf.NewFile(bytes.NewReader(object.Bytes()))
	expect.OK(t, err)
	data, err := file.DWARF()
	expect.OK(t, err)
	unit, err := data.Reader().Next()
	expect.OK(t, err)
	table, err := data.LineReader(unit)
	expect.OK(t, err)
	var lines []int
	for row := new(dwarf.LineEntry); table.Next(row) == nil; {
		if row.IsStmt {
			lines = append(lines, row.Line)
		}
	}
	if lines = slices.Compact(lines); !slices.Equal(lines, []int{1, 2, 3, 4, 5, 6, 7}) {
		t.Errorf("a debugger would step through the lines %v", lines)
	}
}

// LLVM takes over the signals only once, when it first writes a file, so this needs a new process.
func TestOtherGoroutinesRecoverDuringWriteObject(t *testing.T) {
	needLLVM(t)
	if os.Getenv("JIT_TEST_CHILD") == "" {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(child.Environ(), "JIT_TEST_CHILD=1")
		mlirtest.Output(t, child)
		return
	}
	started := make(chan struct{})
	go func() {
		close(started)
		for t.Context().Err() == nil {
			var none *int
			expect.Outcome(func() { *none = 1 })
		}
	}()
	<-started
	expect.OK(t, compile(t, square).WriteObject(io.Discard))
}
