// Growth runs each kind of editing call over IR of two sizes, for "make bench".
//
// Usage:
//
//	growth SMALL LARGE
//
// It prints a line of JSON for each kind, with the best processor time of three runs at each size.
package main

import (
	"encoding/json"
	"log"
	"math"
	"os"
	"runtime"
	"strconv"
	"syscall"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A kind prepares IR of size n in a module, and returns the work to time.
type kind struct {
	name    string
	prepare func(ctx *mlir.Context, n int) (work func())
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: growth SMALL LARGE")
	}
	small, large := must(strconv.Atoi(os.Args[1])), must(strconv.Atoi(os.Args[2]))
	for _, k := range append(kinds, transformKinds...) {
		check(json.NewEncoder(os.Stdout).Encode(map[string]any{"Name": k.name, "Small": k.best(small), "Large": k.best(large)}))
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
