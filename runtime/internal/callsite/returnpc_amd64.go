package callsite

// ReturnPC returns the return address depth frames above its caller's, or 0
// past the top of the stack. It follows frame pointers, at a hundredth of the
// cost of runtime.Callers. Stop at the first user frame: C frames may lie beyond.
func ReturnPC(depth int) uintptr
