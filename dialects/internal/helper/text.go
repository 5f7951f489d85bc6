package helper

import (
	"errors"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// The generator cannot derive constructors and getters for a type or attribute whose syntax
// is C++. Hand-written ones go through text as the generated ones do, since the parser
// checks what the C API's constructors take on trust.

// A Printed is a type, an attribute or an affine map.
type Printed interface {
	Context() *mlir.Context
	String() string
}

// ContextOf returns the context of the part, called what, of the class that is being made.
func ContextOf(class, what string, part Printed) *mlir.Context {
	if part == nil {
		mlirimpl.Fail("cannot make %s: %s is nil", class, what)
	}
	return part.Context()
}

// Text returns the text of a part, which must belong to ctx.
func Text(ctx *mlir.Context, class, what string, part Printed) string {
	if ContextOf(class, what, part) != ctx {
		mlirimpl.Fail("cannot make %s: %s belongs to another Context", class, part)
	}
	return part.String()
}

// Make parses text, and panics with MLIR's complaint if there is one.
func Make[T any](ctx *mlir.Context, parse func(*mlir.Context, string) (T, error), text string) T {
	parsed, err := parse(ctx, text)
	if refusal, failed := errors.AsType[*mlir.Error](err); failed {
		cause := refusal.Message
		if len(refusal.Diagnostics) > 0 {
			cause = refusal.Diagnostics[0].Message
		}
		mlirimpl.Fail("cannot make %.200s: %s", text, cause)
	}
	return parsed
}

// Shape spells a shape as it stands before an element type: "4x?x".
func Shape(shape []int64) string {
	var text strings.Builder
	for _, size := range shape {
		text.WriteString(Size(size) + "x")
	}
	return text.String()
}

// Size spells a number that may be mlir.Dynamic.
func Size(n int64) string {
	if n == mlir.Dynamic {
		return "?"
	}
	return strconv.FormatInt(n, 10)
}

// A Reader takes apart the print of a type or attribute. Its methods panic at what they do not expect.
type Reader struct {
	mlirtext.Scanner
	of Printed
}

// Read returns a reader that stands after the mnemonic and its opening bracket.
func Read(of Printed) *Reader {
	of.Context()
	whole := mlirtext.NewScanner(of.String())
	_, body := whole.Symbol()
	r := &Reader{mlirtext.NewScanner(body), of}
	r.Next()
	r.Next()
	return r
}

// Check panics if the text so far was not as expected.
func (r *Reader) Check() {
	if err := r.Err(); err != nil {
		mlirimpl.Fail("cannot read %.200s: %v", r.of, err)
	}
}

// Expect consumes the tokens of text.
func (r *Reader) Expect(text string) {
	r.Scanner.Expect(text)
	r.Check()
}

// Number consumes a number with its sign, and returns its text.
func (r *Reader) Number() string {
	return r.Span(func() {
		r.Take("-")
		r.Next()
	})
}

// Int consumes an integer, or a ? for mlir.Dynamic.
func (r *Reader) Int() int64 {
	if r.Take("?") {
		return mlir.Dynamic
	}
	n, err := strconv.ParseInt(r.Number(), 10, 64)
	if err != nil {
		r.Failf("%w", err)
	}
	r.Check()
	return n
}

// Type consumes a type.
func (r *Reader) Type() mlir.Type {
	text := r.Span(r.Scanner.Type)
	r.Check()
	return Make(r.of.Context(), (*mlir.Context).ParseType, text)
}

// Attribute consumes an attribute.
func (r *Reader) Attribute() mlir.Attribute {
	text := r.Span(r.Scanner.Attribute)
	r.Check()
	return Make(r.of.Context(), (*mlir.Context).ParseAttribute, text)
}

// Shaped consumes a shape and an element type, as in 4x?xf32. The shape is nil for *xf32.
func (r *Reader) Shaped() (shape []int64, element mlir.Type) {
	t := Make(r.of.Context(), (*mlir.Context).ParseType, "tensor<"+r.Until(",")+">").(mlir.ShapedType)
	if t.HasRank() {
		shape = t.Shape()
	}
	return shape, t.ElementType()
}

// Enum consumes a case of an enum.
func Enum[T any](r *Reader, parse func(string) (T, error)) T {
	value, err := parse(r.Next())
	if err != nil {
		r.Failf("%w", err)
	}
	r.Check()
	return value
}
