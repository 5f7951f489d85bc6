package stress

import (
	"flag"
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/mlir"
	"pgregory.net/rapid"
)

var soak = flag.Bool("soak", false, "run at full length")

func effort(quick, long int) int {
	if *soak {
		return long
	}
	return quick
}

// TestModel makes random calls, valid or not. The model says of each whether it
// must work or be refused, and what the IR is afterwards.
func TestModel(t *testing.T) {
	const steps = 250
	calls := effort(15_000, 1_000_000)
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	// A tenth more than needed, since the length of a run is random.
	for name, value := range map[string]int{"rapid.seed": 1, "rapid.nofailfile": 1, "rapid.steps": steps, "rapid.checks": calls / steps * 11 / 10} {
		if !given[name] {
			if err := flag.Set(name, strconv.Itoa(value)); err != nil {
				t.Fatal(err)
			}
		}
	}
	counts := map[string]*tally{}
	rapid.Check(t, func(t *rapid.T) {
		m := &machine{t: t, counts: counts}
		defer m.closeAll()
		m.newContext()
		t.Repeat(map[string]func(*rapid.T){"call": m.step})
		m.compare()
	})
	var total tally
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		total.worked += counts[name].worked
		total.refused += counts[name].refused
		t.Logf("%-16s %+v", name, *counts[name])
		if counts[name].worked == 0 {
			t.Errorf("%s never worked", name)
		}
	}
	t.Logf("%d calls, of which %d were rightly refused", total.worked+total.refused, total.refused)
	if total.worked+total.refused < calls && !given["rapid.checks"] {
		t.Errorf("want at least %d calls", calls)
	}
}

type tally struct{ worked, refused int }

type machine struct {
	t        *rapid.T
	contexts []*context
	focus    *context // where most handles of this step come from
	counts   map[string]*tally
}

func (m *machine) step(t *rapid.T) {
	m.t = t
	if !slices.ContainsFunc(m.contexts, func(c *context) bool { return !c.closed }) {
		m.newContext()
	}
	for m.focus = choose(m, m.contexts); m.focus.closed && !m.oneIn(8); {
		m.focus = choose(m, m.contexts)
	}
	choose(m, actions)(m)
}

// below draws evenly, where rapid would favour small numbers. It still shrinks to 0.
func (m *machine) below(n int) int {
	bits := rapid.Uint64().Draw(m.t, "choice") + rapid.Uint64().Draw(m.t, "choice")<<7 + rapid.Uint64().Draw(m.t, "choice")<<14
	return int(bits * 0x9e3779b97f4a7c15 >> 33 % uint64(n))
}

func (m *machine) oneIn(n int) bool { return m.below(n) == n-1 }

func choose[T any](m *machine, from []T) T { return from[m.below(len(from))] }

// pick returns a live handle of the context in focus, or now and then a stale or foreign one.
func (m *machine) pick(k kind) *ref {
	c := m.focus
	if m.oneIn(20) {
		c = choose(m, m.contexts)
	}
	candidates := c.kept[k]
	if live := slices.DeleteFunc(slices.Clone(candidates), func(r *ref) bool { return !r.live() }); len(live) > 0 && !m.oneIn(6) {
		candidates = live
	}
	return choose(m, candidates)
}

// call makes a call that the model allows or forbids, and reports whether it worked.
func (m *machine) call(name string, allowed bool, f func()) bool {
	err := mlir.Try(f)
	if (err == nil) != allowed {
		m.t.Fatalf("%s: the model says allowed=%v, but the error is %v", name, allowed, err)
	}
	if m.counts[name] == nil {
		m.counts[name] = new(tally)
	}
	if allowed {
		m.counts[name].worked++
	} else {
		m.counts[name].refused++
	}
	return allowed
}

// compare checks every handle and all the IR against the model.
func (m *machine) compare() {
	for _, c := range m.contexts {
		for _, r := range slices.Concat(c.kept[:]...) {
			if r.handle.IsValid() != r.live() {
				m.t.Fatalf("the model says live=%v of a %T, but IsValid does not", r.live(), r.handle)
			}
			if r.live() && !r.agrees() {
				m.t.Fatalf("a %T does not hold what the model says", r.handle)
			}
		}
	}
}

func (m *machine) closeAll() {
	for _, c := range m.contexts {
		c.real.Close()
	}
}
