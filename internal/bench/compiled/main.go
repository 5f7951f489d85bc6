// Compiled is the side of "make bench" that calls compiled code. It takes the
// arguments of the program in ../ours, and answers in the same way.
//
// Usage:
//
//	compiled WORK CALLS ROUNDS
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/testdata/bench/emptycall"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: compiled WORK CALLS ROUNDS")
	}
	calls, rounds := must(strconv.Atoi(os.Args[2])), must(strconv.Atoi(os.Args[3]))
	work := prepare(os.Args[1])
	best := struct{ Nanoseconds, Allocations uint64 }{math.MaxUint64, math.MaxUint64}
	var result float64
	for range rounds {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := time.Now()
		result = work(calls)
		best.Nanoseconds = min(best.Nanoseconds, uint64(time.Since(start)))
		runtime.ReadMemStats(&after)
		best.Allocations = min(best.Allocations, after.Mallocs-before.Mallocs)
	}
	fmt.Printf("%s\n%v\n", must(json.Marshal(best)), result)
}

// prepare returns a work, whose result is the same for all that are compared.
func prepare(name string) func(calls int) float64 {
	switch name {
	case "cgo":
		return emptycall.Sum
	case "typed":
		m := must(mlir.NewContext().ParseModule(`func.func @same(%n: i64) -> i64 { return %n : i64 }`))
		same := must(jit.Func[func(int) int](must(jit.NewEngine(m)), "same"))
		return func(calls int) float64 {
			var sum int
			for i := range calls {
				sum += same(i)
			}
			return float64(sum)
		}
	}
	return matmul(strings.TrimPrefix(name, "matmul-"))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatalf("%+v", err)
	}
	return value
}
