//go:build !amd64

package callsite

import "runtime"

// ReturnPC returns the return address depth frames above its caller's, or 0
// past the top of the stack.
func ReturnPC(depth int) uintptr {
	var pc [1]uintptr
	runtime.Callers(depth+3, pc[:])
	return pc[0]
}
