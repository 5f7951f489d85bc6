package mlir_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A type that is defined as one of core's inherits its fields, and go doc would not show them.
func TestCoreLeaksNoFields(t *testing.T) {
	for _, sample := range []any{
		new(mlir.Context), new(mlir.Module), new(mlir.Builder), new(mlir.Operation), new(mlir.Value), new(mlir.Block),
		new(mlir.Region), new(mlir.Location), new(mlir.AffineExpr), new(mlir.AffineMap), new(mlir.IntegerSet),
		new(mlir.MemRefType), new(mlir.DenseElementsAttr), new(arith.AddIOp), new(arith.FastMathFlagsAttr),
	} {
		public := reflect.TypeOf(sample).Elem()
		for _, field := range reflect.VisibleFields(public) {
			if field.IsExported() {
				t.Errorf("%v has the field %s", public, field.Name)
			}
			if field.Anonymous && field.Type.PkgPath() == reflect.TypeFor[core.Context]().PkgPath() {
				for method := range reflect.PointerTo(field.Type).Methods() {
					t.Errorf("%v has the method %s of %v", public, method.Name, field.Type)
				}
			}
		}
	}
}

func TestPointerToViewIsRefused(t *testing.T) {
	add := find(t, parse(t, newContext(t), sample), "arith.addi")
	const message = "no op is a *arith.AddIOp: views are values, so write arith.AddIOp"
	expect.Panic(t, message, func() { mlir.As[*arith.AddIOp](add) })
	expect.Panic(t, message, func() { mlir.All[*arith.AddIOp](add) })
}

func TestStringers(t *testing.T) {
	m := parse(t, newContext(t), sample)
	for want, value := range map[string]any{
		"unknown":    mlir.Position{},
		"a.toy":      mlir.Position{File: "a.toy"},
		"a.toy:3":    mlir.Position{File: "a.toy", Line: 3},
		"a.toy:3:7":  mlir.Position{File: "a.toy", Line: 3, Column: 7},
		"arith.addi": present(find(t, m, "arith.addi").Schema()),
		"optional":   mlir.ArityOptional,
	} {
		wantEqual(t, fmt.Sprintf("a %T", value), fmt.Sprint(value), want)
	}
	body := fmt.Sprint(find(t, m, "func.func").Region(0))
	if !strings.HasPrefix(body, "{\n^bb0(%arg0: i32") || !strings.HasSuffix(body, "return %2 : i32\n}") {
		t.Errorf("the region prints as\n%s", body)
	}
}
