package mlir

import (
	"encoding/hex"
	"strings"

	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// DenseResourceElementsAttr is a constant whose data lies in a named blob, such as
// dense_resource<weights> : tensor<1024xf32>. The blob prints once, at the end of
// the file, and MLIR does not hash it, which suits large constants.
type DenseResourceElementsAttr struct {
	_ distinct[DenseResourceElementsAttr]
	elementsBase
}

// NewDenseResourceElementsAttr is [NewDenseElementsAttr] for a copy of the values
// in a new blob. MLIR adds a suffix to the name if the context already has it.
func NewDenseResourceElementsAttr[T Scalar](t ShapedType, name string, values []T) DenseResourceElementsAttr {
	checkValueCount(t, len(values))
	return resourceFromBytes(t, name, encodeScalars(t.ElementType(), values))
}

// NewDenseResourceElementsAttrFromBytes is [NewDenseElementsAttrFromBytes] for a copy of data in a new blob.
func NewDenseResourceElementsAttrFromBytes(t ShapedType, name string, data []byte) DenseResourceElementsAttr {
	checkElementBytes(t, data)
	return resourceFromBytes(t, name, data)
}

func resourceFromBytes(t ShapedType, name string, data []byte) DenseResourceElementsAttr {
	if !mlirtext.IsKeyword(name) {
		diag.Fail(`the resource name %q must be a letter or "_" followed by letters, digits and "_$."`, name)
	}
	size := elementSize(t.ElementType())
	alignment := min(max(size&-size, 1), 16) // malloc gives 16
	c, ptr := typeParts(t)
	return newElements[DenseResourceElementsAttr](t, c.Native().NewResource(ptr, name, data, alignment))
}

// Name returns the name of the blob.
func (a DenseResourceElementsAttr) Name() string { return mlirtext.ResourceName(a.String()) }

// Bytes returns a copy of the blob. ok is false if it has no data, as when the printer elided it.
func (a DenseResourceElementsAttr) Bytes() (data []byte, ok bool) {
	const alignmentDigits = 8 // these precede the data
	text := a.native().PrintResource(a.ptr())
	_, section, _ := strings.Cut(text, "\n{-#\n")
	for line := range strings.Lines(section) {
		key, digits, found := strings.Cut(strings.TrimSpace(line), `: "0x`)
		if name, _ := mlirtext.Unquote(key); found && name == a.Name() {
			data, err := hex.DecodeString(strings.TrimRight(digits, `",`)[alignmentDigits:])
			return data, err == nil
		}
	}
	return nil, false
}

func resourceToSlice[T Scalar](a DenseResourceElementsAttr) []T {
	data, ok := a.Bytes()
	if !ok {
		diag.Fail("the resource %q has no data", a.Name())
	}
	checkElementBytes(a.ShapedType(), data)
	return decodeScalars[T](a.ShapedType().ElementType(), data, a.NumElements())
}
