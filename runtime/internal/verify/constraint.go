// Package verify checks ops that have no C++ against their ODS.
//
// # Checks
//
// Generated tables hold each condition as text, so this language only grows. A
// check is an S-expression, such as
//
//	(and (isa _ tensor) (isa (element _) f32 f64))
//
// Its atoms are "_", the type, attribute or region that is being checked; "?",
// which only C++ could tell; integers; and strings, bare or quoted as in Go. Its
// functions are those of [env.call] and [apply], and its kinds those of [isa].
// An operand or a result stands for its type, and a region for its blocks.
//
// The logic has three values. A function is unknown if it does not apply to its
// arguments, or if the answer lies in a dialect's C++. Only a check that is
// certainly false rejects an op.
package verify

import (
	"strconv"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A value is a bool, an int64, a string, an mlir.Type, an mlir.Attribute, an
// mlir.Block, a []value or absent. It is nil if it is unknown.
type value = any

// absent is the value of an optional member that the op lacks.
type absent struct{}

// An expr is a call, or else a constant. The atom "_" is a call too.
type expr struct {
	function string
	args     []*expr
	constant value
}

var parsed sync.Map // of *expr by text

func compile(check string) *expr {
	e, ok := parsed.Load(check)
	if !ok {
		root, _ := parse(check)
		e, _ = parsed.LoadOrStore(check, root)
	}
	return e.(*expr)
}

// parse reads one expression from the start of text, which the generator wrote.
func parse(text string) (e *expr, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		constant, _ := strconv.Unquote(quoted)
		return &expr{constant: constant}, text[len(quoted):]
	}
	end := strings.IndexAny(text+" ", " )")
	token, rest := text[:end], text[end:]
	if function, isCall := strings.CutPrefix(token, "("); isCall {
		e = &expr{function: function}
		for strings.HasPrefix(rest, " ") {
			var arg *expr
			arg, rest = parse(rest[1:])
			e.args = append(e.args, arg)
		}
		return e, strings.TrimPrefix(rest, ")")
	}
	switch n, err := strconv.ParseInt(token, 10, 64); {
	case err == nil:
		return &expr{constant: n}, rest
	case token == "_", token == "?":
		return &expr{function: token}, rest
	}
	return &expr{constant: token}, rest
}

// Refuses reports whether a type or an attribute certainly fails a member's check.
func Refuses(check string, n *core.Node) bool {
	if check == "" {
		return false
	}
	e, c := compile(check), n.Context()
	passed := core.MemoKey{Table: e, Value: uint64(n.Ptr())}
	if c.Recall(passed) != nil {
		return false
	}
	if (env{ctx: c, self: n.Wrapper()}).eval(e) == false {
		return true
	}
	c.Remember(passed, n)
	return false
}

// refusesRegion reports whether a region certainly fails a member's check.
func refusesRegion(check string, region mlir.Region) bool {
	return check != "" && env{ctx: (*core.Context)(region.Context()), self: collect(region.Blocks())}.eval(compile(check)) == false
}

// refusesOp reports whether an op, whose members fit its row, certainly breaks a rule's check.
func refusesOp(check string, op mlir.Operation, info *table.OpInfo) bool {
	return env{ctx: (*core.Context)(op.Context()), op: op, info: info}.eval(compile(check)) == false
}
