package native

// A call into MLIR may lead to the hooks of a dialect that is written in Go. MLIR
// carries no Go error back from those, so it waits in the Context for the call's Report.

// A HookResult is what hooks have had to say during one call.
type HookResult struct {
	// Cause is the first error of a hook. If the call has failed, this is likely why.
	Cause error
	// Failed says that the call must fail with Cause, though MLIR could not be told.
	Failed bool

	unsound bool // the IR is such that MLIR must not go on
}

// NoteCause records an error that MLIR has been told of.
func (c *Context) NoteCause(err error) {
	if c.hooks.Cause == nil {
		c.hooks.Cause = err
	}
}

// NoteFailure makes the call that led to the running hook fail.
func (c *Context) NoteFailure(err error) {
	if !c.hooks.Failed {
		c.hooks.Cause, c.hooks.Failed = err, true
	}
}

// NoteUnsound keeps the fiber that led to the running hook from finishing.
func (c *Context) NoteUnsound() { c.hooks.unsound = true }

// TakeHookResult ends a call. One that returns a Report has done so.
func (c *Context) TakeHookResult() HookResult {
	result := c.hooks
	c.hooks = HookResult{}
	return result
}

// Suspended is a call that waits for a hook.
type Suspended struct {
	// Loud says that the call is from Go, and will return a Report.
	Loud bool
	HookResult
}

// Suspend lets a hook use the context.
func (c *Context) Suspend() Suspended {
	call := Suspended{Loud: c.busy.Swap(false)}
	if c.hooks.Cause != nil || c.hooks.Failed {
		call.HookResult = c.TakeHookResult()
	}
	return call
}

// Resume undoes Suspend, and reports whether the hook has made the call fail.
func (c *Context) Resume(call Suspended) (failed bool) {
	failed = c.hooks.Failed && !call.Failed
	if call.Failed || call.Cause != nil && !failed {
		call.unsound = call.unsound || c.hooks.unsound
		c.hooks = call.HookResult
	}
	if call.Loud {
		c.busy.Store(true)
	}
	return failed
}

// OpFacts is what a hook is likely to ask of its op first. It comes with the call, which saves a crossing for each.
type OpFacts struct {
	Name     Identifier
	Location Location
	Operands [4]Value // 0 past the last
}
