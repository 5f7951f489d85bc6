// Package emptycall is the baseline for a call of compiled code: a cgo call that does nothing.
package emptycall

// static long same(long n) { return n; }
import "C"

// Sum passes each number below calls through C, and adds them up.
func Sum(calls int) float64 {
	var sum C.long
	for i := range calls {
		sum += C.same(C.long(i))
	}
	return float64(sum)
}
