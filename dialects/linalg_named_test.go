package dialects_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/dialects/linalg"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// namedOps lists the helpers by the ranks of their operands, with s for a scalar.
var namedOps = map[string][]any{
	"110": {linalg.Dot},
	"111": {linalg.Conv1D},
	"121": {linalg.Vecmat},
	"211": {linalg.Matvec},
	"22": {
		linalg.Copy, linalg.Exp, linalg.Log, linalg.Abs, linalg.Ceil, linalg.Floor, linalg.NegF, linalg.Reciprocal, linalg.Round,
		linalg.Sqrt, linalg.Rsqrt, linalg.Square, linalg.Tanh, linalg.Erf,
	},
	"222": {
		linalg.Matmul, linalg.Add, linalg.Sub, linalg.Mul, linalg.Div, linalg.DivUnsigned, linalg.Max, linalg.Min, linalg.PowF,
		linalg.Conv2D,
	},
	"2222":  {linalg.Select},
	"22ss2": {linalg.QuantizedMatmul},
	"232":   {linalg.BatchVecmat},
	"313": {
		linalg.PoolingNcwMax, linalg.PoolingNcwSum, linalg.PoolingNwcMax, linalg.PoolingNwcMaxUnsigned, linalg.PoolingNwcMin,
		linalg.PoolingNwcMinUnsigned, linalg.PoolingNwcSum,
	},
	"322":   {linalg.BatchMatvec},
	"323":   {linalg.DepthwiseConv1DNcwCw, linalg.DepthwiseConv1DNwcWc},
	"332":   {linalg.BatchReduceMatmul},
	"333":   {linalg.BatchMatmul, linalg.Conv1DNcwFcw, linalg.Conv1DNwcWcf, linalg.Conv3D},
	"334":   {linalg.DepthwiseConv1DNwcWcm},
	"33ss3": {linalg.QuantizedBatchMatmul},
	"424": {
		linalg.PoolingNchwMax, linalg.PoolingNchwSum, linalg.PoolingNhwcMax, linalg.PoolingNhwcMaxUnsigned, linalg.PoolingNhwcMin,
		linalg.PoolingNhwcMinUnsigned, linalg.PoolingNhwcSum,
	},
	"434":   {linalg.DepthwiseConv2DNchwChw, linalg.DepthwiseConv2DNhwcHwc},
	"43ss4": {linalg.DepthwiseConv2DNhwcHwcQ},
	"444":   {linalg.Mmt4D, linalg.Conv2DNchwFchw, linalg.Conv2DNhwcFhwc, linalg.Conv2DNhwcHwcf},
	"445":   {linalg.DepthwiseConv2DNhwcHwcm},
	"44ss4": {linalg.Conv2DNchwFchwQ, linalg.Conv2DNhwcFhwcQ, linalg.Conv2DNhwcHwcfQ},
	"44ss5": {linalg.DepthwiseConv2DNhwcHwcmQ},
	"535":   {linalg.PoolingNdhwcMax, linalg.PoolingNdhwcMin, linalg.PoolingNdhwcSum},
	"545":   {linalg.DepthwiseConv3DNcdhwCdhw, linalg.DepthwiseConv3DNdhwcDhwc},
	"555": {
		linalg.BatchMmt4D, linalg.Conv2DNgchwFgchw, linalg.Conv2DNgchwGfchw, linalg.Conv2DNhwgcGfhwc, linalg.Conv3DNcdhwFcdhw,
		linalg.Conv3DNdhwcDhwcf,
	},
	"556":   {linalg.DepthwiseConv3DNdhwcDhwcm},
	"55ss5": {linalg.Conv2DNgchwGfchwQ, linalg.Conv2DNhwgcGfhwcQ, linalg.Conv3DNdhwcDhwcfQ},
	"s2":    {linalg.Fill},
	"sss2":  {linalg.FillRng2D},
}

func helperName(helper any) string {
	name := runtime.FuncForPC(reflect.ValueOf(helper).Pointer()).Name()
	return name[strings.LastIndexByte(name, '.')+1:]
}

// buildNamed adds a function that calls helper, and returns the op that it built.
// It takes each operand's element type from element.
func buildNamed(t *testing.T, m *mlir.Module, helper any, container, ranks string, element func(i int) string, opts ...any) (op mlir.Operation, err error) {
	var inputs []string
	for i, rank := range ranks {
		if inputs = append(inputs, element(i)); rank != 's' {
			inputs[i] = container + "<" + strings.Repeat("?x", int(rank-'0')) + inputs[i] + ">"
		}
	}
	name := fmt.Sprintf("%s %d", helperName(helper), m.Body().NumOperations())
	funcops.Func(mlir.NewBuilder(m.Body()), name, parseTypes(t, m.Context(), inputs...), nil, func(b *mlir.Builder, args values) {
		in := []reflect.Value{reflect.ValueOf(b)}
		for _, arg := range args {
			in = append(in, reflect.ValueOf(arg))
		}
		for _, o := range opts {
			in = append(in, reflect.ValueOf(o))
		}
		var result mlir.Value
		err = mlir.Try(func() { result = reflect.ValueOf(helper).Call(in)[0].Interface().(mlir.Value) })
		op, _ = b.Block().First()
		if op.IsValid() != (err == nil) || result.IsValid() != (err == nil && container == "tensor") {
			t.Errorf("%s: op %v and result %v do not fit the error %v", name, op.IsValid(), result.IsValid(), err)
		}
	})
	return op, err
}

// The custom syntax of a named op leaves out its region, so mlir-opt builds its own to compare with.
func TestNamedOpsHaveTheRegionsThatMLIRGivesThem(t *testing.T) {
	m := newModule(t)
	for _, ranks := range slices.Sorted(maps.Keys(namedOps)) {
		for _, helper := range namedOps[ranks] {
			name := helperName(helper)
			element := func(i int) string {
				switch {
				case name == "FillRng2D":
					return []string{"f64", "f64", "i32", "f32"}[i]
				case name == "Select" && i == 0:
					return "i1"
				case strings.Contains(name, "Unsigned"):
					return "i32"
				}
				return "f32"
			}
			for _, container := range []string{"tensor", "memref"} {
				op, err := buildNamed(t, m, helper, container, ranks, element)
				if err != nil {
					t.Errorf("%s: %v", name, err)
				} else if got := strings.ReplaceAll(op.Name(), "_", ""); !strings.EqualFold(got, "linalg."+name) {
					t.Errorf("%s built %s", name, op.Name())
				}
			}
		}
	}
	wantModule(t, m, m.String())
}

func TestNamedOpsConvertAsMLIRDoes(t *testing.T) {
	m := newModule(t)
	numbers := []string{"i1", "i8", "i32", "f16", "f64", "complex<f32>", "complex<f64>"}
	for _, from := range numbers {
		for _, to := range numbers {
			element := func(i int) string { return []string{from, to}[i] }
			for _, opts := range [][]any{nil, {linalg.CopyOpts{Cast: new(linalg.TypeFnCastUnsigned)}}} {
				_, err := buildNamed(t, m, linalg.Copy, "tensor", "22", element, opts...)
				if loses := strings.HasPrefix(from, "complex") && !strings.HasPrefix(to, "complex"); (err != nil) != loses {
					t.Errorf("from %s to %s: got the error %v", from, to, err)
				}
			}
		}
	}
	wantModule(t, m, m.String())
}

// MLIR's own region builders abort on many of these.
func TestNamedOpsRefuseOrMatchOnAnyOperands(t *testing.T) {
	m, random := newModule(t), rand.New(rand.NewPCG(1, 2))
	elements := []string{"i1", "i8", "i32", "ui8", "index", "bf16", "f16", "f64", "complex<f32>", "complex<i8>", "vector<2xf32>"}
	built, refused := 0, 0
	for _, ranks := range slices.Sorted(maps.Keys(namedOps)) {
		for _, helper := range namedOps[ranks] {
			for _, usual := range elements {
				element := func(int) string {
					if random.IntN(4) == 0 {
						return elements[random.IntN(len(elements))]
					}
					return usual
				}
				changed := []byte(ranks)
				if random.IntN(3) == 0 {
					changed[random.IntN(len(changed))] = "s0127"[random.IntN(5)]
				}
				if _, err := buildNamed(t, m, helper, "tensor", string(changed), element); err == nil {
					built++
				} else {
					refused++
				}
			}
		}
	}
	if built < 100 || refused < 100 {
		t.Errorf("built %d ops and refused %d, want many of each", built, refused)
	}
	wantModule(t, m, m.String())
}

func TestEveryLinalgOpWithARegionHasAHelper(t *testing.T) {
	tested := []string{"Generic", "Map", "Reduce", "Transpose", "Broadcast", "Contract", "Elementwise"}
	for _, helpers := range namedOps {
		for _, helper := range helpers {
			tested = append(tested, helperName(helper))
		}
	}
	source, err := os.ReadFile(mlirtest.Path(t, "dialects/linalg/linalg_ops_gen.go"))
	if err != nil {
		t.Fatal(err)
	}
	var withRegion []string
	for _, match := range regexp.MustCompile(`func \(op (\w+)Op\) \w+\(\) mlir.Region`).FindAllSubmatch(source, -1) {
		withRegion = append(withRegion, string(match[1]))
	}
	slices.Sort(tested)
	if slices.Sort(withRegion); !slices.Equal(tested, withRegion) {
		t.Errorf("the helpers are\n%v\nbut the ops with a region are\n%v", tested, withRegion)
	}
}
