// Growth runs each kind of editing call over IR of two sizes, for "make bench".
//
// Usage:
//
//	growth SIZE
//
// It prints a line of JSON for each kind, with the best processor time of three runs
// at SIZE and at ten times that. For a quick kind both are ten times larger.
package main

import (
	"encoding/json"
	"log"
	"math"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A kind prepares IR of size n in a module, and returns the work to time.
type kind struct {
	name    string
	prepare func(ctx *mlir.Context, n int) (work func())
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: growth SIZE")
	}
	for _, k := range append(kinds, transformKinds...) {
		size := must(strconv.Atoi(os.Args[1]))
		small := k.best(size)
		// Quick work on IR that fits in the caches would measure mostly those.
		if small < int64(10*time.Millisecond) {
			size *= 10
			small = k.best(size)
		}
		check(json.NewEncoder(os.Stdout).Encode(map[string]any{"Name": k.name, "Small": small, "Large": k.best(10 * size)}))
	}
}

func (k kind) best(n int) (nanoseconds int64) {
	nanoseconds = math.MaxInt64
	for range 3 {
		ctx := mlir.NewContext()
		work := k.prepare(ctx, n)
		runtime.GC()
		start := processorTime()
		work()
		nanoseconds = min(nanoseconds, processorTime()-start)
		ctx.Close()
	}
	return nanoseconds
}

func processorTime() int64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatalf("%+v", err)
	}
}
