package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// This file has the rows about a dialect that is written in Go, beside its C++ twin.

func measureHosted(l *lab) (figures []figure, err error) {
	ours := l.built("ours-hosted", `go build -tags hosted -o "$out" ./internal/bench/ours`, "")
	built := l.built("twin", `cp "$(scripts/build-twin.sh kit -O2)" "$out"`, "")
	twin := func() ([]string, error) {
		args, err := built()
		return []string{args[0], "bench"}, err
	}
	input := hosted100k()
	for _, step := range []struct {
		work, title string
		limit       float64
	}{
		{"parse", "Parse 100,000 ops of a dialect written in Go", 2},
		{"print", "Print them", 2},
		{"verify", "Verify them", 3},
		{"canonicalize", "Run `canonicalize` on them", 2},
	} {
		best, err := race(trial{ours, step.work, ops, fewRounds, input}, trial{twin, step.work, ops, fewRounds, input})
		if err != nil {
			return nil, err
		}
		figures = append(figures, perOp(step.title, best[0], "C++", best[1]).atMost(best[0].Nanoseconds/best[1].Nanoseconds, step.limit))
	}
	return figures, nil
}

// hosted100k is like program100k. Of each seven ops, one has a verifier in Go,
// three have a folder, and two have a pattern, of which one applies.
func hosted100k() string {
	const step = `  %c{i} = kit.constant {i} : i32
  %a{i} = kit.mul %x{i}, %c{i} : i32
  %n{i} = kit.neg %a{i} : i32
  %b{i} = kit.sub %x{i}, %n{i} : i32
  %p{i} = kit.cmp lt %b{i}, %y : i32
  %x{next} = kit.select %p{i}, %b{i}, %y : i32
  kit.store %x{next}, %cell : i32, memref<i32>
`
	const steps = 14
	var body, text strings.Builder
	for i := range steps {
		body.WriteString(strings.NewReplacer("{i}", fmt.Sprint(i), "{next}", fmt.Sprint(i+1)).Replace(step))
	}
	for f := range ops / 100 {
		fmt.Fprintf(&text, "kit.func @f%d (i32, i32, memref<i32>) -> i32 {\n^entry(%%x0: i32, %%y: i32, %%cell: memref<i32>):\n%s  kit.return %%x%d : i32\n}\n",
			f, &body, steps)
	}
	return text.String()
}

// measureFirstBuild builds one program with each link mode, from an empty cache.
func measureFirstBuild(l *lab) ([]figure, error) {
	var seconds []float64
	for i, pkg := range []string{"testdata/frozen", "testdata/twins/kit"} {
		program := filepath.Join(l.dir, fmt.Sprint("first", i))
		source := fmt.Sprintf("package main\nimport _ %q\nfunc main() {}\n", "github.com/mlirgo/mlirgo/"+pkg)
		if err := os.WriteFile(program+".go", []byte(source), 0o666); err != nil {
			return nil, err
		}
		cmd := exec.Command("taskset", "--cpu-list", "0,1", "go", "build", "-o", program, program+".go")
		cmd.Env = append(cmd.Environ(), "GOCACHE="+program+"-cache")
		start := time.Now()
		if _, err := output(cmd); err != nil {
			return nil, err
		}
		seconds = append(seconds, time.Since(start).Seconds())
	}
	more := figure{work: "What `--link go` adds to a first build on two cores", baseline: fmt.Sprintf("`--link none` %.0f s", seconds[0])}
	return []figure{more.under(seconds[1]-seconds[0], 40, "s")}, nil
}
