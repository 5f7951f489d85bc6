package definition

import "github.com/mlirgo/mlirgo/gen/internal/hook"

type signature struct {
	params, results []hook.Param
	static          bool
	askedBy         string // what makes it a hook; "" if anything may have it
	doc             string
}

// params takes names and types in turn.
func params(pairs ...string) (list []hook.Param) {
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, hook.Param{Name: pairs[i], Type: pairs[i+1]})
	}
	return list
}

func results(types ...string) (list []hook.Param) {
	for _, t := range types {
		list = append(list, hook.Param{Type: t})
	}
	return list
}

var (
	anOp   = hook.Param{Name: "op", Type: "mlir.Operation"}
	aType  = hook.Param{Name: "t", Type: "mlir.Type"}
	anAttr = hook.Param{Name: "a", Type: "mlir.Attribute"}

	fails, tells = results("error"), results("bool")
	constants    = params("c", "dialect.Constants")
	indexedAttr  = params("op", "mlir.Operation", "index", "int", "attr", "mlir.NamedAttribute")
)

// signatures has every hook but those of syntax and the checks. Each fills the
// field of the runtime's tables that has its name.
var signatures = map[string]signature{
	"verify": {nil, fails, false, "hasVerifier or genVerifyDecl",
		"checks what ODS cannot say, once all that ODS does say holds."},
	"verifyRegions": {nil, fails, false, "hasRegionVerifier",
		"checks the op after the ops inside it."},
	"fold": {constants, results("dialect.Folded"), false, "hasFolder",
		"returns the value or constant attribute that each result equals, or nil. c.Of gives an operand's constant."},
	"canonicalize": {params("b", "*mlir.Builder"), fails, false, "hasCanonicalizeMethod",
		"rewrites the op into a simpler form, or leaves it alone. b builds before it."},
	"canonicalizationPatterns": {nil, results("[]rewrite.Pattern"), true, "hasCanonicalizer",
		"returns patterns for the pass canonicalize."},
	"inferResultTypes": {nil, results("[]mlir.Type", "error"), false, "InferTypeOpInterface",
		"works out the result types from the operands and attributes. The op may have no results yet."},
	"compatibleResultTypes": {params("inferred", "[]mlir.Type", "actual", "[]mlir.Type"), tells, true, "InferTypeOpInterface",
		"reports whether the op may have other result types than the inferred ones."},
	"areCastCompatible": {params("inputs", "[]mlir.Type", "outputs", "[]mlir.Type"), tells, true, "CastOpInterface",
		"reports whether the op can cast between these types."},
	"isGraphRegion": {params("index", "int"), tells, true, "RegionKindInterface",
		"reports whether a region's values may be used before they are defined."},
	"memoryEffects": {nil, results("[]dialect.Effect"), false, "DeclareOpInterfaceMethods<MemoryEffectsOpInterface>",
		"returns all that the op does to memory."},
	"speculatable": {nil, tells, false, "DeclareOpInterfaceMethods<ConditionallySpeculatable>",
		"reports whether the op may run where the program would not have reached it."},
	"verifySymbolUses": {params("s", "dialect.Symbols"), fails, false, "SymbolUserOpInterface",
		"checks the symbols that the op refers to."},
	"isDeclaration": {nil, tells, false, "Symbol",
		"reports whether the symbol is defined elsewhere."},
	"canDiscardOnUseEmpty": {nil, tells, false, "Symbol",
		"reports whether the symbol may be erased once nothing uses it."},
	"signature": {nil, results("mlir.FunctionType"), false, "CallableOpInterface",
		"returns the types that the op takes and returns when it is called."},
	"successorFor": {constants, results("mlir.Block"), false, "BranchOpInterface",
		"returns the block that constant operands select, or the zero Block."},
	"asmResultNames": {nil, results("[]string"), false, "OpAsmOpInterface",
		"returns what the printer calls each result."},
	"asmArgumentNames": {params("r", "mlir.Region"), results("[]string"), false, "OpAsmOpInterface",
		"returns what the printer calls each argument of a region."},
	"canInline": {nil, tells, false, "",
		"reports whether the op may be inlined into a caller."},
	"asmAlias": {nil, results("string"), false, "",
		`returns the alias that the printer gives it, or "".`},

	"materializeConstant": {params("b", "*mlir.Builder", "value", "mlir.Attribute", "t", "mlir.Type"), results("mlir.Value"), false,
		"hasConstantMaterializer", "builds the constant for what a fold returned, or returns the zero Value."},
	"castForCall": {params("b", "*mlir.Builder", "v", "mlir.Value", "t", "mlir.Type"), results("mlir.Value"), false, "",
		"converts an argument or result of a call that is being inlined, or returns the zero Value."},
	"verifyOperationAttribute": {params("op", "mlir.Operation", "attr", "mlir.NamedAttribute"), fails, false, "hasOperationAttrVerify",
		"checks an attribute, on any op, whose name starts with the dialect's."},
	"verifyArgumentAttribute": {indexedAttr, fails, false, "hasRegionArgAttrVerify",
		"checks an attribute, on a function's argument, whose name starts with the dialect's."},
	"verifyResultAttribute": {indexedAttr, fails, false, "hasRegionResultAttrVerify",
		"checks an attribute, on a function's result, whose name starts with the dialect's."},
}

// AskedBy returns, by a hook's name, what ODS must say for it to be called.
func AskedBy() map[string]string {
	asked := map[string]string{"parse": "hasCustomAssemblyFormat", "print": "hasCustomAssemblyFormat"}
	for name, s := range signatures {
		asked[name] = s.askedBy
	}
	return asked
}
