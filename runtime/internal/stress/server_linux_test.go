package stress

import (
	stdcontext "context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

var request = "func.func @f(%x: i32, %m: memref<i32>) {\n" + strings.Repeat("memref.store %x, %m[] : memref<i32>\n", 200) + "return }"

// serve answers request n as a server would, with a fault or a habit that depends on n. It returns an error if the answer is wrong.
func serve(n int) error {
	ctx := mlir.NewContext()
	if n%3 != 0 {
		defer ctx.Close()
	}
	if n%7 == 0 {
		if _, err := ctx.ParseModule(request[:len(request)-1-n%100]); err == nil {
			return errors.New("a truncated request was accepted")
		}
		return nil
	}
	m, err := ctx.ParseModule(request)
	if err != nil {
		return err
	}
	switch n % 7 {
	case 1:
		return wantKind(stdcontext.Canceled, cancelMidway(m))
	case 2:
		return abandon(m)
	case 3:
		if mlir.Version() >= 22 {
			return wantKind(io.EOF, rewrite.Apply(m.Operation(), []rewrite.Pattern{rewrite.Named("memref.store", func(_ *mlir.Builder, op mlir.Operation) error {
				op.SetOperand(0, op.Operand(1))
				return io.EOF
			})}))
		}
	}
	return errors.Join(work(ctx, n), pass.Run(m.Operation(), pass.Text("cse")), m.WriteText(io.Discard), m.WriteBytecode(io.Discard))
}

func wantKind(kind, err error) error {
	if !errors.Is(err, kind) {
		return fmt.Errorf("got %v, want %v", err, kind)
	}
	return nil
}

func cancelMidway(m *mlir.Module) error {
	deadline, cancel := stdcontext.WithCancel(stdcontext.Background())
	defer cancel()
	manager := pass.NewManager(m.Context(), pass.ManagerOpts{Context: deadline})
	stop := pass.Func("cancel", func(mlir.Operation) error { cancel(); return nil })
	return errors.Join(manager.Add(pass.Text("cse"), stop, pass.Text("cse")), manager.Run(m.Operation()))
}

// abandon closes the context under a run, as a timeout with a deferred Close does.
func abandon(m *mlir.Module) error {
	ctx, started, result := m.Context(), make(chan struct{}), make(chan error)
	start := pass.Func("start", func(mlir.Operation) error { close(started); return nil })
	go func() { result <- pass.Run(m.Operation(), start, pass.Text("canonicalize,cse")) }()
	<-started
	ctx.Close()
	if err := <-result; err != nil {
		return wantKind(mlir.ErrStale, err)
	}
	return nil
}

// ballast stands for a server's own heap, which makes Go's collector run seldom.
var ballast []byte

func TestMemoryOfAServer(t *testing.T) {
	ballast = make([]byte, 256<<20)
	defer func() { ballast = nil }()
	const workers, periods = 16, 10
	requests := effort(1000, 20_000)
	var next atomic.Int64
	var peaks [periods]int // of C's heap, which has every context that is not yet freed
	var lock sync.Mutex
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for n := int(next.Add(1)) - 1; n < requests; n = int(next.Add(1)) - 1 {
				if err := serve(n); err != nil {
					t.Errorf("request %d: %+v", n, err)
				}
				if n%20 == 0 {
					lock.Lock()
					peaks[n*periods/requests] = max(peaks[n*periods/requests], native.HeapInUse()>>20)
					lock.Unlock()
				}
			}
		})
	}
	group.Wait()
	t.Logf("%d requests; the peak of C's heap in each tenth of them: %v MiB", requests, peaks)
	if limit := 200; slices.Max(peaks[:]) > limit {
		t.Errorf("want at most %d MiB", limit)
	}
	if requests >= 20_000 && peaks[periods-1] > slices.Max(peaks[:periods/2])*5/4 {
		t.Error("it still grows in the end")
	}
}

// One goroutine frees what the collector finds, and must keep up with all that forget.
func TestMemoryWhenManyGoroutinesForgetToClose(t *testing.T) {
	const workers, each = 128, 12
	start := native.HeapInUse()
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for range each {
				if _, err := mlir.NewContext().ParseModule(request); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if grown := (native.HeapInUse() - start) >> 20; grown > 200 {
		t.Errorf("%d contexts hold %d MiB", workers*each, grown)
	}
}

func TestASecondGoroutineIsCaught(t *testing.T) {
	m := expect.Module(t, request)
	op := m.Operation()
	// It stands for another goroutine inside a long call, whose timing a test cannot fix.
	c, _ := core.Op(op).Get()
	c.Native().Enter()
	for _, use := range []func(){func() { op.Name() }, func() { m.Verify() }, func() { m.Context().ParseType("i7") }} {
		expect.Panic(t, "two goroutines use one Context at once", use)
	}
	c.Native().Leave()
	expect.OK(t, m.Verify())
}
