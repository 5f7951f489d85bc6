package mlir

import (
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/internal/bytecode"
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
func (a DenseResourceElementsAttr) Name() string { return mlirtext.ResourceName(a.node().String()) }

// Bytes returns a copy of the blob. ok is false if it has no data, as when the printer elided it.
func (a DenseResourceElementsAttr) Bytes() (data []byte, ok bool) {
	// The C API's getters crash if a resource has no data or too little, and only bytecode tells how much there is.
	code := make([]byte, a.native().ResourceBytecode(a.ptr(), nil))
	a.native().ResourceBytecode(a.ptr(), code)
	data, ok, err := bytecode.SoleResource(code)
	if err != nil {
		diag.Fail("cannot read the resource %q: %v", a.Name(), err)
	}
	return data, ok
}

func resourceToSlice[T Scalar](a DenseResourceElementsAttr) []T {
	data, ok := a.Bytes()
	if !ok {
		diag.Fail("the resource %q has no data", a.Name())
	}
	checkElementBytes(a.ShapedType(), data)
	return decodeScalars[T](a.ShapedType().ElementType(), data, a.NumElements())
}
