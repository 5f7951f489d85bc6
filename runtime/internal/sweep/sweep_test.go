package sweep

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

var isFull = os.Getenv("MLIRGO_SWEEP") != ""

// sample returns all items in a full sweep, and else every nth.
func sample[T any](items []T, n int) (chosen []T) {
	for i, item := range items {
		if isFull || i%n == 0 {
			chosen = append(chosen, item)
		}
	}
	return chosen
}

func need22(t *testing.T) {
	if mlir.Version() < 22 {
		t.Skip("the cases are written for MLIR 22")
	}
}

// refused are the ops that the default lowering does not take, and the case that shows it.
var refused = map[string]string{
	"memref.dma_start": "memref.dma", "memref.dma_wait": "memref.dma",
	"vector.vscale": "vector.scalable", "vector.scalable.insert": "vector.scalable", "vector.scalable.extract": "vector.scalable",
}

// The list of ops is the one that mlir-tblgen wrote into MLIR's headers.
func TestEveryOpHasACase(t *testing.T) {
	need22(t)
	covered := map[string]bool{}
	note := func(text string) {
		for op := range expect.Module(t, text).Operation().Preorder() {
			covered[op.Name()] = true
		}
	}
	var text strings.Builder
	for _, c := range numberCases() {
		if c.container == "" {
			text.WriteString(c.text())
		}
	}
	note(text.String())
	for _, dialect := range shapedDialects {
		text.Reset()
		for _, c := range shapedCases(t, dialect, "f32") {
			text.WriteString(c.text)
		}
		note(text.String())
	}
	name := regexp.MustCompile(`getOperationName\(\) \{\s*return ::llvm::StringLiteral\("([\w.]+)"\)`)
	for _, folder := range []string{"Arith", "Math", "Complex", "Index", "Tensor", "MemRef", "SCF", "Linalg", "Vector"} {
		files, _ := filepath.Glob(filepath.Join(mlirtest.Install(t).IncludeDir(), "mlir/Dialect", folder, "IR/*.h.inc"))
		count := 0
		for _, file := range files {
			header, err := os.ReadFile(file)
			expect.OK(t, err)
			for _, m := range name.FindAllSubmatch(header, -1) {
				if count++; !covered[string(m[1])] {
					t.Errorf("no case has %s", m[1])
				}
			}
		}
		if count == 0 {
			t.Errorf("found no op of %s", folder)
		}
	}
}

// flatten appends the numbers in a scalar, an array or a jit.MemRef.
func flatten(numbers []float64, v reflect.Value) []float64 {
	switch {
	case v.CanInt():
		return append(numbers, float64(v.Int()))
	case v.CanFloat():
		return append(numbers, v.Float())
	case v.CanComplex():
		return append(numbers, real(v.Complex()), imag(v.Complex()))
	case v.Kind() == reflect.Struct:
		return flatten(numbers, v.FieldByName("Data"))
	case v.Kind() == reflect.Interface:
		return flatten(numbers, v.Elem())
	}
	for i := range v.Len() {
		numbers = flatten(numbers, v.Index(i))
	}
	return numbers
}

// compare returns an error unless two lists agree to within a relative tolerance.
func compare(got, want []float64, tolerance float64) error {
	near := func(a, b float64) bool {
		return a == b || math.IsNaN(a) && math.IsNaN(b) || !math.IsInf(b, 0) && math.Abs(a-b) <= tolerance*math.Abs(b)
	}
	if len(want) == 0 || !slices.EqualFunc(got, want, near) {
		return fmt.Errorf("got %v, want %v", got, want)
	}
	return nil
}
