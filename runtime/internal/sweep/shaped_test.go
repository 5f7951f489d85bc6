package sweep

import (
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

var shapedDialects = []string{"tensor", "memref", "scf", "linalg", "vector"}

// A shapedCase is a function, whose arguments follow from their types.
type shapedCase struct {
	name, text string
	signature  mlir.FunctionType
}

var firstSymbol = regexp.MustCompile(`@(\w+)`)

func shapedCases(t *testing.T, dialect, element string) (cases []shapedCase) {
	file, err := os.ReadFile("testdata/" + dialect + ".mlir")
	expect.OK(t, err)
	paragraphs := strings.Split(string(file), "\n\n")[1:]
	if dialect == "linalg" {
		paragraphs = append(paragraphs, namedLinalgCases(element)...)
	}
	kind := element[:1]
	for _, text := range paragraphs {
		text = regexp.MustCompile(`(\b|x)T\b`).ReplaceAllString(text, "${1}"+element)
		text = strings.NewReplacer("ADD", "arith.add"+kind, "MUL", "arith.mul"+kind).Replace(text)
		cases = append(cases, shapedCase{name: firstSymbol.FindStringSubmatch(text)[1], text: text + "\n"})
	}
	return cases
}

// input returns the elements of argument n. They are small, so that no sum is rounded.
func input(n int, t mlir.Type) []float64 {
	shaped, ok := t.(mlir.ShapedType)
	if !ok {
		return []float64{2}
	}
	numbers := make([]float64, shaped.NumElements())
	for i := range numbers {
		numbers[i] = float64(1 + (5*i+3*n)%7)
	}
	return numbers
}

var goTypes = map[string]any{"i8": int8(0), "i32": int32(0), "i64": int64(0), "index": 0, "f32": float32(0), "f64": 0.0}

func goValue(t mlir.Type, numbers []float64) any {
	shaped, ok := t.(mlir.ShapedType)
	if !ok {
		return reflect.ValueOf(numbers[0]).Convert(reflect.TypeOf(goTypes[t.String()])).Interface()
	}
	element := reflect.TypeOf(goTypes[shaped.ElementType().String()])
	slice := reflect.MakeSlice(reflect.SliceOf(element), len(numbers), len(numbers))
	for i, x := range numbers {
		slice.Index(i).Set(reflect.ValueOf(x).Convert(element))
	}
	if _, isVector := t.(mlir.VectorType); !isVector {
		return slice.Interface()
	}
	for _, size := range slices.Backward(shaped.Shape()) {
		element = reflect.ArrayOf(int(size), element)
	}
	return reflect.NewAt(element, slice.UnsafePointer()).Elem().Interface()
}

func TestShapedOps(t *testing.T) {
	need22(t)
	for _, element := range sample([]string{"f32", "f64", "i8", "i32", "i64"}, 5) {
		for _, dialect := range shapedDialects {
			t.Run(dialect+"/"+element, func(t *testing.T) {
				ctx := mlir.NewContext()
				defer ctx.Close()
				cases := sample(shapedCases(t, dialect, element), 6)
				var forRunner []shapedCase
				for i := range cases {
					c := &cases[i]
					m, err := ctx.ParseModule(c.text)
					expect.OK(t, err)
					function, _ := m.Operation().LookupSymbol(c.name)
					signature, _ := function.Attribute("function_type")
					c.signature = signature.(mlir.TypeAttr).Value().(mlir.FunctionType)
					if name := dialect + "." + c.name; inGo[name] == nil && !isRefused(name) {
						forRunner = append(forRunner, *c)
					}
				}
				fromRunner := runWithMLIR(t, forRunner)
				for _, c := range cases {
					c.check(t, ctx, dialect, fromRunner[c.name])
				}
			})
		}
	}
}

func isRefused(name string) bool { return slices.Contains(slices.Collect(maps.Values(refused)), name) }

// check runs a case as it is, and as a function that also has a tensor, whose buffers are then freed.
func (c shapedCase) check(t *testing.T, ctx *mlir.Context, dialect string, want []float64) {
	name, variants := dialect+"."+c.name, []string{c.text}
	if !strings.Contains(c.text, "tensor") {
		variants = append(variants, strings.Replace(c.text, ") -> ", ", %extra: tensor<1xf32>) -> ", 1))
	}
	for extra, text := range variants {
		m, err := ctx.ParseModule(text)
		expect.OK(t, err)
		e, err := jit.NewEngine(m)
		if isRefused(name) != (err != nil) {
			t.Errorf("%s, variant %d: got the error %+v", name, extra, err)
		}
		if err != nil {
			continue
		}
		var args []any
		var inputs [][]float64
		for i := range c.signature.NumInputs() {
			inputs = append(inputs, input(i, c.signature.Input(i)))
			args = append(args, goValue(c.signature.Input(i), inputs[i]))
		}
		if reference := inGo[name]; reference != nil {
			want = reference(inputs)
		}
		got, err := e.Call(c.name, append(args, []any{[]float32{0}}[:extra]...)...)
		if e.Close(); err == nil {
			err = compare(flatten(nil, reflect.ValueOf(got)), want, 1e-5)
		}
		if err != nil {
			t.Errorf("%s, variant %d: %v", name, extra, err)
		}
	}
}

// inGo has the results of the cases that mlir-opt has no plain pipeline for.
var inGo = map[string]func(in [][]float64) []float64{
	"tensor.bitcast": func(in [][]float64) (bits []float64) {
		for _, x := range in[0] {
			bits = append(bits, float64(math.Float32bits(float32(x))))
		}
		return bits
	},
	"tensor.gather":       func(in [][]float64) []float64 { return pick(in[0], 3, 7, 11, 1, 5, 9, 9, 3) },
	"tensor.scatter":      func(in [][]float64) []float64 { return slices.Concat(in[1][4:], in[0][4:8], in[1][:4]) },
	"memref.alloca_scope": func(in [][]float64) []float64 { return pick(in[0], 1, 2, 3, 0) },
	"memref.generic_atomic_rmw": func(in [][]float64) []float64 {
		return []float64{in[0][0], in[0][1], 2 * in[0][2], in[0][3]}
	},
	"memref.atomic_product": func(in [][]float64) []float64 {
		a, b := in[0], in[1]
		return []float64{a[2], b[2], a[0], a[1], 2 * a[2], a[3], b[0], b[1], 2 * b[2], b[3]}
	},
	"linalg.pack":   func(in [][]float64) []float64 { return pick(slices.Concat(in[0], in[1]), 0, 1, 3, 4, 2, 6, 5, 6) },
	"linalg.unpack": func(in [][]float64) []float64 { return pick(in[0], 0, 1, 4, 2, 3, 6) },
	"linalg.softmax": func(in [][]float64) (out []float64) {
		for i, x := range in[0] {
			row := in[0][i/3*3:]
			out = append(out, math.Exp(x)/(math.Exp(row[0])+math.Exp(row[1])+math.Exp(row[2])))
		}
		return out
	},
	"linalg.winograd": func(in [][]float64) []float64 {
		out := make([]float64, 4)
		for i := range out {
			for k, weight := range in[1] {
				out[i] += weight * in[0][(i/2+k/3)*4+i%2+k%3]
			}
		}
		return out
	},
	"vector.scan": func(in [][]float64) []float64 {
		a, b := in[0], in[1]
		return []float64{b[0], b[0] + a[0], b[0] + a[0] + a[1], b[1], b[1] + a[3], b[1] + a[3] + a[4]}
	},
}

func pick(numbers []float64, places ...int) (picked []float64) {
	for _, i := range places {
		picked = append(picked, numbers[i])
	}
	return picked
}

// runWithMLIR returns the results that mlir-opt's own lowering and mlir-runner give.
func runWithMLIR(t *testing.T, cases []shapedCase) map[string][]float64 {
	const pipeline = `builtin.module(convert-elementwise-to-linalg, func.func(lower-vector-mask),
		one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},
		convert-bufferization-to-memref, expand-realloc, func.func(lower-vector-multi-reduction, lower-vector-mask),
		convert-linalg-to-loops, convert-vector-to-scf, expand-strided-metadata, memref-expand, lower-affine, convert-scf-to-cf,
		convert-math-to-llvm, convert-math-to-libm, convert-vector-to-llvm, convert-to-llvm, reconcile-unrealized-casts)`
	var program, main strings.Builder
	for _, c := range cases {
		program.WriteString(c.text + c.caller())
		fmt.Fprintf(&main, "call @%s.caller() : () -> ()\n", c.name)
	}
	program.WriteString("func.func @main() {\n" + main.String() + "return }")
	runner := exec.Command(mlirtest.Tool(t, "mlir-runner"), "-entry-point-result=void",
		"-shared-libs="+filepath.Join(mlirtest.Install(t).LibDir(), "libmlir_c_runner_utils.so"))
	runner.Stdin = strings.NewReader(mlirtest.Opt(t, program.String(), "--pass-pipeline="+strings.Join(strings.Fields(pipeline), " ")))
	results, name := map[string][]float64{}, ""
	for line := range strings.Lines(mlirtest.Output(t, runner)) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "@") {
			name = line[1:]
		} else if x, err := strconv.ParseFloat(line, 64); err == nil {
			results[name] = append(results[name], x)
		}
	}
	return results
}

// caller returns a function that calls the case, and prints each number in its results.
func (c shapedCase) caller() string {
	var globals, body strings.Builder
	var args []string
	for i := range c.signature.NumInputs() {
		t := c.signature.Input(i)
		args = append(args, fmt.Sprint("%a", i))
		switch literal := literal(t, input(i, t)); t.(type) {
		case mlir.MemRefType:
			fmt.Fprintf(&globals, "memref.global @%s.%d : %s = %s\n", c.name, i, t, literal)
			fmt.Fprintf(&body, "%%a%d = memref.get_global @%s.%[1]d : %[3]s\n", i, c.name, t)
		default:
			fmt.Fprintf(&body, "%%a%d = arith.constant %s : %s\n", i, literal, t)
		}
	}
	fmt.Fprintf(&body, "%%r:%d = call @%s(%s) : %s\nvector.print str \"@%[2]s\\n\"\n", c.signature.NumResults(), c.name, strings.Join(args, ", "), c.signature)
	for i := range c.signature.NumResults() {
		shaped, ok := c.signature.Result(i).(mlir.ShapedType)
		if !ok {
			fmt.Fprintf(&body, "vector.print %%r#%d : %s\n", i, c.signature.Result(i))
			continue
		}
		var place []string
		for d, size := range shaped.Shape() {
			place = append(place, fmt.Sprint("%i", d))
			fmt.Fprintf(&body, "affine.for %%i%d = 0 to %d {\n", d, size)
		}
		from, t, read := fmt.Sprint("%r#", i), shaped.String(), "memref.load"
		switch shaped.(type) {
		case mlir.RankedTensorType:
			read = "tensor.extract"
		case mlir.VectorType:
			from, t = "%copy", strings.Replace(t, "vector", "memref", 1)
			fmt.Fprintf(&body, "%%copy = memref.alloc() : %s\n%%zero = arith.constant 0 : index\nvector.transfer_write %%r#%d, %%copy[%s] : %s, %[1]s\n",
				t, i, strings.Repeat(", %zero", len(place))[2:], shaped)
		}
		fmt.Fprintf(&body, "%%x = %s %s[%s] : %s\nvector.print %%x : %s\n%s", read, from, strings.Join(place, ", "), t, shaped.ElementType(), strings.Repeat("}\n", len(place)))
	}
	return fmt.Sprintf("%sfunc.func @%s.caller() {\n%sreturn }\n", &globals, c.name, &body)
}

func literal(t mlir.Type, numbers []float64) string {
	shaped, isShaped := t.(mlir.ShapedType)
	var items []string
	for _, x := range numbers {
		items = append(items, fmt.Sprint(x))
		if strings.Contains(t.String(), "f32") || strings.Contains(t.String(), "f64") {
			items[len(items)-1] += ".0"
		}
	}
	if !isShaped {
		return items[0]
	}
	for _, size := range slices.Backward(shaped.Shape()) {
		var rows []string
		for row := range slices.Chunk(items, int(size)) {
			rows = append(rows, "["+strings.Join(row, ", ")+"]")
		}
		items = rows
	}
	return "dense<" + items[0] + ">"
}
