package verify

import (
	"strings"
	"unicode"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func equal(a, b value) value {
	switch a := a.(type) {
	case bool:
		return known(a == b, is[bool](b))
	case int64:
		return known(a == b, is[int64](b))
	case string:
		return known(a == b, is[string](b))
	case []value:
		others, ok := b.([]value)
		if !ok || len(a) != len(others) {
			return known(false, ok)
		}
		i := -1
		return every(a, func(element value) value {
			i++
			return equal(element, others[i])
		})
	}
	x, y := nodeOf(a), nodeOf(b)
	if x == nil || y == nil {
		return nil
	}
	return known(x == y, x == y || differ(a, b))
}

// differ reports whether two types or attributes would still be two if their
// dialects were linked. MLIR keeps those of an unlinked dialect as text, where
// spacing, the order of fields or a default that is spelled out can differ.
func differ(a, b value) bool {
	x, y := nodeOf(a), nodeOf(b)
	if !x.Context().MayHoldText() || isHosted(x) || isHosted(y) {
		return true
	}
	first, second := x.String(), y.String()
	switch {
	case !strings.ContainsAny(first, "!#") || !strings.ContainsAny(second, "!#"), oneNumberApart(first, second):
		return true
	case isBuiltin(a) && isBuiltin(b):
		return x.TypeID() != y.TypeID() || shapedDiffer(a, b)
	case !x.Opaque() && !y.Opaque() && x.TypeID() != y.TypeID(), x.Class().Dialect != y.Class().Dialect:
		return true
	}
	return x.Class() != y.Class() && described(x) && described(y)
}

func described(n *core.Node) bool {
	def, _ := n.Def()
	return def != nil
}

func shapedDiffer(a, b value) bool {
	x, isX := a.(mlir.ShapedType)
	y, isY := b.(mlir.ShapedType)
	return isX && isY && (equal(apply("shape", []value{x}), apply("shape", []value{y})) == false ||
		equal(x.ElementType(), y.ElementType()) == false)
}

// oneNumberApart reports whether two texts are the same but for spacing and the
// value of one whole number, as "array<4 x i8>" and "array<5xi8>" are.
func oneNumberApart(a, b string) bool {
	a, b = strings.Join(strings.Fields(a), ""), strings.Join(strings.Fields(b), "")
	common := 0
	for common < min(len(a), len(b)) && a[common] == b[common] {
		common++
	}
	head := strings.TrimRightFunc(a[:common], unicode.IsDigit)
	a, b = a[len(head):], b[len(head):]
	tail := strings.TrimLeftFunc(a, unicode.IsDigit)
	if tail != strings.TrimLeftFunc(b, unicode.IsDigit) || tail == a || tail == b {
		return false
	}
	// A float may round to the same value.
	isFloat := strings.HasSuffix(head, ".") || strings.HasPrefix(tail, ".")
	return !isFloat && strings.TrimLeft(a, "0") != strings.TrimLeft(b, "0")
}
