package native

// #include "mlirgo.h"
import "C"

import (
	"bytes"
	"io"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// A Buffer is C memory that a call has written. Each method frees it, so exactly one must be called.
type Buffer C.MlirgoBuffer

func (b Buffer) read(use func([]byte)) {
	defer b.Discard()
	if b.exhausted {
		diag.Fail("out of memory for what MLIR wrote, after %d bytes", b.length)
	}
	use(unsafe.Slice((*byte)(unsafe.Pointer(b.data)), b.length))
}

// Discard frees the buffer unread.
func (b Buffer) Discard() {
	if b.data != nil {
		C.free(unsafe.Pointer(b.data))
	}
}

// Text returns the contents.
func (b Buffer) Text() (text string) {
	b.read(func(data []byte) { text = string(data) })
	return text
}

// CopyTo writes the contents to w, which never sees C's memory.
func (b Buffer) CopyTo(w io.Writer) (err error) {
	b.read(func(data []byte) { _, err = io.Copy(w, io.LimitReader(bytes.NewReader(data), int64(len(data)))) })
	return err
}

// ElementsIn returns the contents as values of type T.
func ElementsIn[T any](b Buffer) (elements []T) {
	b.read(func(data []byte) {
		count := uintptr(len(data)) / unsafe.Sizeof(*new(T))
		elements = append(elements, unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), count)...)
	})
	return elements
}
