package sweep

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/jit"
)

// A numberOp computes %r from %a, %b and %c. In its text, $T is their type, and
// $i1, $i32 and so on are other elements in the same container.
type numberOp struct {
	name, text string
	result     string // the element of %r, if that is not T
	want       func(in numbers) complex128
	inputs     [][3]complex128
	scalarOnly bool
}

// numbers is one set of arguments, and the width of their type.
type numbers struct {
	a, b, c complex128
	bits    int
}

// A numberCase is an op on one type. Its function takes and returns the widest type of that kind.
type numberCase struct {
	numberOp
	element, container string // such as "vector<4x"
}

var widths = map[string]int{
	"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "index": 64, "f16": 16, "bf16": 16, "f32": 32, "f64": 64, "complex<f32>": 32, "complex<f64>": 64,
}

var tolerances = map[string]float64{"bf16": 2e-2, "f16": 3e-3, "f32": 1e-5, "f64": 1e-13, "complex<f32>": 1e-4, "complex<f64>": 1e-12}

func numberCases() (cases []numberCase) {
	add := func(ops []numberOp, elements string) {
		for _, op := range ops {
			for element := range strings.FieldsSeq(elements) {
				for _, container := range []string{"", "vector<4x", "vector<2x2x", "tensor<4x"} {
					if container == "" || !op.scalarOnly {
						cases = append(cases, numberCase{op, element, container})
					}
				}
			}
		}
	}
	add(integerOps(), "i8 i16 i32 i64")
	add(indexOps(), "index")
	add(floatOps(), "f16 bf16 f32 f64")
	add(scalingOps(), "f32")
	add(complexOps(), "complex<f32> complex<f64>")
	return cases
}

func (c numberCase) typeOf(element string) string {
	if c.container == "" {
		return element
	}
	return c.container + element + ">"
}

func (c numberCase) name() string { return c.numberOp.name + " " + c.typeOf(c.element) }

func widest(element string) string {
	switch element[0] {
	case 'i':
		return "i64"
	case 'c':
		return element
	}
	return "f64"
}

// convert returns an op that makes the value to from another.
func (c numberCase) convert(to, from, toElement, fromElement string) string {
	op, narrows := "arith.extsi", fromElement == widest(fromElement)
	switch {
	case toElement == fromElement:
		op = "builtin.unrealized_conversion_cast"
	case toElement == "index" || fromElement == "index":
		op = "arith.index_cast"
	case fromElement == "i1":
		op = "arith.extui"
	case fromElement[0] == 'i' && narrows:
		op = "arith.trunci"
	case narrows:
		op = "arith.truncf"
	case fromElement[0] != 'i':
		op = "arith.extf"
	}
	return fmt.Sprintf("%s = %s %s : %s to %s\n", to, op, from, c.typeOf(fromElement), c.typeOf(toElement))
}

func (c numberCase) resultElement() string {
	if c.result == "part" {
		return fmt.Sprint("f", widths[c.element])
	} else if c.result != "" {
		return c.result
	}
	return c.element
}

func (c numberCase) text() string {
	wide, result := widest(c.element), c.resultElement()
	arguments, body, returned := []any{"%a", "%b", "%c"}, "", "%r"
	if wide != c.element {
		for i, name := range []string{"%a", "%b", "%c"} {
			arguments[i], body = name+".wide", body+c.convert(name, name+".wide", c.element, wide)
		}
	}
	pairs := []string{"$T", c.typeOf(c.element), "$part", fmt.Sprint("f", widths[c.element]), "$double", fmt.Sprint("i", 2*widths[c.element]), "$bits", c.typeOf(fmt.Sprint("i", widths[c.element]))}
	for _, element := range []string{"i128", "i1", "i8", "i32", "i64", "index", "f16", "f32", "f64", "f8E8M0FNU"} {
		pairs = append(pairs, "$"+element, c.typeOf(element))
	}
	body += strings.NewReplacer(pairs...).Replace(c.numberOp.text) + "\n"
	if widest(result) != result {
		returned, body = "%r.wide", body+c.convert("%r.wide", "%r", widest(result), result)
	}
	return fmt.Sprintf("func.func @%q(%s) -> %s {\n%sreturn %s : %[3]s }\n", c.name(),
		fmt.Sprintf("%s: %[4]s, %[2]s: %[4]s, %[3]s: %[4]s", append(arguments, c.typeOf(wide))...), c.typeOf(widest(result)), body, returned)
}

func (c numberCase) argument(values [4]complex128) any {
	switch widest(c.element) {
	case "i64":
		return contain(c.container, values, func(z complex128) int64 { return int64(real(z)) })
	case "f64":
		return contain(c.container, values, func(z complex128) float64 { return real(z) })
	}
	return values[0]
}

func contain[T any](container string, values [4]complex128, convert func(complex128) T) any {
	all := [4]T{convert(values[0]), convert(values[1]), convert(values[2]), convert(values[3])}
	return map[string]any{"": all[0], "vector<4x": all, "vector<2x2x": [2][2]T{{all[0], all[1]}, {all[2], all[3]}}, "tensor<4x": all[:]}[container]
}

func (c numberCase) check(e *jit.Engine) error {
	for first := range c.inputs {
		var columns [3][4]complex128
		var want []float64
		for lane := range 4 {
			in := c.inputs[(first+lane)%len(c.inputs)]
			columns[0][lane], columns[1][lane], columns[2][lane] = in[0], in[1], in[2]
			if z := c.want(numbers{in[0], in[1], in[2], widths[c.element]}); lane == 0 || c.container != "" {
				if want = append(want, real(z)); c.resultElement()[0] == 'c' {
					want = append(want, imag(z))
				}
			}
		}
		got, err := e.Call(c.name(), c.argument(columns[0]), c.argument(columns[1]), c.argument(columns[2]))
		if err == nil {
			err = compare(flatten(nil, reflect.ValueOf(got)), want, tolerances[c.element])
		}
		if err != nil {
			return fmt.Errorf("on %v: %w", c.inputs[first], err)
		}
	}
	return nil
}

func TestOpsOnNumbers(t *testing.T) {
	need22(t)
	// One module serves many cases, which is much faster. If it is refused, each is tried alone.
	var try func(cases []numberCase)
	try = func(cases []numberCase) {
		var text strings.Builder
		for _, c := range cases {
			text.WriteString(c.text())
		}
		m := expect.Module(t, text.String())
		e, err := jit.NewEngine(m)
		m.Context().Close()
		for i, c := range cases {
			if err != nil && len(cases) > 1 {
				try(cases[i : i+1])
			} else if err != nil {
				t.Errorf("%s: %v", c.name(), err)
			} else if err := c.check(e); err != nil {
				t.Errorf("%s %v", c.name(), err)
			}
		}
		e.Close()
	}
	cases := sample(numberCases(), 23)
	for chunk := range slices.Chunk(cases, 32) {
		try(chunk)
	}
	t.Logf("%d cases", len(cases))
}
