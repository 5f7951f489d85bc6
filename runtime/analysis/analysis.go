// Package analysis asks MLIR what ops do and how they relate. It needs MLIR 22.
//
// The answers are those that MLIR's own passes get, so they hold for any registered
// op, whether or not its Go package is imported. An op that MLIR has not registered,
// such as one of a --link=none package, has no traits or interfaces, and unknown effects.
//
// Every answer is about the IR as it is now. Dominator trees are kept across
// edits of operands and attributes, and of ops that have no regions or successors and
// are not last in their block. Any other edit in the context drops them, as does
// the start of a pattern. Symbol indexes last until any edit.
//
// A function panics with an [*mlir.Error] if a handle is stale, if an op is too
// malformed to have an answer, or with [errors.ErrUnsupported] if this MLIR is too old.
package analysis

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A subject is the op that a question is about.
type subject struct {
	ctx *core.Context
	op  native.Op
}

func about(op mlir.Operation) subject {
	c, address := core.Op(op).Get()
	needCXX()
	return subject{c, address}
}

func needCXX() {
	if err := native.LacksCXX("package analysis"); err != nil {
		diag.Panic(err)
	}
}

// check panics if MLIR has crashed, or a hook has failed.
func (s subject) check(report native.Report) {
	if report.Crashed {
		m := memoOf(s.ctx)
		m.trees, m.symbols = built{}, built{} // they may be half built, and so are not freed
		s.failMalformed()
	}
	if report.Failed || len(report.Diagnostics) > 0 {
		if err := s.ctx.Conclude(s.failed(), true, report); err != nil && report.Failed {
			panic(err) // it has the line of the hook
		} else if err != nil {
			diag.Panic(err)
		}
	}
}

func (s subject) failed() string {
	return fmt.Sprintf("cannot analyze '%s'", core.NameOf(s.ctx.Op(s.op)).Text)
}

func (s subject) failMalformed() {
	diag.Panic(diag.New(diag.ErrCrashed, s.failed(), s.ctx.Complaint(s.op, "is malformed, or the IR in or around it is: Verify says how")))
}

// truth returns a native answer that is yes or no.
func (s subject) truth(yes bool, report native.Report) bool {
	s.check(report)
	return yes
}

// lists splits a native answer, and returns nil if there is none.
func (s subject) lists(words []uintptr, report native.Report) (lists [][]uintptr) {
	if s.check(report); len(words) == 0 {
		return nil
	}
	if words[0] == 0 {
		s.failMalformed()
	}
	for words = words[1:]; len(words) > 0; words = words[1+words[0]:] {
		lists = append(lists, words[1:1+words[0]])
	}
	return lists
}

func each[T any](words []uintptr, convert func(uintptr) T) (all []T) {
	for _, word := range words {
		all = append(all, convert(word))
	}
	return all
}

func (s subject) value(word uintptr) mlir.Value { return mlir.Value(s.ctx.Value(native.Value(word))) }

func (s subject) region(word uintptr) mlir.Region {
	return mlir.Region(s.ctx.Region(native.Region(word)))
}

func (s subject) typ(word uintptr) mlir.Type {
	return s.ctx.Type(native.Type(word)).Wrapper().(mlir.Type)
}

func (s subject) attribute(word uintptr) mlir.Attribute {
	if word == 0 {
		return nil
	}
	return s.ctx.Attr(native.Attr(word)).Wrapper().(mlir.Attribute)
}

func (s subject) symbol(word uintptr) mlir.SymbolRefAttr {
	symbol, _ := s.attribute(word).(mlir.SymbolRefAttr)
	return symbol
}
