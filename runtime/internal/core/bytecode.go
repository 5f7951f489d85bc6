package core

import (
	"errors"
	"fmt"
	"io"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// NewestBytecode stands for the version that MLIR writes by default.
const NewestBytecode = -1

const (
	cannotWriteBytecode   = "cannot write bytecode"
	bytecodeHasProperties = 5 // the first version that does
)

// WriteBytecode writes an op as bytecode. It verifies first, since the bytecode of
// invalid IR can load as another program.
func WriteBytecode(w io.Writer, op Op, version int) error {
	c, _ := op.Get()
	var code native.Buffer
	err := c.Hold(func() error {
		if err := VerifyFor(cannotWriteBytecode, op); err != nil {
			return err
		}
		_, ptr := op.Get()
		if user := c.native.StrayUser(ptr, ptr); user != 0 {
			return diag.Errorf("%s: %s uses a value or block from outside the op that is written", cannotWriteBytecode, c.describe(user))
		}
		if version != NewestBytecode && version < bytecodeHasProperties {
			if err := c.checkOnlyAttributes(op, version); err != nil {
				return err
			}
		}
		ok, report := c.native.WriteBytecode(ptr, version, &code)
		return c.Conclude(cannotWriteBytecode, ok, report)
	})
	if err != nil {
		code.Discard()
		return err
	}
	if err := code.CopyTo(w); err != nil {
		return diag.Wrapped(cannotWriteBytecode, err)
	}
	return nil
}

// checkOnlyAttributes refuses IR of which an old version would lose a property. MLIR drops those without a word.
func (c *Context) checkOnlyAttributes(root Op, version int) (err error) {
	failed := fmt.Sprintf("%s of version %d", cannotWriteBytecode, version)
	if !reachesProperties() {
		return diag.New(errors.ErrUnsupported, failed+": this program links a library that offers only MLIR's C API")
	}
	Walk(root, Preorder, "", func(op Op) bool {
		if ptr := op.PtrIn(c); c.needsProperties(failed, ptr) {
			err = diag.New(nil, failed, c.Complaint(ptr, "has a property that is no attribute, which takes version %d", bytecodeHasProperties))
		}
		return err == nil
	})
	return err
}

// needsProperties reports whether an op has a property that is neither among its attributes nor at its default.
func (c *Context) needsProperties(failed string, op native.Op) bool {
	all := c.readProperties(failed, op, c.native.PropertiesOf)
	if all == 0 {
		return false
	}
	if !c.native.AttributeIsADictionary(all) {
		return true
	}
	attrs := c.byName(c.native.AttributesOf(op, false))
	for i := range c.native.DictionaryAttrGetNumElements(all) {
		var entry native.NamedAttr
		c.native.DictionaryEntry(all, i, &entry)
		name := c.native.IdentifierStr(entry.Name)
		if attrs[name] == c.Attr(entry.Value) {
			continue
		}
		defaults := c.readProperties(failed, op, c.native.DefaultProperties)
		if defaults == 0 || c.native.DictionaryAttrGetElementByName(defaults, name) != entry.Value {
			return true
		}
	}
	return false
}
