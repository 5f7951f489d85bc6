// Package models is the native side of a dialect written in Go: the classes that
// MLIR calls where mlir-tblgen would have generated some. They hold no policy.
// What they cannot answer from their tables becomes a [Job] for Go.
package models

/*
#cgo CXXFLAGS: -std=c++17 -O1 -g0 -DNDEBUG -fno-exceptions -fno-rtti -w
#include "job.h"
*/
import "C"

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
	_ "github.com/mlirgo/mlirgo/runtime/internal/native/asm" // script.hpp calls its C
)

// A Job is an MlirgoJob: one call of Go by MLIR. job.h says what each kind takes and gives.
type Job struct {
	Kind            Kind
	dialect, Member uint32
	Context         native.RawContext
	Op              native.Op
	A, B            uintptr
	list            *uintptr
	count           int
	Facts           native.OpFacts

	Nested, mayExit, Threaded bool

	Answer   uintptr
	outCount int
	out      [C.MLIRGO_INLINE_ANSWERS]uintptr
	_        uintptr
	Abandon  bool
}

var _ [C.sizeof_MlirgoJob]byte = [unsafe.Sizeof(Job{})]byte{}

// List returns the words that come with the job, which last only as long as it does.
func (j *Job) List() []uintptr { return unsafe.Slice(j.list, j.count) }

// SetOut gives the job its list of results.
func (j *Job) SetOut(words []uintptr) {
	if j.outCount = len(words); copy(j.out[:], words) < len(words) {
		SetLongOut(j.address(), slices.Clone(words))
	}
}

// HasOut reports whether the list of results is not empty.
func (j *Job) HasOut() bool { return j.outCount > 0 }

func (j *Job) address() uintptr { return uintptr(unsafe.Pointer(j)) }

// A Worker does the jobs of one dialect.
type Worker interface {
	// Do must not panic. It may end its goroutine.
	Do(*Job)
	// Exited is told that Do has ended a goroutine which was only the job's, and may still answer.
	Exited(*Job)
}

var workers struct {
	sync.Mutex
	all atomic.Pointer[[]Worker]
}

// Hire returns the index under which [InsertDialect] finds a worker.
func Hire(w Worker) int {
	workers.Lock()
	defer workers.Unlock()
	var all []Worker
	if old := workers.all.Load(); old != nil {
		all = slices.Clone(*old)
	}
	workers.all.Store(new(append(all, w)))
	return len(all)
}

//export mlirgoDoJob
func mlirgoDoJob(address C.uintptr_t) {
	job := *(**Job)(unsafe.Pointer(&address))
	worker := (*workers.all.Load())[job.dialect]
	if !job.mayExit {
		doApart(worker, job)
		return
	}
	returned := false
	defer func() {
		if !returned {
			AbandonJob(job.address())
		}
	}()
	worker.Do(job)
	returned = true
}

// doApart does a job on a coroutine, which shares this thread but not its fate.
// That costs more, so it is for callers that must be returned to: a thread of
// MLIR's, Python, or C that holds a lock.
func doApart(worker Worker, job *Job) {
	next, _ := iter.Pull(func(yield func(struct{}) bool) {
		returned := false
		defer func() {
			if !returned {
				// iter.Pull would pass the exit on. So this goroutine stays here for good.
				yield(struct{}{})
			}
		}()
		worker.Do(job)
		returned = true
	})
	if _, exited := next(); exited {
		worker.Exited(job)
	}
}
