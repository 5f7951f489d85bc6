package host

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/models"
)

// A job is one call of Go by MLIR.
type job struct {
	*models.Job
	*state
	host *hosted
	op   core.Op // zero if it is about no op
}

func (j job) model() *opModel { return &j.host.ops[j.Member] }

// An activeJob is one that has not returned.
type activeJob struct {
	kind    models.Kind
	subject uintptr
}

// Do does a job. Whatever goes wrong in it becomes an error of the call from Go that led to it.
func (h *hosted) Do(raw *models.Job) {
	if raw.Kind == models.Unload {
		entries.Delete(raw.Context)
		return
	}
	e := entryOf(raw.Context)
	if raw.Threaded && !raw.Nested {
		e.turn.Lock()
		defer e.turn.Unlock()
	}
	j := job{Job: raw, state: e.state(raw.Context), host: h}
	call := j.ctx.Native().Suspend()
	if call.Failed && !neededAfterFailure[raw.Kind] {
		j.ctx.Native().Resume(call)
		return
	}
	returned := false
	defer j.end(call, j.openScope(), len(j.active), &returned)
	j.op = j.ctx.Op(raw.Op)
	j.ctx.Tell(raw.Op, &raw.Facts)
	if err := core.Attempt(j.work); err != nil {
		j.fail(err)
	}
	returned = true
}

// Once a hook has failed, MLIR only winds up. It may still print, or load a dialect.
var neededAfterFailure = [64]bool{models.Load: true, models.Print: true, models.PrintType: true, models.PrintAttr: true}

func (j job) openScope() uint32 {
	switch j.Kind {
	case models.Pattern:
		return j.ctx.OpenScope(0, nil) // the runner opens another
	case models.Fold:
		return j.ctx.OpenHookScope(j.Op, core.MayChangeOp)
	case models.Constant, models.CastForCall:
		return j.ctx.OpenHookScope(j.Op, core.MayBuildInside)
	}
	return j.ctx.OpenHookScope(j.Op, core.MayOnlyRead)
}

func (j job) end(call native.Suspended, scope uint32, depth int, returned *bool) {
	if !*returned {
		j.ctx.NoteExit()
	}
	j.active = j.active[:depth]
	j.ctx.CloseScope(scope)
	n := j.ctx.Native()
	j.Abandon = n.Resume(call)
	// Foreign code, such as Python, would never ask for the Go error.
	if !call.Loud && !j.Nested && j.ctx.Shared() {
		if result := n.TakeHookResult(); result.Failed {
			models.EmitErrorAt(n, n.LocationUnknownGet(), result.Cause.Error())
		}
	}
}

// Exited reports a hook that ended its goroutine where the caller could not follow.
func (h *hosted) Exited(raw *models.Job) {
	e := entryOf(raw.Context)
	if raw.Threaded && !raw.Nested {
		e.turn.Lock()
		defer e.turn.Unlock()
	}
	j := job{Job: raw, state: e.state(raw.Context), host: h}
	defer j.end(j.ctx.Native().Suspend(), j.ctx.OpenScope(0, nil), len(j.active), new(true))
	j.fail(j.ctx.LastExit())
}

func (j job) work() {
	j.checkNotActive()
	switch c := j.ctx; j.Kind {
	case models.Load:
		if err := j.host.load(j.state, native.Dialect(j.A)); err != nil {
			j.fail(err)
		}
	case models.Parse:
		j.parse()
	case models.Print:
		j.syntax.PrintOp(j.model().info, j.A, j.Op)
	case models.Script:
		if script := j.syntax.Script(j.model().info, j.Op); script != "" {
			j.Answer = uintptr(c.Native().IdentifierGet(script))
		}
	case models.ParseType, models.ParseAttr:
		j.Answer = j.syntax.ParseDef(j.host.table, j.Kind == models.ParseType, j.A, native.Type(j.B))
	case models.PrintType:
		j.syntax.PrintDef(j.A, c.Type(native.Type(j.B)))
	case models.PrintAttr:
		j.syntax.PrintDef(j.A, c.Attr(native.Attr(j.B)))
	case models.TypeAlias:
		j.alias(c.Type(native.Type(j.A)))
	case models.AttrAlias:
		j.alias(c.Attr(native.Attr(j.A)))
	case models.Check, models.Verify, models.VerifyRegions, models.VerifySymbols,
		models.VerifyOpAttr, models.VerifyArgumentAttr, models.VerifyResultAttr:
		j.conclude(j.verify())
	case models.Infer:
		j.infer()
	case models.Fold:
		j.fold()
	case models.Constant, models.CastForCall:
		j.build()
	case models.Pattern:
		j.rewrite()
	case models.ConvertProperty, models.ReadProperty, models.WriteProperty:
		j.property()
	default:
		j.ask()
	}
}

func (j job) parse() {
	var trail uintptr
	if list := j.List(); len(list) > 0 {
		trail = list[0]
	}
	if ok, peeked := j.syntax.ParseOp(j.model().info, j.A, j.B, trail); ok && peeked {
		j.Answer = models.ParsedByPeeking
	} else if ok {
		j.Answer = models.Parsed
	}
}

// Follow passes a batch of the parser to C++.
func (*state) Follow(trail, batch uintptr, peeked bool) bool {
	return models.FollowTrail(trail, batch, peeked)
}

// checkNotActive stops a hook that leads back to itself, before that overflows C's stack.
func (j job) checkNotActive() {
	now := activeJob{j.Kind, uintptr(j.Op)}
	if now.subject == 0 {
		return
	}
	if slices.Contains(j.active, now) {
		diag.Fail("a hook has asked MLIR for the very thing that it is working out")
	}
	j.active = append(j.active, now)
}

func (j job) answer(yes bool) {
	if yes {
		j.Answer = 1
	}
}

// mayRefuse reports whether MLIR takes a no from the job as an error, and stops by itself.
func (j job) mayRefuse() bool {
	switch j.Kind {
	case models.Check, models.Verify, models.VerifyRegions, models.VerifySymbols,
		models.VerifyOpAttr, models.VerifyArgumentAttr, models.VerifyResultAttr, models.Infer:
		return true
	}
	return false
}

// fail reports a hook that has panicked or returned nonsense.
func (j job) fail(err error) {
	j.Answer = 0
	if j.mayRefuse() {
		j.conclude(err)
		return
	}
	what := "a hook of the dialect \"" + j.host.table.Name + "\" failed"
	if j.Op != 0 && j.Kind != models.Constant && j.Kind != models.CastForCall {
		what = "a hook for " + j.ctx.Describe(j.Op) + " failed"
	}
	j.ctx.HookFailed(diag.Wrapped(what, err))
}

// conclude answers a job that checks its op, and tells MLIR why not.
func (j job) conclude(err error) {
	if j.answer(err == nil); err == nil {
		return
	}
	n := j.ctx.Native()
	n.NoteCause(err)
	// An error from mlir.Errorf says itself where the fault is.
	if e, ok := err.(*diag.Error); ok && e.Message == "" && len(e.Diagnostics) == 1 {
		d := e.Diagnostics[0]
		if d.Location == n.LocationPrint(n.OperationGetLocation(j.Op)) {
			models.EmitOpError(n, j.Op, d.Message)
			return
		}
		if at, err := j.ctx.ParseAttr(d.Location); err == nil {
			models.EmitErrorAt(n, n.LocationFromAttribute(at.Attr()), d.Message)
			return
		}
	}
	models.EmitOpError(n, j.Op, err.Error())
}
