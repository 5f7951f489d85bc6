package verify

import "github.com/mlirgo/mlirgo/runtime/internal/core"

// This file lends the language of checks to rewrite patterns, which add functions to it.

// Absent is the value of an optional thing that is not there.
var Absent any = absent{}

// Evaluate returns the value of an expression, or nil if it is unknown. Each
// function whose arguments are all known goes to apply, which may pass it on to [Apply].
func Evaluate(c *core.Context, expression string, apply func(function string, args []any) any) any {
	return env{ctx: c, extended: apply}.eval(compile(expression))
}

// Apply evaluates one of the language's own functions.
func Apply(function string, args ...any) any { return apply(function, args) }
