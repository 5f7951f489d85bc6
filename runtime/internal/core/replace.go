package core

import (
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// This file is for a driver that replaces ops and blocks by itself.

// BeforeReplacing must precede having a driver replace an op's results and free it.
func (c *Context) BeforeReplacing(op native.Op) {
	c.checkMayRemove("replace", op)
	if user := c.native.UserOfBody(op); user != 0 {
		diag.Fail("cannot replace %s: a value or block in it is still used by %s", c.describe(op), c.describe(user))
	}
	c.ExpireOp(op)
}

// Renew calls renew, which returns block, or frees it and returns another that has its ops.
func (c *Context) Renew(block native.Block, renew func() native.Block) native.Block {
	c.CheckMayEmpty("convert", c.native.BlockGetParentOperation(block))
	arguments := Arguments.Slice(c.Block(block), 0, Arguments.Len(c.Block(block)))
	c.beforeChange()
	renewed := renew()
	if renewed != block {
		c.native.ExpireValue(native.Value(block)) // that counts for any address
		for _, argument := range arguments {
			c.native.ExpireValue(argument.ptr)
		}
	}
	return renewed
}

// CheckKnownDialect is [Context.CheckKnown] for a dialect.
func (c *Context) CheckKnownDialect(name string) error {
	if c.LoadDialect(name) || c.isUnlinked(name) || c.allowsUnregistered && name != "" {
		return nil
	}
	return diag.Errorf("%s", c.whyUnknown(name))
}
