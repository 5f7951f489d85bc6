package stress

import (
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

func resident(t *testing.T) int {
	debug.FreeOSMemory()
	statm, err := os.ReadFile("/proc/self/statm")
	var size, pages int
	if err == nil {
		_, err = fmt.Sscan(string(statm), &size, &pages)
	}
	if err != nil {
		t.Fatal(err)
	}
	return pages * os.Getpagesize()
}

// expectFlat fails if count calls, after some to warm up, add to resident memory.
func expectFlat(t *testing.T, count int, call func() error) {
	// Each thread that Go happens to start brings a malloc arena.
	const slack = 4 << 20
	repeat := func(count int) int {
		for range count {
			if err := call(); err != nil {
				t.Fatalf("%+v", err)
			}
		}
		return resident(t)
	}
	before := repeat(count / 5)
	growth := repeat(count) - before
	t.Logf("%d calls added %d KiB to %d MiB", count, growth>>10, before>>20)
	if growth > slack {
		t.Errorf("want at most %d KiB", slack>>10)
	}
}

func TestMemoryOverContexts(t *testing.T) {
	expectFlat(t, effort(300, 10_000), func() error {
		ctx := mlir.NewContext()
		defer ctx.Close()
		_, err := buildSum(ctx, 1)
		return err
	})
}

func TestMemoryOverModules(t *testing.T) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	expectFlat(t, 100_000, func() error {
		m, err := buildSum(ctx, 1)
		m.Close()
		return err
	})
}

func TestMemoryOverPasses(t *testing.T) {
	ctx := mlir.NewContext()
	defer ctx.Close()
	expectFlat(t, effort(1000, 30_000), func() error { return work(ctx, 1) })
}
