package capsule

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native/python"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// The bindings rely on the GIL to keep threads off each other's IR, so a Python
// thread that calls Go keeps it. The Go function runs on a goroutine of its own,
// since runtime.Goexit must not unwind through C, and the Python thread serves
// its requests meanwhile. Other goroutines wake a worker, which takes the GIL.

// A request is work that needs the GIL.
type request struct {
	work func(*frame)
	done chan error
}

var (
	// callsByThread finds the call whose function is locked to a thread.
	callsByThread sync.Map
	// requests has those of all other goroutines.
	requests = make(chan request)
	// waiter is full while a thread waits for the GIL on behalf of requests.
	waiter = make(chan struct{}, 1)
	// exiting is closed once no thread may wait for the GIL any more.
	exiting = make(chan struct{})
	// epoch changes whenever Python code may have run.
	epoch atomic.Uint64
)

func isRunning() bool {
	return python.Lookup("Py_IsInitialized") != 0 && int32(py("Py_IsInitialized")) != 0
}

func holdsGIL() bool { return isRunning() && int32(py("PyGILState_Check")) != 0 }

// withPython runs work with the GIL, and frees what Go has given back.
func withPython(work func(*frame)) error {
	return withGIL(func(f *frame) {
		settle()
		defer epoch.Add(1)
		work(f)
	})
}

// withGIL runs work with the GIL, and returns the error that it panics with.
func withGIL(work func(*frame)) error {
	if !isRunning() {
		return diag.Errorf("Python is not running in this process: call capsule.Start first")
	}
	runtime.LockOSThread()
	if holdsGIL() {
		defer runtime.UnlockOSThread()
		return inFrame(nil, work)
	}
	running, _ := callsByThread.Load(python.Thread())
	runtime.UnlockOSThread()

	r := request{work, make(chan error)}
	if c, ok := running.(*call); ok {
		c.requests <- r
		return <-r.done
	}
	for {
		select {
		case requests <- r:
			return <-r.done
		case waiter <- struct{}{}:
			wakeWorker()
		case <-exiting:
			return diag.Errorf("Python is exiting")
		}
	}
}

// idleWorkers is a stack, so that calls made one after another use one thread.
var idleWorkers struct {
	sync.Mutex
	stack []chan struct{}
}

func wakeWorker() {
	idleWorkers.Lock()
	defer idleWorkers.Unlock()
	if last := len(idleWorkers.stack) - 1; last >= 0 {
		idleWorkers.stack[last] <- struct{}{}
		idleWorkers.stack = idleWorkers.stack[:last]
		return
	}
	go func() {
		runtime.LockOSThread()
		py("PyGILState_Ensure")
		runWorker(takeRequest())
	}()
}

// takeRequest ends the wait for the GIL. It returns the request, unless a call's thread has served it.
func takeRequest() (r request) {
	select {
	case r = <-requests:
	default:
	}
	return r
}

// runWorker serves r and later requests on a locked thread that holds the GIL and the
// place in waiter. It never returns, because pybind11 keeps the state of the
// thread that imported it, and would hang once that was freed.
func runWorker(r request) {
	wake := make(chan struct{}, 1)
	for {
		var err error
		if r.work != nil {
			<-waiter
			err = help(r)
		}
		state := py("PyEval_SaveThread")
		idleWorkers.Lock()
		idleWorkers.stack = append(idleWorkers.stack, wake)
		idleWorkers.Unlock()
		if r.work != nil {
			r.done <- err
		} else {
			<-waiter
		}
		<-wake
		py("PyEval_RestoreThread", state)
		r = takeRequest()
	}
}

// beforeExit sees the last waiter out, since Python kills threads that wait for
// the GIL while it is finalized.
var beforeExit = sync.OnceFunc(func() {
	state := py("PyEval_SaveThread")
	waiter <- struct{}{}
	close(exiting)
	py("PyEval_RestoreThread", state)
})

func inFrame(c *call, work func(*frame)) error {
	f := &frame{call: c}
	defer f.end()
	return mlir.Try(func() {
		f.startBridge()
		work(f)
	})
}

const (
	// patience is how long a function runs before it is suspected of waiting
	// for goroutines that wait for the GIL.
	patience = 2 * time.Millisecond
	// maxHelping bounds how deep the requests of other goroutines nest on one stack.
	maxHelping = 16
)

// helping counts those levels by thread, for workers too. The GIL guards it.
var helping = map[uintptr]int{}

// serve runs function on another goroutine, and returns when that has ended.
func (c *call) serve(function func()) {
	ended := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		callsByThread.Store(python.Thread(), c)
		defer func() {
			callsByThread.Delete(python.Thread())
			runtime.UnlockOSThread()
			close(ended)
		}()
		function()
	}()
	timer := time.NewTicker(patience)
	defer timer.Stop()
	var others chan request
	for {
		select {
		case <-ended:
			return
		case r := <-c.requests:
			c.suspend()
			err := inFrame(c, r.work)
			c.resume()
			r.done <- err
		case <-timer.C:
			if helping[python.Thread()] < maxHelping {
				others = requests
			}
			yieldToHelpers()
		case r := <-others:
			r.done <- help(r)
		}
	}
}

// yieldToHelpers lets other threads go on with requests that lost the GIL
// midway, since the function may be waiting for them.
func yieldToHelpers() {
	if len(helping) > min(helping[python.Thread()], 1) {
		state := py("PyEval_SaveThread")
		time.Sleep(patience)
		py("PyEval_RestoreThread", state)
	}
}

func help(r request) error {
	self := python.Thread()
	helping[self]++
	err := inFrame(nil, r.work)
	if helping[self]--; helping[self] == 0 {
		delete(helping, self)
	}
	return err
}
