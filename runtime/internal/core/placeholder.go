package core

import "github.com/mlirgo/mlirgo/runtime/internal/diag"

// Placeholder returns the result of a new op that is detached, so that IR which still uses it does not verify.
func (b *Builder) Placeholder(t *Node) Value {
	c, _, _ := b.Point()
	op := c.native.NewPlaceholder(t.TypeIn(c), b.Location(c))
	c.Own(op)
	return Results.At(c.Op(op), 0)
}

// Resolve has the users of a placeholder use value, and frees it.
func Resolve(placeholder, value Value) {
	c, ptr := placeholder.Get()
	if value.PtrIn(c) == ptr {
		diag.Fail("cannot resolve a placeholder with itself")
	}
	if want, got := TypeOf(placeholder), TypeOf(value); want != got {
		diag.Fail("cannot resolve a placeholder of type %s with a value of type %s", want.Excerpt(), got.Excerpt())
	}
	ReplaceUses(placeholder, value, nil)
	Erase(c.Op(c.native.OpResultGetOwner(ptr)))
}
