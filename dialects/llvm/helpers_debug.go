package llvm

import (
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/llvmimpl"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// Debug information, alias scopes and access groups are built from distinct attributes.
func init() { llvmimpl.KeepIdentities(&_llvmDialect) }

// NewDIExpressionElemAttr returns one step of a [DIExpressionAttr]. opcode is a name such as "DW_OP_plus_uconst".
func NewDIExpressionElemAttr(ctx *mlir.Context, opcode string, arguments ...uint64) DIExpressionElemAttr {
	if !mlirtext.IsKeyword(opcode) {
		mlirimpl.Fail("cannot make #llvm.di_expression_elem: %q is not the name of an opcode", opcode)
	}
	texts := make([]string, len(arguments))
	for i, argument := range arguments {
		texts[i] = strconv.FormatUint(argument, 10)
	}
	if len(arguments) > 0 {
		opcode += "(" + strings.Join(texts, ", ") + ")"
	}
	return helper.Make(ctx, ParseDIExpressionAttr, "#llvm.di_expression<["+opcode+"]>").Operations()[0]
}
