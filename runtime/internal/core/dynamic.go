package core

import "github.com/mlirgo/mlirgo/runtime/internal/diag"

// CheckMayDefine returns an error unless a dialect of this name can be made now. MLIR ends
// the process over a name that is taken, and corrupts the ops that it made without the dialect.
func (c *Context) CheckMayDefine(dialect string) (err error) {
	if c.LoadDialect(dialect) {
		return diag.Errorf("the context has a dialect %q already", dialect)
	}
	for root := range c.own.roots {
		Walk(c.Op(root), Preorder, "", func(op Op) bool {
			if dialectOf(NameOf(op).Text) == dialect {
				err = diag.Errorf("%s was made before its dialect: define that first", c.describe(op.ptr))
			}
			return err == nil
		})
	}
	return err
}

// ForgetNames must follow the making of a dialect, whose ops were not registered before.
func (c *Context) ForgetNames() { c.names = nil }
