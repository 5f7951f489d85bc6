package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A target is a kind of machine that has ops and intrinsics of its own.
type target struct {
	name       string
	triples    []string // how its triples start
	dialects   []string
	intrinsics []string // the word after "llvm."
}

var targets = [...]target{
	{"a GPU", []string{"nvptx", "amdgcn", "r600", "spir", "dxil"}, []string{"gpu", "nvvm", "rocdl", "spirv", "xevm"}, []string{"nvvm", "amdgcn", "r600", "spv", "dx"}},
	{"x86", []string{"x86", "i386", "i486", "i586", "i686", "amd64"}, []string{"x86vector", "amx"}, []string{"x86"}},
	{"Arm", []string{"aarch64", "arm", "thumb"}, []string{"arm_neon", "arm_sve", "arm_sme"}, []string{"aarch64", "arm"}},
	{"RISC-V", []string{"riscv"}, []string{"vcix"}, []string{"riscv"}},
	{"POWER", []string{"powerpc", "ppc"}, nil, []string{"ppc"}},
	{"IBM Z", []string{"s390", "systemz"}, nil, []string{"s390"}},
	{"LoongArch", []string{"loongarch"}, nil, []string{"loongarch"}},
	{"another processor", []string{"bpf", "hexagon", "mips", "ve", "wasm", "xcore"}, nil, []string{"bpf", "hexagon", "mips", "ve", "wasm", "xcore"}},
}

// targetOf returns the machine that an op is meant for, or nil for any.
func targetOf(op mlir.Operation) *target {
	var intrinsic string
	switch op.Name() {
	case "llvm.call_intrinsic":
		intrinsic = stringAttr(op, "intrin")
	case LLVMFuncOp:
		intrinsic = Name(op)
	}
	intrinsic, isIntrinsic := strings.CutPrefix(intrinsic, "llvm.")
	for i := range targets {
		t := &targets[i]
		if slices.Contains(t.dialects, dialectOf(op.Name())) || isIntrinsic && slices.Contains(t.intrinsics, dialectOf(intrinsic)) {
			return t
		}
	}
	return nil
}

func targetOfTriple(triple string) *target {
	for i := range targets {
		if slices.ContainsFunc(targets[i].triples, func(start string) bool { return strings.HasPrefix(triple, start) }) {
			return &targets[i]
		}
	}
	return nil
}

// checkLowered returns an error for the first op that has no translation to LLVM IR.
func checkLowered(module mlir.Operation) error {
	var cast, foreign mlir.Operation
	for op := range module.Preorder() {
		switch dialect := dialectOf(op.Name()); {
		case op.Name() == castOp:
			cast = cmp.Or(cast, op)
		case dialect == "builtin", dialect == "llvm", dialect == "omp", dialect == "acc":
		case targetOf(op) != nil: // only some of these have a translation
			foreign = cmp.Or(foreign, op)
		default:
			return Refuse(op, "is not lowered to the llvm dialect: add a pass that lowers it")
		}
	}
	switch {
	case !cast.IsValid():
		return nil
	case foreign.IsValid():
		return Refuse(foreign, "is for %s, and the module is not fully lowered for that", targetOf(foreign).name)
	}
	return Refuse(cast, "is left over: the lowering must end with reconcile-unrealized-casts")
}

// CheckFor returns an error for the first op of a lowered module that the machine of
// a triple lacks. LLVM would not say where it is. goal says what compiles for that machine.
func CheckFor(module mlir.Operation, triple, goal string) error {
	machine := targetOfTriple(triple)
	scales := machine == nil || machine.name == "Arm" || machine.name == "RISC-V"
	for op := range module.Preorder() {
		if t := targetOf(op); t != nil && t != machine {
			return Refuse(op, "is for %s, but %s", t.name, goal)
		}
		if scales {
			continue
		}
		if op.Name() == "llvm.intr.vscale" {
			return Refuse(op, "needs scalable vectors, but %s", goal)
		}
		for _, value := range slices.AppendSeq(slices.Collect(op.Operands()), op.Results()) {
			if vector, ok := value.Type().(mlir.VectorType); ok && vector.IsScalable() {
				return Refuse(op, "uses the scalable %v, but %s", vector, goal)
			}
		}
	}
	return nil
}

// FirstUsers maps each symbol that is referred to, to the first op that does.
func FirstUsers(module mlir.Operation) map[string]mlir.Operation {
	users := map[string]mlir.Operation{}
	for op := range module.Preorder() {
		for _, attr := range op.Attributes() {
			if symbol, ok := attr.(mlir.SymbolRefAttr); ok && !users[symbol.Root()].IsValid() {
				users[symbol.Root()] = op
			}
		}
	}
	return users
}
