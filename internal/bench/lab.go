package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/internal/llvm"
)

// A lab is a scratch folder, and the programs that are built there on first use.
type lab struct {
	dir     string
	install *llvm.Install
	// These link the installed MLIR.
	ours, c, cxx program
	// These run on the MLIR of the Python bindings.
	oursOnPython, cOnPython, python program
}

// A program returns the start of a command line that WORK OPS ROUNDS completes.
type program func() ([]string, error)

func newLab(python string) (*lab, error) {
	install, err := llvm.Find("")
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "mlirgo-bench-")
	if err != nil {
		return nil, err
	}
	l := &lab{dir: dir, install: install}
	const (
		buildOurs = `go build -o "$out" ./internal/bench/ours`
		// Only the flags from "env" matter, so the shell may split them.
		buildC    = `${CC:-cc} -O2 -o "$out" $CGO_CPPFLAGS testdata/bench/baseline.c $CGO_LDFLAGS`
		buildCXX  = `${CXX:-c++} -std=c++17 -O2 -DNDEBUG -fno-rtti -w -o "$out" $CGO_CPPFLAGS testdata/bench/baseline.cpp $CGO_LDFLAGS`
		onInstall = `exports=$(go tool mlir-go-gen env); eval "$exports"; `
		onPython  = `exports=$(go tool mlir-go-gen env --python "$python"); eval "$exports"; `
	)
	l.ours, l.c = l.built("ours", buildOurs, python), l.built("c", onInstall+buildC, python)
	l.cxx = l.built("cxx", onInstall+buildCXX, python)
	l.oursOnPython, l.cOnPython = l.built("ours-python", onPython+buildOurs, python), l.built("c-python", onPython+buildC, python)
	l.python = func() ([]string, error) {
		if python == "" {
			return nil, errors.New("this row needs -python")
		}
		return []string{python, "testdata/bench/baseline.py"}, nil
	}
	return l, nil
}

func (l *lab) close() { os.RemoveAll(l.dir) }

// built returns the program that a shell script writes to $out.
func (l *lab) built(name, script, python string) program {
	return sync.OnceValues(func() ([]string, error) {
		out := filepath.Join(l.dir, name)
		cmd := exec.Command("sh", "-ec", script)
		cmd.Env = append(cmd.Environ(), "out="+out, "python="+python)
		_, err := output(cmd)
		return []string{out}, err
	})
}

// withoutIR returns p so that it does not print its IR.
func withoutIR(p program) program {
	return func() ([]string, error) {
		args, err := p()
		return append([]string{"env", "NO_IR=1"}, args...), err
	}
}

// output runs cmd and returns its standard output. An error has all that it printed.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%.4000s", cmd, err, &stderr, stdout)
	}
	return stdout, nil
}

// A trial is one work for one program.
type trial struct {
	program     program
	work        string
	ops, rounds int
	input       string
}

// An outcome is what a program says of its best round.
type outcome struct {
	Nanoseconds, Allocations, Kilobytes float64

	ir []byte
}

func (t trial) run() (o outcome, err error) {
	args, err := t.program()
	if err != nil {
		return o, err
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Args = append(cmd.Args, t.work, strconv.Itoa(t.ops), strconv.Itoa(t.rounds))
	cmd.Stdin = strings.NewReader(t.input)
	stdout, err := output(cmd)
	if err != nil {
		return o, err
	}
	line, ir, _ := bytes.Cut(stdout, []byte("\n"))
	o.ir = ir
	return o, json.Unmarshal(line, &o)
}

// takeTurns runs the trials in turn, several times over, so that a busy spell
// of the machine hits them alike. It returns the outcomes of each, fastest first.
func takeTurns(turns int, trials ...trial) ([][]outcome, error) {
	outcomes := make([][]outcome, len(trials))
	for range turns {
		for i, t := range trials {
			o, err := t.run()
			if err != nil {
				return nil, err
			}
			outcomes[i] = append(outcomes[i], o)
		}
	}
	for _, list := range outcomes {
		slices.SortFunc(list, func(a, b outcome) int { return cmp.Compare(a.Nanoseconds, b.Nanoseconds) })
	}
	return outcomes, nil
}

// race returns the best outcome of each trial. All must end with the same IR.
func race(trials ...trial) (best []outcome, err error) {
	// A process tends to be slow or fast as a whole, so runs count for more than rounds.
	outcomes, err := takeTurns(10, trials...)
	for i, list := range outcomes {
		best = append(best, list[0])
		if ir := best[i].ir; len(ir) == 0 || !bytes.Equal(ir, best[0].ir) {
			return nil, fmt.Errorf("the programs do not make the same IR for %q:\n%.600s\n%.600s", trials[i].work, best[0].ir, ir)
		}
	}
	return best, err
}

// describe says what the figures were measured on.
func (l *lab) describe() string {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			processor = strings.TrimSpace(value)
		}
	}
	return fmt.Sprintf("Measured on %d cores of %s, %s/%s, with %s and MLIR %d.",
		runtime.NumCPU(), processor, runtime.GOOS, runtime.GOARCH, runtime.Version(), l.install.Version)
}
