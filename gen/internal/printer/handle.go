package printer

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/mlirgo/mlirgo/gen/internal/names"
)

func (f *file) handleName() string { return f.pkg.Table + "Handle" }

// handle prints the only file that has cgo. It declares the C function itself,
// so that it needs no header.
func (f *file) handle() {
	getter := "mlirgoHandleOf_" + names.CName(f.pkg.Name)
	f.CgoPreamble(fmt.Sprintf(`typedef struct { void *ptr; } MlirgoDialectHandle;
MlirgoDialectHandle %[1]s(void);
static void *%[2]s(void) { return %[1]s().ptr; }`, f.Handle, getter))
	d := docf("%s returns the dialect's handle. Name the library that defines it in a \"#cgo LDFLAGS\" line of another file in this package.", f.handleName())
	f.function(f.handleName(), d).Params().Qual("unsafe", "Pointer").Add(body(jen.Return(jen.Qual("C", getter).Call())))
}
