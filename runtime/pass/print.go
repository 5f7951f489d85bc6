package pass

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// PrintOpts says when and how a [Manager] prints IR. With only To set, it prints after every pass.
// As in mlir-opt, an op that is nested in another prints with [mlir.PrintOpts].LocalScope.
type PrintOpts struct {
	// To receives the IR, each time under a comment that names the pass.
	To io.Writer
	// Before prints before each pass as well.
	Before bool
	// OnlyChanged leaves out the print after a pass that changed nothing.
	OnlyChanged bool
	// WholeModule prints the outermost op, and not just the one that the pass runs on.
	WholeModule bool
	// Format is the form of the IR.
	Format mlir.PrintOpts
}

func (o PrintOpts) check() error {
	if o.To == nil && o != (PrintOpts{}) {
		return errors.New("the Print options have no writer in To")
	}
	return nil
}

// hooks returns what to run around a pass. Either may be nil.
func (o PrintOpts) hooks(pass string) (before, after func(mlir.Operation) error) {
	if o.To == nil {
		return nil, nil
	}
	var earlier string
	if o.Before || o.OnlyChanged {
		before = func(op mlir.Operation) error {
			if earlier = o.text(op); o.Before {
				return o.write("Before", pass, earlier)
			}
			return nil
		}
	}
	return before, func(op mlir.Operation) error {
		if text := o.text(op); !o.OnlyChanged || text != earlier {
			return o.write("After", pass, text)
		}
		return nil
	}
}

func (o PrintOpts) text(op mlir.Operation) string {
	for parent, ok := op.Parent(); ok && o.WholeModule; parent, ok = op.Parent() {
		op = parent
	}
	format := o.Format
	if _, nested := op.Parent(); nested {
		format.LocalScope = true // or each print would go over the whole module
	}
	return op.Text(format)
}

func (o PrintOpts) write(when, pass, ir string) error {
	if _, err := fmt.Fprintf(o.To, "// -----// IR Dump %s %s //----- //\n%s\n\n", when, pass, strings.TrimRight(ir, "\n")); err != nil {
		return diag.Wrapped("cannot print IR", err)
	}
	return nil
}
