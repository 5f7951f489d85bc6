package diag

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/callsite"
)

// Panic reports an error as misuse, at the user's line.
func Panic(err error) {
	e := From(err)
	site := callsite.Find(0)
	e.Caller = Position{File: site.File, Line: site.Line}
	panic(e)
}

// Fail is [Panic] for a message.
func Fail(format string, args ...any) { Panic(New(nil, fmt.Sprintf(format, args...))) }

// CheckIndex panics unless 0 <= index < count. what names the element, such as "operand".
func CheckIndex(what string, index, count int) {
	if index < 0 || index >= count {
		Fail("%s index %d is out of range: there are %d", what, index, count)
	}
}

// SoleOpts returns the options of a call that takes at most one value of them.
func SoleOpts[O any](opts []O) (sole O) {
	if len(opts) > 1 {
		Fail("got %d values of %T, but at most one is allowed", len(opts), sole)
	}
	if len(opts) == 1 {
		return opts[0]
	}
	return sole
}
