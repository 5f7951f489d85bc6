package definition

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// opInterfaces are those that the runtime has a model of, with what each needs besides the op's row.
var opInterfaces = map[string]func(opPlanner){
	"ArgAndResultAttrsOpInterface":      nil,
	"BranchOpInterface":                 opPlanner.branch,
	"BytecodeOpInterface":               nil,
	"CallOpInterface":                   opPlanner.call,
	"CallableOpInterface":               opPlanner.callable,
	"CastOpInterface":                   func(o opPlanner) { o.require("areCastCompatible", "CastOpInterface") },
	"ConditionallySpeculatable":         opPlanner.speculation,
	"FunctionOpInterface":               opPlanner.function,
	"InferTypeOpInterface":              opPlanner.inference,
	"MemoryEffectOpInterface":           opPlanner.effects,
	"OpAsmOpInterface":                  opPlanner.asmNames,
	"RegionBranchTerminatorOpInterface": opPlanner.regionTerminator,
	"RegionKindInterface":               opPlanner.regionKind,
	"SymbolOpInterface":                 opPlanner.symbol,
	"SymbolUserOpInterface":             opPlanner.symbolUser,
}

// fixedMethods are those that the runtime always answers as the interface does by default.
var fixedMethods = map[string][]string{
	"BranchOpInterface":   {"areTypesCompatible", "getSuccessorBlockArgument"},
	"CallOpInterface":     {"resolveCallable", "resolveCallableInTable"},
	"FunctionOpInterface": {"cloneTypeWith"},
	"OpAsmOpInterface":    {"getAsmBlockNames"},
	"SymbolOpInterface":   {"getNameAttr", "getSymbolUses", "getVisibility", "replaceAllSymbolUses", "setName", "setVisibility", "symbolKnownUseEmpty"},
}

// overrides notes the methods of an interface that the op's C++ would replace, and no hook can.
func (o opPlanner) overrides(name string) {
	for _, method := range fixedMethods[name] {
		if o.op.Defines(method) {
			o.gap(method, "there is no hook for it, so MLIR gets the default of "+name)
		}
	}
}

func (o opPlanner) function() {
	for _, method := range []string{"verifyBody", "verifyType"} {
		if o.op.Defines(method) {
			o.checkOp(strings.ReplaceAll(o.op.View, "_", "")+strings.TrimPrefix(method, "verify"), method+" is C++")
		}
	}
}

// regionTerminator is served for an op that passes on all its operands.
func (o opPlanner) regionTerminator() {
	if !o.has("ReturnLike") && len(o.op.Operands) > 1 {
		o.drop("RegionBranchTerminatorOpInterface", "only C++ knows which operands it passes on")
	}
}

func (o opPlanner) effects() {
	if !o.op.StatesEffects && !o.require("memoryEffects", "MemoryEffectsOpInterface") {
		o.drop("MemoryEffectOpInterface", "it needs the hook memoryEffects")
	}
}

func (o opPlanner) speculation() {
	if !o.has("AlwaysSpeculatableImplTrait") && !o.has("RecursivelySpeculatableImplTrait") {
		o.require("speculatable", "ConditionallySpeculatable")
	}
}

func (o opPlanner) regionKind() {
	if !o.has("HasOnlyGraphRegion") {
		o.require("isGraphRegion", "RegionKindInterface")
	}
}

func (o opPlanner) symbol() {
	o.def.OptionalSymbol = o.op.Defines("isOptionalSymbol") && !o.op.Returned("isOptionalSymbol").IsName("false")
	answer := o.op.Returned("isDeclaration")
	callee, _ := answer.Callee()
	o.def.DeclaredIfEmpty = len(o.op.Regions) == 1 && (callee == "isExternal" || answer.Is(cpp.Method) && answer.Text == "empty")
	if o.def.DeclaredIfEmpty {
		o.optional("isDeclaration")
	} else {
		o.requireIf("isDeclaration", "isDeclaration")
	}
	o.requireIf("canDiscardOnUseEmpty", "canDiscardOnUseEmpty")
}

// symbolUser does not guess where someone else's op looks for its symbols, or what they must be.
func (o opPlanner) symbolUser() {
	if !o.optional("verifySymbolUses") && o.finder.Partial() {
		o.drop("SymbolUserOpInterface", "it needs the hook verifySymbolUses")
	}
}

func (o opPlanner) callable() {
	if t := named(o.op.Attrs, "function_type"); t != nil && t.Attr.Builtin == "FunctionType" {
		o.optional("signature")
	} else if !o.require("signature", "CallableOpInterface") {
		for _, name := range []string{"CallableOpInterface", "FunctionOpInterface"} {
			if slices.Contains(o.op.Interfaces, name) {
				o.drop(name, "it needs the hook signature")
			}
		}
	}
}

func (o opPlanner) asmNames() {
	o.requireIf("asmResultNames", "getAsmResultNames")
	o.requireIf("asmArgumentNames", "getAsmBlockArgumentNames")
	if o.op.Defines("getDefaultDialect") {
		o.def.DefaultDialect = o.op.Dialect
		if name, ok := o.op.Returned("getDefaultDialect").Unquoted(); ok {
			o.def.DefaultDialect = name
		}
	}
}

// A Call says where a call has its callee and its arguments.
type Call struct {
	Callee    *ods.Member
	Arguments *ods.Member // nil if it passes none
}

func isSymbol(m *ods.Member) bool {
	return m.Role == ods.Attribute && (m.Attr.Kind == ods.AttrSymbol || m.Attr.Builtin == "SymbolRefAttr")
}

func isRepeated(m *ods.Member) bool {
	return m.Arity == ods.Variadic || m.Arity == ods.VariadicOfVariadic
}

func (o opPlanner) call() {
	callees := those(o.op.Arguments, func(m *ods.Member) bool { return isSymbol(m) || m.Role == ods.Operand && m.Arity == ods.Single })
	c := &Call{Callee: named(callees, "callee")}
	if symbols := those(callees, isSymbol); c.Callee == nil && len(symbols) == 1 {
		c.Callee = symbols[0]
	}
	others := those(o.op.Operands, func(m *ods.Member) bool { return m != c.Callee })
	groups := those(others, func(m *ods.Member) bool { return m.Arity == ods.Variadic })
	if m := named(groups, "arguments", "args", "operands", "inputs", "callee_operands", "calleeOperands", "argOperands", "arg_operands"); m != nil {
		groups = []*ods.Member{m}
	} else if len(groups) == 0 {
		groups = others
	}
	switch {
	case c.Callee == nil:
		o.drop("CallOpInterface", `name the callee's attribute or operand "callee"`)
	case len(groups) > 1:
		o.drop("CallOpInterface", `name the operands that the callee receives "arguments"`)
	case len(groups) == 1:
		c.Arguments = groups[0]
		fallthrough
	default:
		o.def.Call = c
	}
}

func (o opPlanner) branch() {
	groups := those(o.op.Operands, func(m *ods.Member) bool { return m.Arity != ods.Single })
	forwarded := make([]*ods.Member, len(o.op.Successors))
	for i, successor := range o.op.Successors {
		if alike := those(groups, func(m *ods.Member) bool { return stem(m.Name) == stem(successor.Name) }); len(alike) == 1 {
			forwarded[i] = alike[0]
		}
	}
	switch repeated := those(groups, isRepeated); {
	case !slices.ContainsFunc(repeated, func(m *ods.Member) bool { return !slices.Contains(forwarded, m) }), !slices.Contains(forwarded, nil):
	case len(repeated) == len(forwarded):
		forwarded = repeated
	default:
		o.drop("BranchOpInterface", `name each successor's operands after it, as "trueDestOperands" for "trueDest"`)
		return
	}
	o.def.Forwarded = forwarded
	o.requireIf("successorFor", "getSuccessorForOperands")
}

// stem returns what the names of a successor and of its operands have in common.
func stem(name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	for _, suffix := range []string{"s", "operand", "argument", "arg", "destination", "dest", "successor", "block"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}
