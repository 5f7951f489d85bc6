package printer

import (
	"strings"
	"unicode"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// pages has the name of each upstream dialect's page, which ODS does not record.
var pages = map[string]string{
	"acc": "OpenACCDialect", "affine": "Affine", "amdgpu": "AMDGPU", "amx": "AMX",
	"arith": "ArithOps", "arm_neon": "ArmNeon", "arm_sme": "ArmSME", "arm_sve": "ArmSVE",
	"async": "AsyncDialect", "bufferization": "BufferizationOps", "builtin": "Builtin",
	"cf": "ControlFlowDialect", "complex": "ComplexOps", "dlti": "DLTIDialect", "emitc": "EmitC",
	"func": "Func", "gpu": "GPU", "index": "IndexOps", "irdl": "IRDL", "linalg": "Linalg",
	"llvm": "LLVM", "math": "MathOps", "memref": "MemRef", "ml_program": "MLProgramOps",
	"mpi": "MPI", "nvgpu": "NVGPU", "nvvm": "NVVMDialect", "omp": "OpenMPDialect",
	"pdl": "PDLOps", "pdl_interp": "PDLInterpOps", "ptr": "PtrOps", "quant": "QuantDialect",
	"rocdl": "ROCDLDialect", "scf": "SCFDialect", "shape": "ShapeDialect", "shard": "Shard",
	"smt": "SMT", "sparse_tensor": "SparseTensorOps", "spirv": "SPIR-V", "tensor": "TensorOps",
	"tosa": "TOSA", "transform": "Transform", "ub": "UBOps", "vcix": "VCIXDialect",
	"vector": "Vector", "wasmssa": "WasmSSAOps", "x86vector": "X86Vector", "xegpu": "XeGPU",
	"xevm": "XeVMDialect",
}

// page returns the address of the dialect's upstream page, or "".
func (f *file) page() string {
	if page := pages[f.pkg.Name]; page != "" && f.pkg.Link == names.LinkUpstream {
		return "https://mlir.llvm.org/docs/Dialects/" + page + "/"
	}
	return ""
}

// anchor returns the fragment for an op's heading, "arith.addi (arith::AddIOp)".
func anchor(op *ods.Op) string {
	heading := op.Name() + "-" + strings.TrimPrefix(op.Namespace, "mlir") + op.Class
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}
