package printer

import (
	"fmt"

	"github.com/dave/jennifer/jen"
)

// handleFunction returns the C function that MLIR_DEFINE_CAPI_DIALECT_REGISTRATION defines.
func handleFunction(dialect string) string { return "mlirGetDialectHandle__" + dialect + "__" }

func (f *file) handleName() string { return f.pkg.Table + "Handle" }

// handle prints the only file that has cgo. It declares the C function itself,
// so that it needs no header. The dialect's name must be a C identifier.
func (f *file) handle() {
	getter := "mlirgoHandleOf_" + f.pkg.Name
	f.CgoPreamble(fmt.Sprintf(`typedef struct { void *ptr; } MlirgoDialectHandle;
MlirgoDialectHandle %[1]s(void);
static void *%[2]s(void) { return %[1]s().ptr; }`, handleFunction(f.pkg.Name), getter))
	d := docf("%s returns the dialect's handle. Name the library that defines it in a \"#cgo LDFLAGS\" line of another file in this package.", f.handleName())
	f.function(f.handleName(), d).Params().Qual("unsafe", "Pointer").Add(body(jen.Return(jen.Qual("C", getter).Call())))
}
