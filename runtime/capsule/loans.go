package capsule

import (
	"runtime"
	"sync"
	"time"
	"weak"
)

// A loan is something of Python's that a Go value uses until it is closed or collected.
type loan struct {
	collected func() bool
	returned  chan struct{}
	release   func()
}

// loans has those that are not yet settled. The GIL guards it.
var loans = map[*loan]struct{}{}

// returns is filled without the GIL, which a cleanup must never wait for.
var returns struct {
	sync.Mutex
	queue []*loan
}

func newLoan[T any](borrower *T) *loan {
	pointer := weak.Make(borrower)
	l := &loan{collected: func() bool { return pointer.Value() == nil }, returned: make(chan struct{})}
	loans[l] = struct{}{}
	return l
}

// giveBack has release run at the next crossing. Any goroutine may call it, once.
func (l *loan) giveBack(release func()) {
	l.release = release
	returns.Lock()
	returns.queue = append(returns.queue, l)
	returns.Unlock()
	close(l.returned)
}

// settle releases what was given back. A release may run Python code, and so come back here.
func settle() {
	for {
		returns.Lock()
		queue := returns.queue
		returns.queue = nil
		returns.Unlock()
		if queue == nil {
			return
		}
		for _, l := range queue {
			delete(loans, l)
			l.release()
		}
	}
}

// collect lets go of all that Go no longer reaches. Go's collector cannot see how
// much memory that is, so by itself it would run too seldom.
func collect() {
	if len(loans) == 0 {
		return
	}
	runtime.GC()
	// Cleanups run after the collection, and the program's own may hold them up.
	timeout := time.After(time.Second)
	defer settle()
	for l := range loans {
		if l.collected() {
			select {
			case <-l.returned:
			case <-timeout:
				return
			}
		}
	}
}
