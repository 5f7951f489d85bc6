package printer

import "fmt"

// lean prints the file that links an upstream dialect into a lean program. Only that kind compiles it.
func (f *file) lean() {
	f.HeaderComment("//go:build mlirgo_lean")
	f.CgoPreamble(fmt.Sprintf(`#ifdef %[1]s
// "mlir-go-gen env --static --lean" lists the functions that the dialect needs. Naming them links them.
typedef void Function(void);
Function %[1]s;
__attribute__((used)) static Function *const linked[] = {%[1]s};
#endif`, "MLIRGO_SYMBOLS_OF_"+f.pkg.Name))
}
