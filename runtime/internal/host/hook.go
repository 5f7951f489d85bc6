package host

import (
	"fmt"
	"reflect"
	"runtime"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// hookAs returns a hook of a table as an F, or nil. Generated code has had the
// compiler check its signature. That differs from F at most by having a view for
// an mlir.Operation, or a wrapper for its node, and those are passed alike.
func hookAs[F any](hook any) F {
	return *(*F)(unsafe.Pointer(&(*[2]unsafe.Pointer)(unsafe.Pointer(&hook))[1]))
}

// nonsense returns the error for what a hook has returned, at the hook's line.
func nonsense(hook any, format string, args ...any) error {
	err := diag.New(nil, fmt.Sprintf(format, args...))
	pc := reflect.ValueOf(hook).Pointer()
	err.Caller.File, err.Caller.Line = runtime.FuncForPC(pc).FileLine(pc)
	return err
}

type (
	op        = mlir.Operation
	maker     = func(*mlir.Builder, mlir.Attribute, mlir.Type) mlir.Value
	attrCheck = func(op, int, mlir.NamedAttribute) error
)

type dialectHooks struct {
	materializeConstant                            maker
	castForCall                                    func(*mlir.Builder, mlir.Value, mlir.Type) mlir.Value
	canonicalizationPatterns                       func() []rewrite.Pattern
	verifyOperationAttribute                       func(op, mlir.NamedAttribute) error
	verifyArgumentAttribute, verifyResultAttribute attrCheck

	patterns []patternGroup
}

func newDialectHooks(d *table.Definition) (h dialectHooks) {
	take(&h.materializeConstant, d.MaterializeConstant)
	take(&h.castForCall, d.CastForCall)
	take(&h.canonicalizationPatterns, d.CanonicalizationPatterns)
	take(&h.verifyOperationAttribute, d.VerifyOperationAttribute)
	take(&h.verifyArgumentAttribute, d.VerifyArgumentAttribute)
	take(&h.verifyResultAttribute, d.VerifyResultAttribute)
	return h
}

func take[F any](field *F, hook any) { *field = hookAs[F](hook) }

type opHooks struct {
	verify, verifyRegions                    func(op) error
	foldOne                                  func(op, dialect.Constants) dialect.Folded
	foldMany                                 func(op, dialect.Constants) []dialect.Folded
	canonicalize                             func(op, *mlir.Builder) error
	canonicalizationPatterns                 func(op) []rewrite.Pattern
	inferResultTypes                         func(op) ([]mlir.Type, error)
	compatibleResultTypes, areCastCompatible func(op, []mlir.Type, []mlir.Type) bool
	isGraphRegion                            func(op, int) bool
	memoryEffects                            func(op) []dialect.Effect
	verifySymbolUses                         func(op, dialect.Symbols) error
	signature                                func(op) mlir.FunctionType
	successorFor                             func(op, dialect.Constants) mlir.Block
	asmResultNames                           func(op) []string
	asmArgumentNames                         func(op, mlir.Region) []string

	speculatable, isDeclaration, canDiscardOnUseEmpty, canInline func(op) bool
}

func newOpHooks(d *table.OpDefinition) (h opHooks) {
	if d.Fold != nil && reflect.TypeOf(d.Fold).Out(0).Kind() == reflect.Slice {
		take(&h.foldMany, d.Fold)
	} else {
		take(&h.foldOne, d.Fold)
	}
	take(&h.verify, d.Verify)
	take(&h.verifyRegions, d.VerifyRegions)
	take(&h.canonicalize, d.Canonicalize)
	take(&h.canonicalizationPatterns, d.CanonicalizationPatterns)
	take(&h.inferResultTypes, d.InferResultTypes)
	take(&h.compatibleResultTypes, d.CompatibleResultTypes)
	take(&h.areCastCompatible, d.AreCastCompatible)
	take(&h.isGraphRegion, d.IsGraphRegion)
	take(&h.memoryEffects, d.MemoryEffects)
	take(&h.verifySymbolUses, d.VerifySymbolUses)
	take(&h.signature, d.Signature)
	take(&h.successorFor, d.SuccessorFor)
	take(&h.asmResultNames, d.AsmResultNames)
	take(&h.asmArgumentNames, d.AsmArgumentNames)
	take(&h.speculatable, d.Speculatable)
	take(&h.isDeclaration, d.IsDeclaration)
	take(&h.canDiscardOnUseEmpty, d.CanDiscardOnUseEmpty)
	take(&h.canInline, d.CanInline)
	return h
}
