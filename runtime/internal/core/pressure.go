package core

import (
	"runtime"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// Go's collector cannot see the memory of contexts and engines, so in a program
// that leaves them to it, it would run far too seldom. Whenever more of them are
// open than before, this looks at C's heap, and collects if that has doubled.
// A program that closes them soon stops paying for the look.

// leastGrowth is how far C's heap may grow between collections, however small it is.
const leastGrowth = 64 << 20

var pressure struct {
	sync.Mutex
	open, mostOpen int  // mostOpen counts from the last collection
	collected      bool // a collection has been needed, so a fall in open may be its doing
	leastInUse     int  // bytes of C's heap, since the last collection
}

func noteOpened() {
	if shouldCollect() {
		runtime.GC()
	}
}

func shouldCollect() bool {
	p := &pressure
	p.Lock()
	defer p.Unlock()
	if p.open++; p.open <= max(p.mostOpen, 1) {
		return false
	}
	p.mostOpen = p.open
	inUse := native.HeapInUse()
	if p.leastInUse = min(p.leastInUse, inUse); inUse < p.leastInUse+max(p.leastInUse, leastGrowth) {
		return false
	}
	p.mostOpen, p.leastInUse, p.collected = 0, inUse, true
	return true
}

func noteFreed() {
	p := &pressure
	p.Lock()
	defer p.Unlock()
	if p.open--; p.collected {
		p.mostOpen = min(p.mostOpen, p.open)
	}
}
