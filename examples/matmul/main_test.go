package main

import (
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/jit"
)

func Example() {
	main()
	// Output:
	// loops [4 0 0 12]
	// named [4 0 0 12]
}

func TestBothFormsMatchPlainGo(t *testing.T) {
	engine, err := compile()
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	random := rand.New(rand.NewPCG(1, 2))
	// The elements are small whole numbers, so that no sum is rounded.
	matrix := func(rows, columns int) jit.MemRef[float32] {
		data := make([]float32, rows*columns)
		for i := range data {
			data[i] = float32(random.IntN(19) - 9)
		}
		return jit.NewMemRef(data, rows, columns)
	}
	for _, size := range [][3]int{{1, 1, 1}, {2, 3, 4}, {7, 1, 5}, {33, 65, 17}, {3, 0, 2}, {0, 4, 4}} {
		rows, inner, columns := size[0], size[1], size[2]
		x, y := matrix(rows, inner), matrix(inner, columns)
		want := make([]float32, rows*columns)
		for i := range want {
			for k := range inner {
				want[i] += x.Data[i/columns*inner+k] * y.Data[k*columns+i%columns]
			}
			want[i] = max(want[i], 0)
		}
		for _, name := range []string{"loops", "named"} {
			out := matrix(rows, columns)
			if _, err := engine.Call(name, x, y, out); err != nil || !slices.Equal(out.Data, want) {
				t.Errorf("%s at size %v: got %v and the error %v, want %v", name, size, out.Data, err, want)
			}
		}
	}
}

func TestNoLongerThanPython(t *testing.T) {
	// count leaves out blank lines, and comments, imports and error checks as aside matches them.
	count := func(file, aside string) int {
		source, err := os.ReadFile(mlirtest.Path(t, file))
		if err != nil {
			t.Fatal(err)
		}
		return len(regexp.MustCompile(`\S.*`).FindAll(regexp.MustCompile(aside).ReplaceAll(source, nil), -1))
	}
	ours := count("examples/matmul/main.go", `//.*|import \([^)]*\)|(if )?err != nil \{[^}]*\}`)
	theirs := count("testdata/python/matmul.py", `#.*|""".*|(?m:^(from|import) .*)`)
	t.Logf("%d lines of Go, %d of Python", ours, theirs)
	if ours > theirs {
		t.Error("the Go program is the longer one")
	}
}
