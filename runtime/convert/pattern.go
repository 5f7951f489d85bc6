package convert

import (
	"fmt"
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/callsite"
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Pattern is a way to convert one kind of op. It is a plain value that belongs to no context.
type Pattern struct {
	opName  string                    // empty for an interface
	accepts func(mlir.Operation) bool // for an interface; the same for all ops of a name
	run     func(*mlir.Builder, mlir.Operation, *Rewriter) error
	made    diag.Position // names it in errors
}

// Func returns a pattern for the ops whose view is T, such as arith.AddIOp, or
// implements the interface T.
//
// rewrite runs on the goroutine that converts. Its builder inserts before op,
// with op's location. op still has its old operands: r.Operand(op.Lhs()) is the
// converted one. rewrite replaces, erases or changes op. If the pattern does not
// apply, it changes nothing, and returns nil or [Decline]. The handles that it
// makes go stale when it returns.
//
// If rewrite returns another error, or panics with an [*mlir.Error], the conversion
// stops with an error that wraps that one. Any other panic, and [runtime.Goexit],
// stops it and then continues in its caller.
func Func[T mlir.OpView](rewrite func(b *mlir.Builder, op T, r *Rewriter) error) Pattern {
	view := reflect.TypeFor[T]()
	p := Pattern{opName: table.NameOfView(view), made: caller()}
	switch {
	case rewrite == nil:
		diag.Fail("convert.Func needs a function, but got nil")
	case view.Kind() == reflect.Interface:
		p.accepts = func(op mlir.Operation) bool {
			_, ok := mlir.As[T](op)
			return ok
		}
	case p.opName == "":
		diag.Fail("convert.Func needs the view of an op or an interface, but got %v; for an op without a view use convert.Named", view)
	default:
		p.run = func(b *mlir.Builder, op mlir.Operation, r *Rewriter) error {
			return rewrite(b, core.CastSlice[T]([]mlir.Operation{op})[0], r)
		}
		return p
	}
	p.run = func(b *mlir.Builder, op mlir.Operation, r *Rewriter) error {
		view, _ := mlir.As[T](op)
		return rewrite(b, view, r)
	}
	return p
}

// Named is [Func] for the ops of a given name, such as "arith.addi".
func Named(opName string, rewrite func(b *mlir.Builder, op mlir.Operation, r *Rewriter) error) Pattern {
	if rewrite == nil {
		diag.Fail("convert.Named needs a function, but got nil")
	}
	return Pattern{opName: opName, run: rewrite, made: caller()}
}

func caller() diag.Position {
	site := callsite.Find(0)
	return diag.Position{File: site.File, Line: site.Line}
}

func (p *Pattern) isFor(op mlir.Operation, name string) bool {
	if p.accepts != nil {
		return p.accepts(op)
	}
	return p.opName == name
}

// Decline returns the error with which a pattern says why it does not apply. The
// next one is then tried, and the reason is shown if the op stays illegal.
func Decline(format string, args ...any) error { return declined(fmt.Sprintf(format, args...)) }

type declined string

func (d declined) Error() string { return string(d) }
