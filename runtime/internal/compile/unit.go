// Package compile takes a lowered module to machine code, for packages jit and aot.
package compile

import (
	"errors"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/codegen"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Failed is how the errors of a compilation start.
const Failed = "cannot compile the module"

// Native is the CPU that stands for this machine's, with all its features.
const Native = "native"

// The attributes of a module that say what machine it is for.
const (
	tripleAttr = "llvm.target_triple"
	layoutAttr = "llvm.data_layout"
)

// A Machine is what code is compiled for, and how.
type Machine struct {
	Triple, CPU, Features string
	Level                 int
	JIT                   bool
}

// Level checks an optimization level, and returns the default for nil.
func Level(level *int) (int, error) {
	const usual, highest = 2, 3
	if level == nil {
		return usual, nil
	}
	if *level < 0 || *level > highest {
		return 0, diag.Errorf("%s: OptLevel is %d, but must be from 0 to %d", Failed, *level, highest)
	}
	return *level, nil
}

// CheckLLVM returns an error if this program cannot reach LLVM.
func CheckLLVM(failed string) error {
	if codegen.HasLLVM() {
		return nil
	}
	return diag.New(errors.ErrUnsupported, failed+": that needs MLIR's own libraries, but this program links those of the Python bindings")
}

// StatedTriple returns the triple that a module names, or "".
func StatedTriple(m *mlir.Module) string {
	attr, _ := m.Operation().Attribute(tripleAttr)
	if triple, ok := attr.(mlir.StringAttr); ok {
		return triple.Value()
	}
	return ""
}

// IsHost reports whether code for a triple runs on this machine. Its vendor does not matter.
func IsHost(triple string) bool {
	parts, host := strings.Split(codegen.NormalTriple(triple), "-"), strings.Split(codegen.HostTriple(), "-")
	const system = 2
	return parts[0] == host[0] && (len(parts) <= system || parts[system] == "unknown" || parts[system] == host[system])
}

// A unit is a module on its way through LLVM.
type unit struct{ codegen.Unit }

func (u unit) close() { codegen.FreeUnit(u.Unit) }

// newUnit returns a unit for a machine, which the caller must close.
func newUnit(machine Machine) (unit, error) {
	if strings.ContainsRune(machine.Triple+machine.CPU+machine.Features, 0) {
		return unit{}, diag.Errorf("%s: the triple, the CPU or the features hold a zero byte", Failed)
	}
	if machine.Features != "" {
		for feature := range strings.SplitSeq(machine.Features, ",") {
			if !strings.HasPrefix(feature, "+") && !strings.HasPrefix(feature, "-") {
				return unit{}, diag.Errorf(`%s: the feature %q must start with + or -, as in "+avx2,-fma"`, Failed, feature)
			}
		}
	}
	if machine.CPU == Native && !IsHost(machine.Triple) {
		return unit{}, diag.Errorf("%s: the CPU %q is this machine's, but the triple is %s", Failed, Native, machine.Triple)
	}
	u := unit{codegen.NewUnit()}
	if ok, why := codegen.SetMachine(u.Unit, machine.Triple, machine.CPU, machine.Features, machine.Level, machine.JIT); !ok {
		defer u.close()
		return unit{}, u.failure(why)
	}
	return u, nil
}

func (u unit) kind() error {
	if codegen.UnitHasCrashed(u.Unit) {
		return diag.ErrCrashed
	}
	return nil
}

func (u unit) failure(why string) error {
	line, _, _ := strings.Cut(why, "\n")
	if native.IsAboutInlineAssembly(line) {
		line = "invalid inline assembly: " + line
	}
	return diag.New(u.kind(), Failed+": "+line)
}

func (u unit) translate(failed string, m *mlir.Module) error {
	c, op := core.Op(m.Operation()).Get()
	ok, why, report := codegen.TranslateToUnit(c.Native(), u.Unit, op)
	c.Deliver(report.Diagnostics)
	switch {
	case ok:
		return nil
	case why != "":
		failed += ": " + why
	case len(report.Diagnostics) == 0:
		failed += ": LLVM's verifier refuses it, and has printed the reason to standard error"
	}
	return diag.New(u.kind(), failed, report.Diagnostics...)
}

// optimize translates m for the unit's machine, and runs LLVM's passes.
func (u unit) optimize(m *mlir.Module, machine Machine) error {
	// The translation already works out sizes and alignments.
	m.Operation().SetAttribute(tripleAttr, mlir.NewStringAttr(m.Context(), machine.Triple))
	m.Operation().SetAttribute(layoutAttr, mlir.NewStringAttr(m.Context(), codegen.DataLayout(u.Unit)))
	if err := u.translate(Failed, m); err != nil {
		return err
	}
	if ok, why := codegen.OptimizeUnit(u.Unit); !ok {
		return u.failure(why)
	}
	return nil
}

func (u unit) emit(format int, onCopy bool) (string, error) {
	ok, output := codegen.EmitUnit(u.Unit, format, onCopy)
	if !ok {
		return "", u.failure(output)
	}
	return output, nil
}

// Text returns a lowered module as LLVM IR, not optimized and for no machine in particular.
func Text(m *mlir.Module) (string, error) {
	const failed = "cannot translate the module to LLVM IR"
	if err := CheckLLVM(failed); err != nil {
		return "", err
	}
	u := unit{codegen.NewUnit()}
	defer u.close()
	if err := u.translate(failed, m); err != nil {
		return "", err
	}
	return u.emit(codegen.Text, false)
}

// ForJIT returns a lowered module as an object file for this process.
func ForJIT(m *mlir.Module, level int) (string, error) {
	machine := Machine{Triple: codegen.HostTriple(), CPU: Native, Level: level, JIT: true}
	u, err := newUnit(machine)
	if err != nil {
		return "", err
	}
	defer u.close()
	if err := u.optimize(m, machine); err != nil {
		return "", err
	}
	return u.emit(codegen.Object, false)
}
