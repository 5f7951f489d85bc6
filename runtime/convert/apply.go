package convert

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/conversion"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This file tries the patterns for one op, and says why none applied.

// mostDepth limits the patterns that may each rewrite what the one before has
// built. It lies above the deepest nesting of regions, and fits the driver's stack.
const mostDepth = 2 * core.MaxNesting

// An application is a pattern that has matched. It is zero for a fold or one of MLIR's patterns.
type application struct {
	pattern  *Pattern
	op       core.Op // stale unless the pattern has kept it
	opName   string
	location native.Location
}

type refusal struct {
	pattern *Pattern
	reason  string
}

func (r *run) rewrite(rule *rule, address native.Op, depth int, location native.Location, operands []uintptr) (bool, error) {
	c := r.ctx
	if err := c.Interrupted(r.Context); err != nil {
		return false, diag.Wrapped(stopped, err)
	}
	defer c.CloseScope(c.OpenScope(r.root, &r.driver))
	op := c.Op(address)
	r.enter(depth)
	r.refusals, r.driver.changed = r.refusals[:0], false
	r.rewriter.begin(r, operands)
	defer r.rewriter.end()
	b := (*mlir.Builder)(core.Builder{}.At(c.Location(location)).Moved(core.Block{}, op))
	for _, p := range rule.patterns {
		this := application{p, op.Retained(), rule.opName, location}
		if err := r.try(this, b, op); err != nil {
			return false, diag.Wrapped(fmt.Sprintf("the pattern for '%s' at %v failed", rule.opName, c.Native().LocationPrint(location)), err)
		}
		if r.driver.changed {
			r.applied = append(r.applied, this)
			return true, nil
		}
	}
	return false, nil
}

// enter leaves as many applications as led to the op that is being converted.
func (r *run) enter(depth int) {
	r.applied = r.applied[:min(depth, len(r.applied))]
	for len(r.applied) < depth {
		r.applied = append(r.applied, application{})
	}
}

func (r *run) try(this application, b *mlir.Builder, op core.Op) (err error) {
	if len(r.applied) > mostDepth {
		return diag.Errorf("the patterns do not converge: they still build illegal ops after %d steps", mostDepth)
	}
	if slices.ContainsFunc(r.applied, func(a application) bool { return a.pattern == this.pattern && a.op == this.op }) {
		r.refusals = append(r.refusals, refusal{this.pattern, "has changed the IR, but left this op illegal"})
		return nil
	}
	if misuse := mlir.Try(func() { err = this.pattern.run(b, mlir.Operation(op), &r.rewriter) }); misuse != nil {
		return misuse
	}
	reason := "changed nothing"
	if err != nil {
		why, declines := errors.AsType[declined](err)
		switch {
		case !declines:
			return err
		case r.driver.changed:
			return diag.Errorf("it declined after it had changed the IR, which cannot be undone: %s", why)
		}
		reason = "declined: " + err.Error()
	}
	if r.ctx.EmittedError() {
		return diag.Errorf("it emitted an error")
	}
	if !r.driver.changed {
		r.refusals = append(r.refusals, refusal{this.pattern, reason})
	} else if op.Live() {
		r.driver.pending = append(r.driver.pending, edit{this.op, conversion.Rewritten})
	}
	if err := r.driver.commit(); err != nil {
		return err
	}
	return r.ctx.CheckOutside(r.root, false)
}

// stuck returns the error for an op that stays illegal.
func (r *run) stuck(op native.Op, depth int, askedPatterns, triedStructural bool) error {
	c, n := r.ctx, r.ctx.Native()
	name := core.NameOf(c.Op(op)).Text
	why := "is illegal"
	dialect, _, _ := strings.Cut(name, ".")
	if !r.covers(name) && !r.covers(dialect) && !r.covers("") && !slices.Contains(r.Structural, dialect) {
		why = "is not among the legal ops"
	}
	var reasons []string
	if askedPatterns {
		for _, refusal := range r.refusals {
			reasons = append(reasons, fmt.Sprintf("the pattern from %v %s", refusal.pattern.made, refusal.reason))
		}
	}
	if triedStructural {
		reasons = append(reasons, "its structural pattern does not apply")
	}
	if t := r.unconvertibleIn(mlir.Operation(c.Op(op))); t != nil {
		reasons = append(reasons, "the TypeConverter cannot convert "+core.TypeNode(t).Excerpt())
	}
	complaint := c.Complaint(op, "%s, and has no pattern", why)
	if len(reasons) > 0 {
		complaint = c.Complaint(op, "%s, and no pattern converts it: %s", why, strings.Join(reasons, "; "))
	}
	r.enter(depth)
	for _, a := range slices.Backward(r.applied) {
		if a.pattern != nil && a.op != c.Op(op).Retained() {
			note := fmt.Sprintf("it comes from converting '%s', with the pattern from %v", a.opName, a.pattern.made)
			complaint.Notes = append(complaint.Notes, diag.NewDiagnostic(diag.SeverityNote, n.LocationPrint(a.location), note))
		}
	}
	c.Emit(complaint)
	return diag.Errorf(cannotConvert)
}

func (r *run) covers(name string) bool {
	_, has := r.verdicts[name]
	return has
}

func (r *run) crashed(name native.Identifier, location native.Location) error {
	r.unsound = true
	n, culprit := r.ctx.Native(), "the IR"
	if name != 0 {
		culprit = fmt.Sprintf("'%s' at %s", n.IdentifierStr(name), n.LocationPrint(location))
	}
	return diag.New(diag.ErrCrashed, fmt.Sprintf("%s: MLIR crashed on %s: check the ops that the patterns build for it", cannotConvert, culprit))
}
