package mlir_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// model returns the bytecode of a module with size weights, which all have one value.
func model(t *testing.T, size int, alignment uint32, value byte) []byte {
	text := fmt.Sprintf(`module attributes {t.w = dense_resource<w> : tensor<%dxi8>} {} {-# dialect_resources: { builtin: { w: "0x%X%X" } } #-}`,
		size, binary.LittleEndian.AppendUint32(nil, alignment), bytes.Repeat([]byte{value}, size))
	var code bytes.Buffer
	expect.OK(t, expect.Module(t, text).WriteBytecode(&code))
	return code.Bytes()
}

func wantWeights(t *testing.T, m *mlir.Module, size int, value byte) {
	t.Helper()
	if got := mlir.ToSlice[byte](present(m.Operation().Attribute("t.w"))); !bytes.Equal(got, bytes.Repeat([]byte{value}, size)) {
		t.Errorf("the %d weights start with %v, want %d of %d", len(got), got[:4], size, value)
	}
}

// The second is large enough to be read without a copy.
var modelSizes = []int{100_000, 1<<20 + 1}

func TestAModuleDoesNotDependOnItsFile(t *testing.T) {
	for _, size := range modelSizes {
		path := filepath.Join(t.TempDir(), "model.mlirbc")
		expect.OK(t, os.WriteFile(path, model(t, size, 1, 1), 0o666))
		m, err := newContext(t).ParseFile(path)
		expect.OK(t, err)
		expect.OK(t, os.WriteFile(path, model(t, size, 1, 2), 0o666))
		wantWeights(t, m, size, 1)

		file, err := os.Create(path)
		expect.OK(t, err)
		expect.OK(t, m.WriteBytecode(file))
		expect.OK(t, file.Close())
		saved, err := newContext(t).ParseFile(path)
		expect.OK(t, err)
		wantWeights(t, saved, size, 1)
	}
}

func TestAlignedResourcesLoad(t *testing.T) {
	for _, alignment := range []uint32{32, 4096, 1 << 16} {
		// LLVM does not map a file that ends with its page.
		wholePages := 1<<20 - len(model(t, 1<<20, alignment, 7))%4096
		for _, size := range append(modelSizes, 64, wholePages) {
			code := model(t, size, alignment, 7)
			for range 3 {
				m, err := newContext(t).ReadBytecode(bytes.NewReader(code))
				expect.OK(t, err)
				wantWeights(t, m, size, 7)
			}
		}
	}
}

func TestWeightsCrossGosHeapOnce(t *testing.T) {
	const size = 8 << 20
	ctx := newContext(t)
	weights := mlir.NewDenseResourceElementsAttr(mlir.NewRankedTensorType([]int64{size / 4}, ctx.F32()), "w", make([]float32, size/4))
	m := ctx.NewModule()
	m.Operation().SetAttribute("t.w", weights)
	var code bytes.Buffer
	expect.OK(t, m.WriteBytecode(&code))
	for name, use := range map[string]func(){
		"Bytes":         func() { weights.Bytes() },
		"ToSlice":       func() { mlir.ToSlice[float32](weights) },
		"WriteBytecode": func() { expect.OK(t, m.WriteBytecode(io.Discard)) },
		"WriteText":     func() { expect.OK(t, m.WriteText(io.Discard)) },
		"ReadBytecode":  func() { newContext(t).ReadBytecode(bytes.NewReader(code.Bytes())) },
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		use()
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > size*5/4 {
			t.Errorf("%s allocated %d bytes for %d", name, after.TotalAlloc-before.TotalAlloc, size)
		}
	}
}

func TestASliceOfAStructWithPointers(t *testing.T) {
	type layer struct {
		next    *layer
		weights [4]float32
		shape   [1]int64
	}
	ctx, l := newContext(t), &layer{next: new(layer), weights: [4]float32{1, 2, 3, 4}, shape: [1]int64{4}}
	t.Cleanup(func() { l.next = nil }) // which keeps l on the heap
	tensor := mlir.NewRankedTensorType(l.shape[:], ctx.F32())
	for _, attr := range []mlir.Attribute{
		mlir.NewDenseElementsAttr(tensor, l.weights[:]), mlir.NewDenseResourceElementsAttr(tensor, "w", l.weights[:]), mlir.NewDenseArrayAttr(ctx, l.weights[:]),
	} {
		if got := mlir.ToSlice[float32](attr); !slices.Equal(got, l.weights[:]) {
			t.Errorf("%v holds %v", attr, got)
		}
	}
}

func TestBoolsAreThoseThatMLIRParses(t *testing.T) {
	ctx := newContext(t)
	for count := 1; count <= 17; count++ {
		for _, period := range []int{1, 3, 100} {
			values := make([]bool, count)
			for i := range values {
				values[i] = (i+1)%period == 0
			}
			text := fmt.Sprintf("dense<%s> : tensor<%dxi1>", strings.ReplaceAll(fmt.Sprint(values), " ", ","), count)
			wantEqual[mlir.Attribute](t, text, mlir.NewDenseElementsAttr(mlir.NewRankedTensorType([]int64{int64(count)}, ctx.I1()), values), parseAttr(t, ctx, text))
		}
	}
}

type failingWriter struct{}

func (failingWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestWriteText(t *testing.T) {
	m, opts := parse(t, newContext(t), sample), mlir.PrintOpts{Generic: true}
	var text strings.Builder
	expect.OK(t, m.WriteText(&text, opts))
	wantEqual(t, "the text", text.String(), m.Operation().Text(opts))
	wantError(t, m.WriteText(failingWriter{}), "cannot write text: "+io.ErrClosedPipe.Error())
}
