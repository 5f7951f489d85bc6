// Package aot compiles a module ahead of time: to an object file, assembly, bitcode
// or optimized LLVM IR, for any machine that LLVM knows.
//
// What the module only declares is left for the linker, as are the C library and
// its libm. The code is position independent, so it fits an executable or a shared
// library. Private functions stay inside the file.
package aot

import (
	"cmp"
	"io"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/compile"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/internal/native/codegen"
	"github.com/mlirgo/mlirgo/runtime/internal/native/targets"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// Format is a kind of file that [Compile] writes.
type Format int

// The formats. Bitcode and LLVMIR are written after LLVM's optimizations.
const (
	Object Format = iota
	Assembly
	Bitcode
	LLVMIR
)

var formats = map[Format]int{Object: codegen.Object, Assembly: codegen.Assembly, Bitcode: codegen.Bitcode, LLVMIR: codegen.Text}

// CompileOpts are the options of [Compile].
type CompileOpts struct {
	// Format is what to write. The default is [Object].
	Format Format
	// Lowering takes the module to the llvm dialect. The default is jit.DefaultLowering.
	Lowering pass.Pass
	// OptLevel is LLVM's optimization level, from 0 to 3. The default is 2.
	OptLevel *int
	// Triple names the target, such as "aarch64-linux-gnu". The default is the
	// module's llvm.target_triple, or else this machine's.
	Triple string
	// CPU is a processor such as "x86-64-v3", or "native" for this machine's. The
	// default is the triple's oldest, so the code runs on all.
	CPU string
	// Features turns some of the CPU's features on or off, as in "+avx2,-fma".
	Features string
}

var initializeTargets = sync.OnceFunc(targets.InitializeAll)

// Compile lowers a copy of m, compiles it and writes the file to w. It writes
// nothing unless all went well. It takes at most one CompileOpts.
func Compile(w io.Writer, m *mlir.Module, opts ...CompileOpts) error {
	o := diag.SoleOpts(opts)
	if w == nil {
		diag.Fail("%s: the writer is nil", compile.Failed)
	}
	stated := compile.StatedTriple(m)
	format, known := formats[o.Format]
	if !known {
		return diag.Errorf("%s: there is no Format %d", compile.Failed, o.Format)
	}
	level, err := compile.Level(o.OptLevel)
	if err = cmp.Or(err, compile.CheckLLVM(compile.Failed)); err != nil {
		return err
	}
	initializeTargets()
	lowered, err := lower.Module(m, o.Lowering, nil)
	if err != nil {
		return err
	}
	defer lowered.Close()
	triple := codegen.NormalTriple(cmp.Or(o.Triple, compile.StatedTriple(lowered), stated, codegen.HostTriple()))
	file, err := compile.File(lowered, compile.Machine{Triple: triple, CPU: o.CPU, Features: o.Features, Level: level}, compile.FileOpts{Format: format})
	if err != nil {
		return err
	}
	if _, err := io.WriteString(w, file); err != nil {
		return diag.Wrapped("cannot write the compiled module", err)
	}
	return nil
}
