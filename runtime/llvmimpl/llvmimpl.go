// Package llvmimpl is what package llvm needs of MLIR besides text. It is not for people to use.
package llvmimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/llvm"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

// KeepIdentities lets the constructors and getters of d's attributes pass distinct attributes on. It allocates nothing.
func KeepIdentities(d *mlirimpl.Dialect) {
	for _, def := range d.Attrs {
		if def.Format != nil {
			table.SetParts(def.Format, format.Parts(parts{}))
		}
	}
}

type parts struct{}

func (parts) Of(c *native.Context, whole native.Attr) []native.Attr {
	return llvm.AttributeParts(c, whole)
}

func (parts) Replace(c *native.Context, whole native.Attr, parts []native.Attr) native.Attr {
	replaced, report := llvm.ReplaceParts(c, whole, parts)
	if report.Crashed {
		diag.Panic(diag.New(diag.ErrCrashed, "cannot rebuild an attribute of the llvm dialect: MLIR crashed on it"))
	}
	return replaced
}

// NamedStruct returns the struct that has a name, which is opaque if the name is new.
func NamedStruct(ctx *mlir.Context, name string) mlirimpl.TypeBase {
	c := (*core.Context)(ctx)
	// The C API crashes unless the dialect is loaded.
	if loaded, err := c.ParseType("!llvm.struct<()>"); err != nil || loaded.Opaque() {
		diag.Fail("cannot make an !llvm.struct: this MLIR lacks the llvm dialect")
	}
	return core.Wrap[mlirimpl.TypeBase](c.Type(llvm.LLVMStructTypeIdentifiedGet(c.Native(), name)))
}

// A Struct is what an !llvm.struct holds besides its elements.
type Struct struct {
	Name                  string
	Named, Opaque, Packed bool
	NumElements           int
}

// ReadStruct describes an !llvm.struct.
func ReadStruct(t mlir.Type) (s Struct) {
	n := core.TypeNode(t)
	c, ptr := n.Context().Native(), n.Type()
	if !llvm.TypeIsALLVMStructType(c, ptr) {
		diag.Fail("cannot read %s: this MLIR lacks the llvm dialect", n.Excerpt())
	}
	if s.Named = !llvm.LLVMStructTypeIsLiteral(c, ptr); s.Named {
		s.Name, s.Opaque = llvm.LLVMStructTypeGetIdentifier(c, ptr), llvm.LLVMStructTypeIsOpaque(c, ptr)
	}
	if !s.Opaque {
		s.Packed, s.NumElements = llvm.LLVMStructTypeIsPacked(c, ptr), llvm.LLVMStructTypeGetNumElementTypes(c, ptr)
	}
	return s
}

// StructElement returns element i of an !llvm.struct.
func StructElement(t mlir.Type, i int) mlir.Type {
	if count := ReadStruct(t).NumElements; i < 0 || i >= count {
		diag.Fail("element index %d is out of range: there are %d", i, count)
	}
	n := core.TypeNode(t)
	return n.Context().Type(llvm.LLVMStructTypeGetElementType(n.Context().Native(), n.Type(), i)).Wrapper().(mlir.Type)
}
