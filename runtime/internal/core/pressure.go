package core

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Go's collector cannot see the memory of contexts and engines, so in a program
// that leaves them to it, it would run far too seldom. Whenever more of them are
// open than before, this looks at C's heap, and collects if that has doubled.
// A program that closes them soon stops paying for the look.

// leastGrowth is how far C's heap may grow between collections, however small it is.
const leastGrowth = 64 << 20

// numOpen is outside pressure's lock, for which the goroutine that frees must never wait.
var numOpen atomic.Int64

var pressure struct {
	sync.Mutex
	mostOpen   int64
	collected  bool // a collection has freed much, so the program does leave them to it
	leastInUse int  // bytes of C's heap, since the last collection
	nextLook   time.Time
}

func noteFreed() { numOpen.Add(-1) }

// noteOpened holds up all that open something until a collection's garbage is freed.
// Many goroutines could otherwise make it faster than the one that frees it.
func noteOpened() {
	p := &pressure
	p.Lock()
	defer p.Unlock()
	open := numOpen.Add(1)
	if open <= max(p.mostOpen, 1) && !p.collected || time.Now().Before(p.nextLook) {
		return
	}
	p.mostOpen = open
	inUse := lookAtHeap()
	if p.leastInUse = min(p.leastInUse, inUse); inUse < p.leastInUse+max(p.leastInUse, leastGrowth) {
		return
	}
	runtime.GC()
	awaitCleanups()
	p.leastInUse = lookAtHeap()
	p.collected = p.collected || p.leastInUse < inUse-leastGrowth/2
}

// lookAtHeap goes over all of malloc's free lists, so it is kept to a tenth of the time.
// The pause has a limit, since a busy scheduler makes a look seem long.
func lookAtHeap() int {
	start := time.Now()
	inUse := native.HeapInUse()
	pressure.nextLook = time.Now().Add(min(9*time.Since(start), 5*time.Millisecond))
	return inUse
}

// awaitCleanups gives up if they stand still, since one may be waiting for the caller.
func awaitCleanups() {
	const patience = 100 * time.Millisecond
	left, progress := numUnreachable(), time.Now()
	for left > 0 && time.Since(progress) < patience {
		time.Sleep(time.Millisecond)
		if now := numUnreachable(); now < left {
			left, progress = now, time.Now()
		}
	}
}

// numUnreachable counts the contexts that the collector has found, and that are not yet freed.
func numUnreachable() (count int) {
	live.Lock()
	defer live.Unlock()
	for _, own := range live.contexts {
		if own.self.Value() == nil {
			count++
		}
	}
	return count
}
