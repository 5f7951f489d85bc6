package main

import (
	"fmt"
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
	{"infer", measureInfer},
	{"property", measureProperty},
	{"walk", measureWalk},
	{"pipeline", measurePipeline},
	{"dialect", measureHosted},
	{"convert", measureConversion},
	{"first-build", measureFirstBuild},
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

func againstOpBuilder(work string, ours, cxx outcome, limit float64) figure {
	return perOp(work, ours, "`OpBuilder`", cxx).atMost(ours.Nanoseconds/cxx.Nanoseconds, limit)
}

func againstPython(work string, ours, python outcome, least float64) figure {
	return perOp(work, ours, "Python", python).faster(python.Nanoseconds/ours.Nanoseconds, least)
}

func quick(p program, work string) trial { return trial{p, work, ops, manyRounds, ""} }
func slow(p program, work string) trial  { return trial{p, work, ops, fewRounds, ""} }

func measureChain(l *lab) ([]figure, error) {
	best, err := race(quick(l.ours, "chain"), quick(l.cxx, "chain"))
	if err != nil {
		return nil, err
	}
	closed, err := race(quick(l.ours, "close"), quick(l.cxx, "close"))
	if err != nil {
		return nil, err
	}
	// Setting the builder's location may allocate; no op may.
	few, err := trial{l.ours, "chain", 1, manyRounds, ""}.run()
	allocations := best[0].Allocations - few.Allocations
	return []figure{
		againstOpBuilder("Build a chain of `arith.addi` at a fixed location", best[0], best[1], 1),
		againstOpBuilder("The same, and close its module", closed[0], closed[1], 1),
		{work: "Go allocations for it", ours: fmt.Sprint(allocations), target: "none", met: allocations <= 0},
	}, err
}

func measureCallSites(l *lab) ([]figure, error) {
	best, err := race(quick(l.ours, "callsites"), quick(l.cxx, "chain"))
	if err != nil {
		return nil, err
	}
	old, err := race(slow(l.python, "chain"), quick(l.oursOnPython, "callsites"), quick(l.cOnPython, "chain"))
	if err != nil {
		return nil, err
	}
	return []figure{
		againstOpBuilder("The chain with Go call sites as locations", best[0], best[1], 1.25),
		againstC("The same on MLIR 19", old[1], old[2], 2.5),
		againstPython("The same on MLIR 19", old[1], old[0], 20),
	}, nil
}

func measureMix(l *lab) ([]figure, error) {
	best, err := race(quick(l.ours, "mix"), quick(l.cxx, "mix"))
	if err != nil {
		return nil, err
	}
	return []figure{againstOpBuilder("Build with attributes, enums, segments and regions", best[0], best[1], 1.25)}, nil
}

func measureInfer(l *lab) ([]figure, error) {
	best, err := race(quick(l.ours, "infer"), quick(l.cxx, "infer"))
	if err != nil {
		return nil, err
	}
	return []figure{againstOpBuilder("Build `arith.cmpi`, whose type MLIR infers", best[0], best[1], 1.5)}, nil
}

func measureProperty(l *lab) ([]figure, error) {
	outcomes, err := takeTurns(5, slow(withoutIR(l.ours), "property"), slow(withoutIR(l.ours), "attribute"))
	if err != nil {
		return nil, err
	}
	property, attribute := outcomes[0][0], outcomes[1][0]
	return []figure{perOp("Read a property", property, "an attribute", attribute).atMost(property.Nanoseconds/attribute.Nanoseconds, 4)}, nil
}

func measureWalk(l *lab) ([]figure, error) {
	best, err := race(slow(l.python, "walk"), quick(l.oursOnPython, "walk"))
	if err != nil {
		return nil, err
	}
	return []figure{againstPython("Typed walk that reads an operand, on MLIR 19", best[1], best[0], 60)}, nil
}

func measurePipeline(l *lab) (figures []figure, err error) {
	input := program100k()
	for _, step := range []struct {
		work, title string
		limit       float64
	}{
		{"parse", "Parse 100,000 ops", 1.15},
		{"print", "Print them", 1.15},
		{"pipeline", "Run `canonicalize` and `cse` on them", 1.05},
	} {
		best, err := race(trial{l.ours, step.work, ops, fewRounds, input}, trial{l.c, step.work, ops, fewRounds, input})
		if err != nil {
			return nil, err
		}
		figures = append(figures, againstC(step.title, best[0], best[1], step.limit))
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
