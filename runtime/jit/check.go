package jit

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This file refuses what would make LLVM end the process.

// A target is a kind of machine that has ops and intrinsics of its own.
type target struct {
	name       string
	goarch     string // "" if Go does not run on it
	dialects   []string
	intrinsics []string // the word after "llvm."
}

var targets = [...]target{
	{"a GPU", "", []string{"gpu", "nvvm", "rocdl", "spirv", "xevm"}, []string{"nvvm", "amdgcn", "r600", "spv", "dx"}},
	{"x86", "amd64", []string{"x86vector", "amx"}, []string{"x86"}},
	{"Arm", "arm64", []string{"arm_neon", "arm_sve", "arm_sme"}, []string{"aarch64"}},
	{"RISC-V", "riscv64", []string{"vcix"}, []string{"riscv"}},
	{"POWER", "ppc64le", nil, []string{"ppc"}},
	{"IBM Z", "s390x", nil, []string{"s390"}},
	{"LoongArch", "loong64", nil, []string{"loongarch"}},
	{"another processor", "", nil, []string{"arm", "bpf", "hexagon", "mips", "ve", "wasm", "xcore"}},
}

func firstWord(name string) string {
	word, _, _ := strings.Cut(name, ".")
	return word
}

// targetOf returns the machine that an op is meant for, or nil for any.
func targetOf(op mlir.Operation) *target {
	var intrinsic string
	switch op.Name() {
	case "llvm.call_intrinsic":
		intrinsic = stringAttr(op, "intrin")
	case llvmFuncOp:
		intrinsic = symbolName(op)
	}
	intrinsic, isIntrinsic := strings.CutPrefix(intrinsic, "llvm.")
	for i := range targets {
		t := &targets[i]
		if slices.Contains(t.dialects, firstWord(op.Name())) || isIntrinsic && slices.Contains(t.intrinsics, firstWord(intrinsic)) {
			return t
		}
	}
	return nil
}

func refuse(op mlir.Operation, format string, args ...any) error {
	c, ptr := core.Op(op).Get()
	return diag.New(nil, "", c.Complaint(ptr, format, args...))
}

// checkLowered returns an error for the first op that has no translation to LLVM IR.
func checkLowered(m *mlir.Module) error {
	var cast, foreign mlir.Operation
	for op := range m.Operation().Preorder() {
		switch dialect := firstWord(op.Name()); {
		case op.Name() == "builtin.unrealized_conversion_cast":
			cast = cmp.Or(cast, op)
		case dialect == "builtin", dialect == "llvm", dialect == "omp", dialect == "acc":
		case targetOf(op) != nil: // only some of these have a translation
			foreign = cmp.Or(foreign, op)
		default:
			return refuse(op, "is not lowered to the llvm dialect: add a pass that lowers it")
		}
	}
	switch {
	case !cast.IsValid():
		return nil
	case foreign.IsValid():
		return refuse(foreign, "is for %s, and the module is not fully lowered for that", targetOf(foreign).name)
	}
	return refuse(cast, "is left over: the lowering must end with reconcile-unrealized-casts")
}

// checkCompilable returns an error unless a lowered module can be compiled and linked for this machine.
func checkCompilable(m *mlir.Module) error {
	var assembly mlir.Operation
	checked := map[string]bool{}
	for op := range m.Operation().Preorder() {
		if err := checkOp(op); err != nil {
			return diag.Wrapped(cannotCompile, err)
		}
		if err := checkReferences(m, op, checked); err != nil {
			return diag.Wrapped(cannotCompile, err)
		}
		if _, has := op.Attribute("llvm.module_asm"); has || op.Name() == "llvm.inline_asm" {
			assembly = op
		}
	}
	if assembly.IsValid() {
		return checkAssembly(m)
	}
	return nil
}

func checkOp(op mlir.Operation) error {
	if t := targetOf(op); t != nil && t.goarch != runtime.GOARCH {
		return refuse(op, "is for %s, but the JIT compiles for this machine's %s processor", t.name, runtime.GOARCH)
	}
	if runtime.GOARCH != "amd64" {
		return nil
	}
	for _, value := range slices.AppendSeq(slices.Collect(op.Operands()), op.Results()) {
		if vector, ok := value.Type().(mlir.VectorType); ok && vector.IsScalable() {
			return refuse(op, "uses the scalable %v, which this machine's %s processor lacks", vector, runtime.GOARCH)
		}
	}
	return nil
}

// checkReferences looks for the definition of each external symbol that op is the first to use.
func checkReferences(m *mlir.Module, op mlir.Operation, checked map[string]bool) error {
	for _, attr := range op.Attributes() {
		symbol, ok := attr.(mlir.SymbolRefAttr)
		if !ok || checked[symbol.Root()] {
			continue
		}
		name := symbol.Root()
		checked[name] = true
		if strings.HasPrefix(name, "llvm.") || isLoaded(name) {
			continue
		}
		if declared, ok := m.Operation().LookupSymbol(name); ok && isExternal(declared) {
			return refuse(op, "uses @%s, which neither the module, this program nor EngineOpts.Libraries defines", name)
		}
	}
	return nil
}

func isExternal(op mlir.Operation) bool {
	if op.Name() != llvmFuncOp && op.Name() != "llvm.mlir.global" || op.Region(0).NumBlocks() > 0 {
		return false
	}
	_, hasValue := op.Attribute("value")
	return !hasValue && linkage(op) == "external"
}

// linkage returns the linkage of an llvm.func or a global, such as "internal".
func linkage(op mlir.Operation) string {
	attr, ok := op.Attribute("linkage")
	if !ok {
		return "external"
	}
	return strings.TrimSuffix(strings.TrimPrefix(attr.String(), "#llvm.linkage<"), ">")
}
