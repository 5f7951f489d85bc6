package pass_test

import (
	"errors"
	"net/netip"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

type everyKind struct {
	MaxSSADepth int8
	Loud        bool
	Scale       float64
	Label       string `option:"name"`
	Sizes       []uint
	Words       []string
	Address     netip.Addr
	Callback    func() `option:"-"`
}

const twoFunctions = "func.func @f() { return }\nfunc.func @g() { return }"

func TestOptionsOfAGoPass(t *testing.T) {
	defaults := everyKind{MaxSSADepth: 3, Label: "x", Sizes: []uint{1, 2}}
	var got everyKind
	record := pass.FuncWith("record", defaults, func(_ mlir.Operation, o everyKind) error { got = o; return nil })
	m := expect.Module(t, "")
	for options, change := range map[string]func(*everyKind){
		"":                                  func(*everyKind) {},
		"{ max-ssa-depth=-0x10  loud }":     func(o *everyKind) { o.MaxSSADepth, o.Loud = -16, true },
		`{name="a b=c" scale=1.5 loud=0}`:   func(o *everyKind) { o.Label, o.Scale = "a b=c", 1.5 },
		"{name= sizes=}":                    func(o *everyKind) { o.Label, o.Sizes = "", nil },
		"{sizes=7 sizes={8,9}}":             func(o *everyKind) { o.Sizes = []uint{7, 8, 9} },
		`{words="a,b",f(c,d),{e f},'g"'}`:   func(o *everyKind) { o.Words = []string{"a,b", "f(c,d)", "e f", `g"`} },
		"{address=192.0.2.1 name={a{b c}}}": func(o *everyKind) { o.Address, o.Label = netip.MustParseAddr("192.0.2.1"), "a{b c}" },
	} {
		want := everyKind{MaxSSADepth: 3, Label: "x", Sizes: []uint{1, 2}}
		change(&want)
		expect.OK(t, pass.Run(m.Operation(), pass.TextWith("cse,record"+options, record)))
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, want %+v", options, got, want)
		}
	}
	if expect.OK(t, pass.Run(m.Operation(), record)); !reflect.DeepEqual(got, defaults) {
		t.Errorf("the defaults have become %+v", got)
	}
	for options, want := range map[string]string{
		"{callback=1}":        `pass "record" has no option "callback"`,
		"{max-ssa-depth=128}": `"128" is not a valid int8`,
		"{sizes=1,-2}":        `"-2" is not a valid uint`,
		"{scale}":             "needs a value",
		"{address=here}":      `option "address" of pass "record": ParseAddr`,
	} {
		expect.Error(t, pass.Run(m.Operation(), pass.TextWith("record"+options, record)), want)
	}
	expect.Panic(t, "must be a struct, not int", func() { pass.FuncWith("p", 0, func(mlir.Operation, int) error { return nil }) })
	type withMap struct{ M map[int]int }
	expect.Panic(t, "the field M is a map[int]int", func() { pass.FuncWith("p", withMap{}, func(mlir.Operation, withMap) error { return nil }) })
}

func TestTextWithKeepsAPassOnItsOp(t *testing.T) {
	var seen []string
	note := func(op mlir.Operation) error { seen = append(seen, op.Name()); return nil }
	known := pass.Nest("func.func", pass.Func("note", note))
	m := expect.Module(t, twoFunctions+"\nmodule {}")
	expect.OK(t, pass.Run(m.Operation(), pass.TextWith("builtin.module(func.func(note),any(note))", known)))
	if got := strings.Join(seen, " "); got != "func.func func.func func.func func.func" {
		t.Errorf("the pass ran on %s", got)
	}
	expect.Error(t, pass.Run(m.Operation(), pass.TextWith("note", known)), `pass "note" runs on 'func.func', not on 'builtin.module'`)
	expect.Error(t, pass.Run(m.Operation(), pass.TextWith("", known, pass.Func("note", note))), `two Go passes have the name "note"`)
	expect.Error(t, pass.Run(m.Operation(), pass.TextWith("", pass.Text("cse"))), `"cse" is no Go pass`)
}

func runWith(t *testing.T, op mlir.Operation, opts pass.ManagerOpts, passes ...pass.Pass) error {
	opts.Anchor = op.Name()
	manager := pass.NewManager(op.Context(), opts)
	defer manager.Close()
	expect.OK(t, manager.Add(passes...))
	return manager.Run(op)
}

func TestTimingAddsUpEachPass(t *testing.T) {
	nap := pass.Func("nap", func(mlir.Operation) error { time.Sleep(5 * time.Millisecond); return nil })
	var report strings.Builder
	expect.OK(t, runWith(t, expect.Module(t, twoFunctions).Operation(), pass.ManagerOpts{Timing: &report},
		pass.Text("func.func(cse,canonicalize),symbol-dce"), pass.Nest("func.func", nap)))
	seconds := map[string]float64{}
	for _, row := range regexp.MustCompile(`(?m)^ +([\d.]+) \([ \d.]+%\)  (.+)$`).FindAllStringSubmatch(report.String(), -1) {
		seconds[row[2]], _ = strconv.ParseFloat(row[1], 64)
	}
	for _, name := range []string{"cse", "canonicalize", "symbol-dce", "Rest"} {
		if _, listed := seconds[name]; !listed {
			t.Errorf("%s is missing from\n%s", name, &report)
		}
	}
	if seconds["nap"] < 0.01 || seconds["Total"] < seconds["nap"] {
		t.Errorf("two naps of 5 ms give\n%s", &report)
	}
}

func TestStatistics(t *testing.T) {
	const inChild = "MLIRGO_TEST_STATISTICS"
	if mlir.Version() < 22 {
		if err := mlir.Try(func() { pass.NewManager(mlir.NewContext(), pass.ManagerOpts{Statistics: true}) }); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("got %v", err)
		}
		return
	}
	if os.Getenv(inChild) != "" {
		expect.OK(t, runWith(t, expect.Module(t, twoFunctions).Operation(), pass.ManagerOpts{Statistics: true}, pass.Text("cse")))
		return
	}
	child := exec.Command(os.Args[0], "-test.run=^TestStatistics$")
	child.Env = append(os.Environ(), inChild+"=1")
	oracle := exec.Command(mlirtest.Tool(t, "mlir-opt"), "--cse", "--mlir-pass-statistics", "-o", os.DevNull)
	oracle.Stdin = strings.NewReader(twoFunctions)
	got, _ := child.CombinedOutput()
	if want, err := oracle.CombinedOutput(); err != nil || len(want) == 0 || !strings.Contains(string(got), string(want)) {
		t.Errorf("got\n%s\nwant\n%s (%v)", got, want, err)
	}
}

func TestMlirOptRunsAReproducer(t *testing.T) {
	m := expect.Module(t, `#m = affine_map<(d) -> (d + 1)>
		func.func @f(%i: index) { %unused = affine.apply #m(%i) return }`)
	var file strings.Builder
	opts := pass.ManagerOpts{Reproducer: &file}
	if expect.OK(t, runWith(t, m.Operation(), opts, pass.Text("symbol-dce"))); file.Len() > 0 {
		t.Errorf("a run that succeeds wrote\n%s", &file)
	}
	for _, op := range []mlir.Operation{m.Clone().Operation(), m.Body().Operation(0)} {
		file.Reset()
		expect.Error(t, runWith(t, op, opts, pass.Text("cse,transform-interpreter{entry-point=missing}")), "with name: missing")
		oracle := exec.Command(mlirtest.Tool(t, "mlir-opt"), "--run-reproducer")
		oracle.Stdin = strings.NewReader(file.String())
		if out, err := oracle.CombinedOutput(); err == nil || !strings.Contains(string(out), "with name: missing") || !strings.Contains(file.String(), "affine.apply") {
			t.Errorf("mlir-opt says\n%s\nto\n%s", out, &file)
		}
	}
}
