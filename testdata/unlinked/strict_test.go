package unlinked_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR must accept any dialect once this package is imported, but the runtime must not.
func TestMisspeltDialectsAreRefused(t *testing.T) {
	const unknown = `unknown dialect "lvm"`
	for _, attr := range []string{"tuple<!lvm.ptr>", "[#lvm<x>]", "!checked.row<!lvm.ptr, [1]>", "tensor<1xi8, #lvm.x>"} {
		text := "module attributes {a.a = [!checked.token, !llvm.ptr, \"!not.this\"],\n a.b = " + attr + "} {}"
		lenient, strict := mlir.NewContext(), mlir.NewContext()
		defer lenient.Close()
		defer strict.Close()
		lenient.AllowUnregisteredDialects(true)
		m, err := lenient.ParseModule(text)
		if err != nil {
			t.Fatal(err)
		}
		wantFault(t, strict, text, "line 2: "+unknown)
		var code bytes.Buffer
		if err := m.WriteBytecode(&code); err != nil {
			t.Fatal(err)
		}
		_, fromBytecode := strict.ReadBytecode(&code)
		_, alone := strict.ParseAttribute(attr)
		for _, err := range []error{fromBytecode, alone} {
			if err == nil || !strings.Contains(err.Error(), unknown) {
				t.Errorf("%s: got %v", attr, err)
			}
		}
	}
}
