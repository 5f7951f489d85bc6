package main

import (
	"fmt"
	"slices"
)

func (l *lab) compiled() program {
	return l.built("compiled", `go build -o "$out" ./internal/bench/compiled`, "")
}

func measureCall(l *lab) ([]figure, error) {
	p := l.compiled()
	best, err := race(quick(p, "typed"), quick(p, "cgo"))
	if err != nil {
		return nil, err
	}
	return []figure{
		perOp("Call a compiled function of one integer through `jit.Func`", best[0], "empty cgo call", best[1]).atMost(best[0].Nanoseconds/best[1].Nanoseconds, 2),
		{work: "Go allocations for it", ours: fmt.Sprint(best[0].Allocations), target: "none", met: best[0].Allocations == 0},
	}, nil
}

func measureMatmul(l *lab) ([]figure, error) {
	const calls = 5
	p := l.compiled()
	var trials []trial
	for _, lowering := range []string{"default", "outer", "hoisted", "dot"} {
		trials = append(trials, trial{p, "matmul-" + lowering, calls, fewRounds, ""})
	}
	best, err := race(trials...)
	if err != nil {
		return nil, err
	}
	ours, byHand := best[0].Nanoseconds, slices.Min([]float64{best[1].Nanoseconds, best[2].Nanoseconds, best[3].Nanoseconds})
	return []figure{figure{
		work:     "A tiled, vectorized 512×512 matmul, lowered by default",
		ours:     fmt.Sprintf("%.2f ms", ours/calls/1e6),
		baseline: fmt.Sprintf("best of 3 by hand %.2f ms", byHand/calls/1e6),
	}.atMost(ours/byHand, 1.1)}, nil
}
