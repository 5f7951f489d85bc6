package lower

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Lowered code calls a few functions that the C library lacks. MLIR has them in
// libmlir_c_runner_utils.so; here they become part of the module that needs them.

// A routine is such a function.
type routine struct{ signature, definition string }

var (
	//go:embed support/copy.mlir
	copyText string
	//go:embed support/bf16.mlir
	bf16Text string
)

var support = map[string]routine{
	"memrefCopy":   {"void (i64, ptr, ptr)", copyText},
	"printI64":     printer("printI64", "%lld", "i64", "", ""),
	"printU64":     printer("printU64", "%llu", "i64", "", ""),
	"printF64":     printer("printF64", "%g", "f64", "", ""),
	"printF32":     printer("printF32", "%g", "f32", "%y = llvm.fpext %x : f32 to f64", "f64"),
	"printF16":     printer("printF16", "%g", "i16", "%f = llvm.bitcast %x : i16 to f16  %y = llvm.fpext %f : f16 to f64", "f64"),
	"printBF16":    printer("printBF16", "%g", "i16", "%f = llvm.bitcast %x : i16 to bf16  %y = llvm.fpext %f : bf16 to f64", "f64"),
	"printString":  printer("printString", "%s", "ptr", "", ""),
	"printOpen":    printer("printOpen", "( ", "", "", ""),
	"printClose":   printer("printClose", " )", "", "", ""),
	"printComma":   printer("printComma", ", ", "", "", ""),
	"printNewline": printer("printNewline", `\n`, "", "", ""),
}

// printer returns a routine that calls printf with its argument %x, if any, or with the %y that widen makes of it.
func printer(name, format, input, widen, wide string) routine {
	var parameter, argument, argumentType string
	if input != "" {
		t := strings.Replace(input, "ptr", "!llvm.ptr", 1)
		parameter, argument, argumentType = "%x: "+t, ", %x", ", "+t
	}
	if widen != "" {
		argument, argumentType = ", %y", ", "+wide
	}
	// The call is indirect, since the module may have declared printf with another type.
	return routine{"void (" + input + ")", fmt.Sprintf(`
		llvm.mlir.global private constant @%s.format("%s\00")
		llvm.func internal @%[1]s(%[3]s) {
		  %[4]s
		  %%format = llvm.mlir.addressof @%[1]s.format : !llvm.ptr
		  %%printf = llvm.mlir.addressof @printf : !llvm.ptr
		  llvm.call %%printf(%%format%[5]s) vararg(!llvm.func<i32 (ptr, ...)>) : !llvm.ptr, (!llvm.ptr%[6]s) -> i32
		  llvm.return
		}`, name, format, parameter, widen, argument, argumentType)}
}

// AddSupport defines the routines that a lowered module needs, but for those that
// supplied, which may be nil, accepts.
func AddSupport(module mlir.Operation, supplied func(name string) bool) error {
	symbols := Symbols(module)
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(support)) {
		if declares(symbols[name], support[name].signature) && (supplied == nil || !supplied(name)) {
			text.WriteString(support[name].definition)
		}
	}
	if strings.Contains(text.String(), "@printf") {
		text.WriteString("\nllvm.func @printf(!llvm.ptr, ...) -> i32\n")
	}
	if _, defined := symbols["__truncsfbf2"]; !defined && usesBF16(module) {
		text.WriteString(bf16Text)
	}
	if text.Len() == 0 {
		return nil
	}
	return Append(module, text.String())
}

func declares(op mlir.Operation, signature string) bool {
	return op.IsValid() && op.Name() == LLVMFuncOp && IsDeclaration(op) && FunctionType(op).String() == "!llvm.func<"+signature+">"
}

func usesBF16(module mlir.Operation) bool {
	bf16 := mlir.Type(module.Context().BF16())
	for op := range module.Preorder() {
		for result := range op.Results() {
			if elementOf(result.Type()) == bf16 {
				return true
			}
		}
	}
	return false
}

// NarrowSizes adapts a module to a C library whose size_t has 32 bits. MLIR allocates with an index, which has 64.
func NarrowSizes(module mlir.Operation) error {
	for name, signature := range map[string]string{"malloc": "ptr (i64)", "aligned_alloc": "ptr (i64, i64)"} {
		declaration, _ := module.LookupSymbol(name)
		if !declares(declaration, signature) {
			continue
		}
		count := strings.Count(signature, "i64")
		list := func(items ...string) string { return strings.Join(items[:count], ", ") }
		if err := declaration.RenameSymbol(name + ".wide"); err != nil {
			return err
		}
		err := Append(module, fmt.Sprintf(`llvm.func @%s(%s) -> !llvm.ptr
			llvm.func internal @%[1]s.wide(%[3]s) -> !llvm.ptr {
			  %%x = llvm.trunc %%a : i64 to i32
			  %%y = llvm.trunc %[4]s : i64 to i32
			  %%memory = llvm.call @%[1]s(%[5]s) : (%[2]s) -> !llvm.ptr
			  llvm.return %%memory : !llvm.ptr
			}`, name, list("i32", "i32"), list("%a: i64", "%b: i64"), []string{"%a", "%b"}[count-1], list("%x", "%y")))
		if err != nil {
			return err
		}
	}
	return nil
}
