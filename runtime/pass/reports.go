package pass

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/pipeline"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// times has the time of each pass, by name. MLIR's own timer would see only its part of a run.
type times map[string]time.Duration

// timed returns a stage that counts as the time of steps.
func (m *Manager) timed(steps []step, s stage) stage {
	if m.opts.Timing == nil {
		return s
	}
	name := strings.Join(passNames(steps), ",")
	return func(r *run, op native.Op) error {
		if r.times == nil {
			r.times = times{}
		}
		start := time.Now()
		err := s(r, op)
		r.times[name] += time.Since(start)
		return err
	}
}

func passNames(steps []step) (names []string) {
	for _, s := range steps {
		if names = append(names, passNames(s.Inner)...); !s.Nests {
			names = append(names, s.Name)
		}
	}
	return names
}

// report is laid out as that of mlir-opt --mlir-timing-display=list.
func (t times) report(total time.Duration) string {
	var text strings.Builder
	rule := "===" + strings.Repeat("-", 73) + "==="
	fmt.Fprintf(&text, "%s\n%54s\n%[1]s\n  Total Execution Time: %.4[3]f seconds\n\n  ----Wall Time----  ----Name----\n",
		rule, "... Execution time report ...", total.Seconds())
	row := func(name string, d time.Duration) {
		fmt.Fprintf(&text, "  %8.4f (%5.1f%%)  %s\n", d.Seconds(), 100*float64(d)/float64(max(total, 1)), name)
	}
	rest := total
	for _, name := range slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(cmp.Compare(t[b], t[a]), cmp.Compare(a, b)) }) {
		row(name, t[name])
		rest -= t[name]
	}
	row("Rest", rest)
	row("Total", total)
	return text.String()
}

// reproducible returns op as text that stands alone.
func reproducible(op mlir.Operation) string {
	if _, nested := op.Parent(); nested {
		op = op.Clone() // only an outermost op prints its aliases and resources
		defer op.Erase()
	}
	return op.Text(mlir.PrintOpts{DebugInfo: true})
}

// reproducer returns the file that runs m on input, which is an op of the given name.
func (m *Manager) reproducer(input, opName string) string {
	passes := opName + strings.TrimPrefix(m.String(), m.opts.Anchor)
	if opName != moduleName {
		passes = moduleName + "(" + passes + ")" // reading the file puts the op in one
	}
	return pipeline.Reproducer(input, passes, !m.opts.SkipVerify)
}

const moduleName = "builtin.module"

// withReport writes text, and returns the error of a run, which also says so if that fails.
func withReport(outcome error, what string, w io.Writer, text string) error {
	switch _, err := io.WriteString(w, text); {
	case err == nil:
		return outcome
	case outcome == nil:
		return diag.Wrapped("cannot write "+what, err)
	default:
		return diag.Wrapped(fmt.Sprintf("cannot write %s (%v)", what, err), outcome)
	}
}
