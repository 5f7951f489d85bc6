package gen

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const hookPreamble = `include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; let dependentDialects = ["::mlir::LLVM::LLVMDialect"]; }
`

// A goDialect is a folder for a dialect that is written in Go.
type goDialect struct {
	*testing.T
	Config
	td string
}

func newGoDialect(t *testing.T, records string) *goDialect {
	d := &goDialect{T: t, Config: Config{Out: t.TempDir(), Link: LinkGo}}
	d.td = d.write("D.td", hookPreamble+records)
	return d
}

func (d *goDialect) write(name, content string) string {
	path := filepath.Join(d.Out, name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		d.Fatal(err)
	}
	return path
}

func (d *goDialect) hooks(source string) *goDialect {
	d.write("hooks.go", "package d\n"+source)
	return d
}

// generated returns the package's code, or the error.
func (d *goDialect) generated() string {
	output, err := Generate(d.Context(), d.Config, d.td)
	if err != nil {
		return "error: " + err.Error()
	}
	var all []byte
	for _, content := range output.Files() {
		all = append(all, content...)
	}
	return string(all)
}

func (d *goDialect) listed() string { return fmt.Sprintln(List(d.Context(), d.Config, d.td)) }

// want checks that text has each part, and none that starts with "-".
func (d *goDialect) want(text string, parts ...string) {
	d.Helper()
	text = strings.Join(strings.Fields(text), " ")
	for _, part := range parts {
		if part, unwanted := strings.CutPrefix(part, "-"); strings.Contains(text, part) == unwanted {
			d.Errorf("having %s should be %t in\n%.1500s", part, !unwanted, text)
		}
	}
}

const binaryOps = `
class D_Binary<string name, list<Trait> traits = []> : Op<D, name, traits> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
  let hasVerifier = 1;
}
def D_AddOp : D_Binary<"add", [Commutative, DeclareOpInterfaceMethods<InferTypeOpInterface>]> { let hasFolder = 1; }
def D_SubOp : D_Binary<"sub">;
def D_OddOp : Op<D, "odd", [Commutative, Pure]> { let hasVerifier = 1; }
`

func TestHooksAreNamedUnlessPartial(t *testing.T) {
	d := newGoDialect(t, binaryOps)
	d.want(d.generated(), "mlirimpl.LinkGo", "UpgradeMlirgoIfUndefinedV2", `Dependencies: []string{"llvm"}`,
		"Verify: (func(SubOp) error)(SubOp.verify)", "(func(AddOp, dialect.Constants) dialect.Folded)(AddOp.fold)",
		"func Add(b *mlir.Builder, lhs, rhs mlir.Value, opts ...AddOpts)")
	d.Partial = true
	d.hooks("func (SubOp) verify() error { return nil }")
	d.want(d.generated(), "(SubOp.verify)", "-AddOp.fold", "-AddOp.verify", "func Add(b *mlir.Builder, resultType mlir.Type, lhs, rhs mlir.Value)")
	d.want(d.listed(), "{hook d.add AddOp.fold missing; it is needed for hasFolder in d.add}", "-SubOp.verify", "{unseen d.add:InferTypeOpInterface")
}

func TestSharedHooks(t *testing.T) {
	d := newGoDialect(t, binaryOps+`def D_CastOp : Op<D, "cast", [DeclareOpInterfaceMethods<CastOpInterface>]>;`).hooks(`
func (SubOp) verify() error
func verifyBinary(mlir.Operation) error
func verifyCommutative(mlir.Operation) error
func areCastCompatibleCastOpInterface(inputs, outputs []mlir.Type) bool`)
	d.want(d.generated(), "(SubOp.verify)", "-AddOp.verify", "-OddOp.verify",
		"Verify: (func(mlir.Operation) error)(verifyBinary), Fold:", "(verifyCommutative)", "(areCastCompatibleCastOpInterface)(inputs, outputs)")
	d.hooks("func verifyPure(mlir.Operation) error\nfunc verifyCommutative(mlir.Operation) error")
	d.want(d.generated(), "hooks.go:3: verifyCommutative and verifyPure could both serve as OddOp.verify")
}

func TestNearMisses(t *testing.T) {
	d := newGoDialect(t, binaryOps)
	d.Partial = true
	for source, want := range map[string]string{
		"func (AddOp) verfiy() error":                    "hooks.go:2: AddOp.verfiy is no hook, and nothing calls it; did you mean AddOp.verify?",
		"func (AddOp) Verify() error":                    "did you mean AddOp.verify?",
		"func (AddOp) caninline() bool":                  "did you mean AddOp.canInline?",
		"func verifyBinry(mlir.Operation) error":         "did you mean verifyBinary?",
		"func (AddOp) verify() bool":                     "the hook AddOp.verify must be func (op AddOp) verify() error",
		"func (*AddOp) verify() error":                   "must be func (op AddOp) verify() error",
		"func verifyBinary(AddOp) error":                 "must be func verifyBinary(op mlir.Operation) error",
		"func (SubOp) fold(dialect.Constants) any":       "SubOp.fold would never be called, since the .td file does not ask for it with hasFolder",
		"func materializeConstant()":                     "with hasConstantMaterializer",
		"func (SubOp) fold() {}\nvar _ = SubOp.fold":     "-error:",
		"func (other) verfiy() {}":                       "-error:",
		"func verifyBinary(op ir.Operation) (err error)": "-error:",
		"type e = error\nfunc (AddOp) verify() e":        "-error:",
	} {
		d.want(d.hooks(source).generated(), want)
	}
}

func TestHooksWithoutTheirLinkMode(t *testing.T) {
	d := newGoDialect(t, binaryOps)
	notes := func(link Link, source string) (all string) {
		d.Link, d.Note = link, func(note string) { all += note }
		d.want(d.hooks(source).generated(), "-error:")
		return all
	}
	const hook = "func (SubOp) verify() error"
	d.want(notes("", hook), "hooks.go:2: SubOp.verify looks like a hook, but only --link=go")
	d.want(notes("", hook+"\nvar _ = SubOp.verify"), "-hook")
	d.want(notes(LinkNone, hook), "-hook")
}

func TestNameThatMLIRCouldNotParse(t *testing.T) {
	for _, name := range []string{"my.toy", "my-toy"} {
		d := newGoDialect(t, `def Mine : Dialect { let name = "`+name+`"; let cppNamespace = "::mine"; } def NopOp : Op<Mine, "nop">;`)
		d.want(d.generated(), "error:", "D.td:", "use only letters")
	}
}

func TestHooksPrintsWhatIsLacking(t *testing.T) {
	d := newGoDialect(t, binaryOps).hooks("func verifyBinary(mlir.Operation) error")
	source, err := Hooks(t.Context(), d.Config, d.td)
	d.want(fmt.Sprint(string(source), err), "package d", `"github.com/mlirgo/mlirgo/runtime/dialect"`, "func (op OddOp) verify() error {",
		"func (op AddOp) inferResultTypes() ([]mlir.Type, error) {", "-SubOp", "-canInline")
}

func TestWhatODSStatesNeedsNoHook(t *testing.T) {
	d := newGoDialect(t, `
def D_LoadOp : Op<D, "load", [MemoryEffects<[MemWrite<AutomaticAllocationScopeResource, 1, FullEffect>]>]> {
  let arguments = (ins I64Prop:$line, I32:$at, Arg<AnyMemRef, "", [MemRead]>:$from);
  let results = (outs AnyType:$low, AnyType:$high);
}
def D_CallOp : Op<D, "call", [CallOpInterface]> { let arguments = (ins UnitAttr:$tail, SymbolRefAttr:$target, I1:$guard, Variadic<AnyType>:$values); }
def D_IfOp : Op<D, "if", [BranchOpInterface, AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyType>:$noOperands, Variadic<AnyType>:$yes_args);
  let successors = (successor AnySuccessor:$yesDest, AnySuccessor:$noDest, AnySuccessor:$trap);
}
def D_Tile : TypeDef<D, "Tile", [ShapedTypeInterface]> { let typeName = "d.tile"; let parameters = (ins ArrayRefParameter<"int64_t">:$dims, AnyFloat:$of); }`)
	d.want(d.generated(), `{Kind: "Write", Resource: "mlir::SideEffects::AutomaticAllocationScopeResource", Stage: 1, Full: true}`,
		`{Kind: "Read", On: dialectimpl.RoleOperand, Member: 1}`, `ResultNames: []string{"low", "high"}`, "func (op LoadOp) SetLine(v int64)",
		"Callee: dialectimpl.RoleAttr, CalleeMember: 1, Arguments: 1", "Forwarded: []int{1, 0, -1}",
		`Shape: "dims", Element: "of"`, `{Param: 1, Constraint: "floating-point", Check: "(isa _ float)"}`,
		"func NewTileType(ctx *mlir.Context, dims []int64, of mlir.FloatType) TileType")
	d.want(d.listed(), "-{hook", "-{unseen", "-{unchecked")
}

func TestListShowsWhatMLIRWillNotSee(t *testing.T) {
	d := newGoDialect(t, `
def D_Small : Type<CPred<"isSmall($_self)">, "small">;
def D_Tidy : NativeOpTrait<"Tidy">;
def D_LoopOp : Op<D, "loop", [LoopLikeOpInterface, D_Tidy, HasParent<"::other::FuncOp">, CallOpInterface]> {
  let arguments = (ins Variadic<D_Small>:$steps, SymbolRefArrayAttr:$uses);
}`)
	d.want(d.listed(), "{unseen d.loop:LoopLikeOpInterface", "{unseen d.loop:HasParent", "{unseen d.loop:CallOpInterface - name the callee",
		"{unchecked d.loop:D_Tidy checkTidy", "write func checkSmall(t mlir.Type) bool}", "-d.loop:uses check")
	d.hooks("func checkTidy(mlir.Operation) error\nfunc checkSmall(mlir.Type) bool")
	d.want(d.listed(), "-checkTidy", "-checkSmall")
	d.want(d.generated(), "{Func: (func(mlir.Operation) error)(checkTidy)}", "{Of: dialectimpl.RoleOperand, Member: 0, Func: (func(mlir.Type) bool)(checkSmall)}")
}

func TestListShowsOverriddenMethods(t *testing.T) {
	d := newGoDialect(t, `
include "mlir/Interfaces/FunctionInterfaces.td"
def D_FuncOp : Op<D, "func", [DeclareOpInterfaceMethods<FunctionOpInterface, ["verifyType"]>]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{ ::mlir::SymbolTable::Visibility getVisibility(); }];
}
def D_JumpOp : Op<D, "jump", [DeclareOpInterfaceMethods<BranchOpInterface, ["areTypesCompatible", "getSuccessorForOperands"]>]> {
  let successors = (successor AnySuccessor:$dest);
}
def D_WhileOp : Op<D, "while", [RegionBranchTerminatorOpInterface]> { let arguments = (ins I1:$again, Variadic<AnyType>:$values); }
def D_GuessOp : Op<D, "guess", [DeclareOpInterfaceMethods<InferTypeOpInterface, ["refineReturnTypes"]>]> { let results = (outs AnyType:$guess); }`)
	d.hooks("func (GuessOp) inferResultTypes() ([]mlir.Type, error)")
	d.want(d.listed(), "{unchecked d.func:FuncOpType checkFuncOpType", "{unseen d.func:getVisibility", "{unseen d.jump:areTypesCompatible",
		"JumpOp.successorFor", "{unseen d.while:RegionBranchTerminatorOpInterface", "GuessOp.compatibleResultTypes", "-FuncOpBody")
}

func TestListShowsDialectFlagsWithoutEffect(t *testing.T) {
	d := newGoDialect(t, "")
	d.write("D.td", strings.Replace(hookPreamble, `let name = "d";`, `let name = "d"; let isExtensible = 1; let usePropertiesForAttributes = 0;`, 1)+
		`def D_NopOp : Op<D, "nop">;`)
	d.want(d.listed(), "{unseen d:isExtensible", "{unseen d:usePropertiesForAttributes")
}
