package main

import (
	"fmt"
	"slices"
	"strings"
)

// A row is a part of the table that can be measured alone.
type row struct {
	name    string
	measure func(*lab) ([]figure, error)
}

var rows = []row{
	{"chain", measureChain},
	{"callsites", measureCallSites},
	{"mix", measureMix},
	{"walk", measureWalk},
	{"pipeline", measurePipeline},
	{"scale", measureScale},
	{"growth", measureGrowth},
	{"call", measureCall},
	{"matmul", measureMatmul},
	{"generate", measureGenerate},
	{"import", measureImport},
	{"compile", measureCompile},
}

const (
	ops = 100_000

	// Fewer rounds for slower work keep each trial to a few seconds.
	manyRounds = 15
	fewRounds  = 3
)

// perOp compares two outcomes on ops ops.
func perOp(work string, ours outcome, peer string, theirs outcome) figure {
	return figure{
		work:     work,
		ours:     fmt.Sprintf("%.0f ns/op", ours.Nanoseconds/ops),
		baseline: fmt.Sprintf("%s %.0f ns/op", peer, theirs.Nanoseconds/ops),
	}
}

func againstC(work string, ours, c outcome, limit float64) figure {
	return perOp(work, ours, "C", c).atMost(ours.Nanoseconds/c.Nanoseconds, limit)
}

func againstPython(work string, ours, python outcome) figure {
	return perOp(work, ours, "Python", python).faster(python.Nanoseconds/ours.Nanoseconds, 20)
}

func quick(p program, work string) trial { return trial{p, work, ops, manyRounds, ""} }
func slow(p program, work string) trial  { return trial{p, work, ops, fewRounds, ""} }

func measureChain(l *lab) ([]figure, error) {
	best, err := race(quick(l.ours, "chain"), quick(l.c, "chain"))
	if err != nil {
		return nil, err
	}
	// Setting the builder's location may allocate; no op may.
	few, err := trial{l.ours, "chain", 1, manyRounds, ""}.run()
	allocations := best[0].Allocations - few.Allocations
	return []figure{
		againstC("Build a chain of `arith.addi` at a fixed location", best[0], best[1], 1.6),
		{work: "Go allocations for it", ours: fmt.Sprint(allocations), target: "none", met: allocations <= 0},
	}, err
}

func measureCallSites(l *lab) ([]figure, error) {
	best, err := race(quick(l.ours, "callsites"), quick(l.c, "chain"))
	if err != nil {
		return nil, err
	}
	old, err := race(slow(l.python, "chain"), quick(l.oursOnPython, "callsites"), quick(l.cOnPython, "chain"))
	if err != nil {
		return nil, err
	}
	return []figure{
		againstC("The chain with Go call sites as locations", best[0], best[1], 2.5),
		againstC("The same on MLIR 19", old[1], old[2], 2.5),
		againstPython("The same on MLIR 19", old[1], old[0]),
	}, nil
}

func measureMix(l *lab) ([]figure, error) {
	best, err := race(quick(l.ours, "mix"), quick(l.c, "mix"))
	if err != nil {
		return nil, err
	}
	return []figure{againstC("Build with attributes, enums, segments and regions", best[0], best[1], 2)}, nil
}

func measureWalk(l *lab) ([]figure, error) {
	best, err := race(slow(l.python, "walk"), quick(l.oursOnPython, "walk"))
	if err != nil {
		return nil, err
	}
	return []figure{againstPython("Typed walk that reads an operand, on MLIR 19", best[1], best[0])}, nil
}

func measurePipeline(l *lab) (figures []figure, err error) {
	input := program100k()
	for _, step := range []struct{ work, title string }{
		{"parse", "Parse 100,000 ops"},
		{"print", "Print them"},
		{"pipeline", "Run `canonicalize` and `cse` on them"},
	} {
		best, err := race(trial{l.ours, step.work, ops, fewRounds, input}, trial{l.c, step.work, ops, fewRounds, input})
		if err != nil {
			return nil, err
		}
		figures = append(figures, againstC(step.title, best[0], best[1], 1.15))
	}
	return figures, nil
}

// program100k returns a thousand functions of a hundred ops, in which both passes find work.
func program100k() string {
	const step = `  %c{i} = arith.constant {i} : i32
  %a{i} = arith.muli %x{i}, %c{i} : i32
  %b{i} = arith.muli %x{i}, %c{i} : i32
  %p{i} = arith.cmpi slt, %a{i}, %y : i32
  %s{i} = arith.select %p{i}, %b{i}, %y : i32
  memref.store %s{i}, %cell[] : memref<i32>
  %x{next} = arith.addi %s{i}, %x{i} overflow<nsw> : i32
`
	const steps = 14 // of seven ops, besides the function and its return
	var body, text strings.Builder
	for i := range steps {
		body.WriteString(strings.NewReplacer("{i}", fmt.Sprint(i), "{next}", fmt.Sprint(i+1)).Replace(step))
	}
	for f := range ops / 100 {
		fmt.Fprintf(&text, "func.func @f%d(%%x0: i32, %%y: i32, %%cell: memref<i32>) -> i32 {\n%s  return %%x%d : i32\n}\n", f, &body, steps)
	}
	return text.String()
}

func measureScale(l *lab) (figures []figure, err error) {
	// The IR of both sizes is too large for the processor's caches.
	const few, many = 500_000, 5_000_000
	const turns = 7
	ours := func() ([]string, error) {
		args, err := l.ours()
		return append(slices.Clip(args), "-no-ir"), err
	}
	for _, step := range []struct{ work, verb string }{{"chain", "Build"}, {"walk", "Walk"}, {"erase", "Erase"}} {
		outcomes, err := takeTurns(turns, trial{ours, step.work, many, 1, ""}, trial{ours, step.work, few, 1, ""})
		if err != nil {
			return nil, err
		}
		// The median, since only the short run can fit between two busy spells.
		long, short := outcomes[0][turns/2], outcomes[1][turns/2]
		compare := func(what, unit string, large, small float64) figure {
			return figure{
				work:     step.verb + " ten times as many ops: " + what,
				ours:     fmt.Sprintf("%.0f %s", large, unit),
				baseline: fmt.Sprintf("a tenth: %.3g %s", small, unit),
			}.atMost(large/small, 12)
		}
		figures = append(figures,
			compare("time", "ms", long.Nanoseconds/1e6, short.Nanoseconds/1e6),
			compare("memory", "MB", long.Kilobytes/1024, short.Kilobytes/1024))
	}
	return figures, nil
}
