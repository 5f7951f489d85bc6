package main

import (
	"fmt"
	"strings"
)

// measureConversion has the same patterns in Go and C++, under the same driver. Both verify the result.
func measureConversion(l *lab) (figures []figure, err error) {
	ours := l.built("ours-lowering", `go build -tags lowering -o "$out" ./internal/bench/ours`, "")
	twin := l.built("twin-transforms", `cp "$(scripts/build-twin.sh transforms)" "$out"`, "")
	for _, step := range []struct{ title, input string }{
		{"Lower 100,000 `complex` ops with conversion patterns, one value to two", sumsAndProducts("complex.add", "complex.mul", "complex<f32>")},
		{"Widen 100,000 `arith` ops, with a function that says which are legal", sumsAndProducts("arith.addi", "arith.muli", "i16")},
	} {
		best, err := race(trial{ours, "lower", ops, fewRounds, step.input}, trial{twin, "lower", ops, fewRounds, step.input})
		if err != nil {
			return nil, err
		}
		figures = append(figures, perOp(step.title, best[0], "C++", best[1]).atMost(best[0].Nanoseconds/best[1].Nanoseconds, 3))
	}
	return figures, nil
}

// sumsAndProducts returns a thousand functions of a hundred ops, all of which must be converted.
func sumsAndProducts(add, mul, typ string) string {
	const steps = 98 // besides the function and its return
	var body, text strings.Builder
	for i := range steps {
		fmt.Fprintf(&body, "  %%x%d = %s %%x%d, %%y : %s\n", i+1, []string{add, mul}[i%2], i, typ)
	}
	for f := range ops / 100 {
		fmt.Fprintf(&text, "func.func @f%d(%%x0: %[2]s, %%y: %[2]s) -> %[2]s {\n%s  return %%x%d : %[2]s\n}\n", f, typ, &body, steps)
	}
	return text.String()
}
