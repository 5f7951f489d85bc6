// Ours is the Go side of "make bench". The baselines in testdata/bench take the
// same arguments and answer in the same way.
//
// Usage:
//
//	ours [-cpuprofile FILE] WORK OPS ROUNDS
//
// It does the work ROUNDS times, on OPS ops or on the IR in its standard input.
// It prints a line of JSON about the best round, and then the IR that came out,
// unless NO_IR is set in the environment.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"runtime/pprof"
	"strconv"
	"strings"
	"time"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A round is what a work is given, and the best that it has done.
type round struct {
	ctx   *mlir.Context
	ops   int
	input string

	Nanoseconds int64
	Allocations uint64
	Kilobytes   int // by which the work raised the peak of resident memory
}

func (r *round) time(f func()) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	f()
	r.Nanoseconds = min(r.Nanoseconds, time.Since(start).Nanoseconds())
	runtime.ReadMemStats(&after)
	r.Allocations = min(r.Allocations, after.Mallocs-before.Mallocs)
}

func main() {
	profile := flag.String("cpuprofile", "", "write a CPU profile to this `file`")
	flag.Parse()
	run := works[flag.Arg(0)]
	ops, opsErr := strconv.Atoi(flag.Arg(1))
	rounds, roundsErr := strconv.Atoi(flag.Arg(2))
	if run == nil || opsErr != nil || roundsErr != nil || rounds < 1 {
		check(errors.New("usage: ours [-cpuprofile FILE] WORK OPS ROUNDS"))
	}
	input, err := io.ReadAll(os.Stdin)
	check(err)
	if *profile != "" {
		file, err := os.Create(*profile)
		check(err)
		check(pprof.StartCPUProfile(file))
		defer pprof.StopCPUProfile()
	}

	r := &round{ctx: mlir.NewContext(), ops: ops, input: string(input), Nanoseconds: math.MaxInt64, Allocations: math.MaxUint64}
	run(&round{ctx: r.ctx, ops: 8}).Close() // loads the dialects, which is no part of the work's memory
	before := peakKilobytes()
	m := run(r)
	r.Kilobytes = peakKilobytes() - before
	for range rounds - 1 {
		m.Close()
		m = run(r)
	}
	check(json.NewEncoder(os.Stdout).Encode(r))
	if os.Getenv("NO_IR") == "" {
		fmt.Print(m)
	}
}

func peakKilobytes() (kilobytes int) {
	status, err := os.ReadFile("/proc/self/status")
	check(err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(peak, &kilobytes)
	check(err)
	return kilobytes
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "ours:", err)
		os.Exit(1)
	}
}
