// Package mistakes has only tests. They misuse the runtime in the ways that
// ordinary programs do, and expect a clear error, unchanged IR and a context
// that still works. "make test" runs them with freed memory overwritten.
package mistakes
