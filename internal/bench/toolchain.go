package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// This file has the rows about the generator and about what its output costs.

func measureGenerate(*lab) ([]figure, error) {
	report, err := output(exec.Command("go", "test", "./cmd/mlir-go-gen", "-run=^$", "-bench=AllDialects", "-benchtime=3x"))
	if err != nil {
		return nil, err
	}
	nanoseconds, ratio, megabytes := sumOf("ns/op", report), sumOf("time/mlir-tblgen", report), sumOf("peak-MB", report)
	if nanoseconds*ratio*megabytes == 0 {
		return nil, fmt.Errorf("the benchmark's report lacks a figure:\n%s", report)
	}
	return []figure{
		figure{
			work:     "Generate all dialects from their dumps",
			ours:     fmt.Sprintf("%.1f s", nanoseconds/1e9),
			baseline: fmt.Sprintf("`mlir-tblgen` %.1f s", nanoseconds/1e9/ratio),
		}.atMost(ratio, 1),
		figure{work: "Peak memory for it"}.under(megabytes, 500, "MB"),
	}, nil
}

// sumOf adds up the numbers in a report that have the given unit.
func sumOf(unit string, report []byte) (sum float64) {
	for _, match := range regexp.MustCompile(`([\d.]+) `+regexp.QuoteMeta(unit)).FindAllSubmatch(report, -1) {
		number, _ := strconv.ParseFloat(string(match[1]), 64)
		sum += number
	}
	return sum
}

func measureImport(l *lab) ([]figure, error) {
	tables, err := filepath.Glob("dialects/*/*_ops_gen.go")
	if err != nil {
		return nil, err
	}
	var source strings.Builder
	source.WriteString("package main\n")
	for _, file := range tables {
		fmt.Fprintf(&source, "import _ %q\n", "github.com/mlirgo/mlirgo/"+filepath.Dir(file))
	}
	source.WriteString("func main() {}\n")
	program := filepath.Join(l.dir, "imports")
	if err := os.WriteFile(program+".go", []byte(source.String()), 0o666); err != nil {
		return nil, err
	}
	if _, err := output(exec.Command("go", "build", "-o", program, program+".go")); err != nil {
		return nil, err
	}
	best := math.Inf(1)
	for range manyRounds {
		cmd := exec.Command(program)
		cmd.Env = append(cmd.Environ(), "GODEBUG=inittrace=1")
		trace, err := cmd.CombinedOutput()
		if err != nil || strings.Count(string(trace), "mlirgo/dialects/") < len(tables) {
			return nil, fmt.Errorf("not all packages were initialized (%v):\n%s", err, trace)
		}
		best = min(best, sumOf("ms clock", trace))
	}
	return []figure{figure{work: fmt.Sprintf("Initialize a program that imports all %d packages", len(tables))}.under(best, 1, "ms")}, nil
}

func measureCompile(l *lab) ([]figure, error) {
	cmd := exec.Command("taskset", "--cpu-list", "0,1", "go", "build", "./dialects/...")
	cmd.Env = append(cmd.Environ(), "GOCACHE="+filepath.Join(l.dir, "cache"))
	start := time.Now()
	if _, err := output(cmd); err != nil {
		return nil, err
	}
	return []figure{figure{work: "Cold `go build ./dialects/...` on two cores"}.under(time.Since(start).Seconds(), 60, "s")}, nil
}
