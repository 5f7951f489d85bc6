package core

// versions lets what was computed from IR be kept until any IR of the context may have changed.
type versions struct {
	changes  uint64
	analyses any
}

// Analyses returns a slot where package analysis keeps what it has computed.
func (c *Context) Analyses() *any { return &c.analyses }

// A Version stands for one state of a context's IR.
type Version struct {
	changes uint64
	// MLIR changes IR between callbacks without telling.
	lastScope, scope uint32
}

// Version returns a value that is new whenever the IR may have changed.
func (c *Context) Version() Version {
	if c.Borrowed() { // foreign code never tells
		c.changes++
	}
	return Version{c.changes, c.lastScope, c.scope}
}
