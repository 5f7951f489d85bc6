package malformed

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

var soak = flag.Bool("soak", false, "try many more inputs")

func effort(quick, long int) int {
	if *soak {
		return long
	}
	return quick
}

// startVariable tells a child process the index of its first input.
const startVariable = "MLIRGO_SWEEP_START"

// childMemory protects the machine: a damaged length can ask for any amount.
const childMemory = 4 << 30

// An outcome is what happened to an input at least once, such as "verified".
type outcome string

// died is the outcome of an input that crashed or hung its process.
const died outcome = "died"

// sweep calls try for each input in a child process. It returns the inputs by
// their outcomes, and nil in the child.
func sweep(t *testing.T, inputs []string, try func(index int, note func(outcome))) map[outcome][]string {
	if start, err := strconv.Atoi(os.Getenv(startVariable)); err == nil {
		if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: childMemory, Max: childMemory}); err != nil {
			t.Fatal(err)
		}
		for i := start; i < len(inputs); i++ {
			fmt.Println("input", i)
			noted := map[outcome]bool{}
			try(i, func(o outcome) {
				if !noted[o] {
					noted[o] = true
					fmt.Println("note", o)
				}
			})
		}
		return nil
	}
	outcomes := map[outcome][]string{}
	for next := 0; next < len(inputs); {
		next = runChild(t, inputs, next, outcomes) + 1
	}
	for _, o := range slices.Sorted(maps.Keys(outcomes)) {
		t.Logf("%s: %d of %d, such as %s", o, len(outcomes[o]), len(inputs), strings.Join(outcomes[o][:min(len(outcomes[o]), 4)], ", "))
	}
	return outcomes
}

// runChild returns the last input that a child began.
func runChild(t *testing.T, inputs []string, start int, outcomes map[outcome][]string) (last int) {
	const patience = 30 * time.Second
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", fmt.Sprint("-soak=", *soak))
	child.Env = append(os.Environ(), fmt.Sprint(startVariable, "=", start), "MALLOC_PERTURB_=165", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0")
	var output bytes.Buffer
	child.Stderr = &output
	stdout, err := child.StdoutPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	watchdog := time.AfterFunc(patience, func() { child.Process.Kill() })
	defer watchdog.Stop()
	last = start
	var other []string
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		switch word, rest, _ := strings.Cut(lines.Text(), " "); word {
		case "input":
			last, _ = strconv.Atoi(rest)
			watchdog.Reset(patience)
		case "note":
			outcomes[outcome(rest)] = append(outcomes[outcome(rest)], inputs[last])
		default:
			other = append(other, lines.Text())
		}
	}
	if err := child.Wait(); err != nil {
		outcomes[died] = append(outcomes[died], inputs[last])
		t.Logf("%s: %v\n%.300s\n%.300s", inputs[last], err, strings.Join(other, "\n"), &output)
	}
	return last
}

// expectOutcomes fails if any input died, or if an outcome had fewer inputs than least says.
func expectOutcomes(t *testing.T, got map[outcome][]string, least map[outcome]int) {
	t.Helper()
	if len(got[died]) > 0 {
		t.Errorf("these crashed or hung: %s", strings.Join(got[died], ", "))
	}
	for o, count := range least {
		if got != nil && len(got[o]) < count {
			t.Errorf("%d inputs had the outcome %q, want at least %d", len(got[o]), o, count)
		}
	}
}
