package pass_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

const twoFuncs = `
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %zero : i32
  %d = arith.xori %b, %x : i32
  %e = arith.subi %c, %d : i32
  return %e : i32
}
func.func @g(%x: i32) -> i32 {
  %y = call @f(%x) : (i32) -> i32
  return %y : i32
}`

func nothing(mlir.Operation) error { return nil }

func TestEachFormOfPipelineMatchesOpt(t *testing.T) {
	const text = "builtin.module(inline,func.func(canonicalize{max-iterations=2},cse))"
	want := mlirtest.Opt(t, twoFuncs, "--pass-pipeline="+text)
	canonicalize := pass.Named("canonicalize", pass.Option{Name: "max-iterations", Value: 2})
	for name, p := range map[string]pass.Pass{
		"wrapped": pass.Text(text),
		"spaced":  pass.Text("\n inline ,\n func.func ( canonicalize {max-iterations=2} , cse )\n"),
		"values":  pass.Sequence(pass.Named("inline"), pass.Pass{}, pass.Text(""), pass.Nest("func.func", canonicalize, pass.Text("cse"))),
		"with Go": pass.Sequence(pass.Text("inline"), pass.Func("go", nothing), pass.Nest("any", canonicalize, pass.Func("go", nothing), pass.Text("cse"))),
	} {
		for _, opts := range []pass.ManagerOpts{{}, {SkipVerify: true}, {Anchor: "builtin.module", Threads: name != "with Go"}} {
			t.Run(fmt.Sprint(name, opts.SkipVerify, opts.Threads), func(t *testing.T) {
				m := expect.Module(t, twoFuncs)
				again := m.Clone()
				pm := pass.NewManager(m.Context(), opts)
				expect.OK(t, pm.Add(p))
				for _, m := range []*mlir.Module{m, again} {
					expect.OK(t, pm.Run(m.Operation()))
					expect.IR(t, m, want)
				}
			})
		}
	}
}

func TestRunOnAnInnerOrDetachedOp(t *testing.T) {
	m := expect.Module(t, twoFuncs)
	f := expect.First(t, m.Operation(), "func.func")
	call, detached := expect.First(t, m.Operation(), "func.call"), f.Clone()
	for _, op := range []mlir.Operation{f, detached} {
		expect.OK(t, pass.Run(op, pass.Text("func.func(cse)"), pass.Func("go", nothing)))
		if got := strings.Count(op.String(), "arith.muli"); got != 1 {
			t.Errorf("cse left %d multiplications", got)
		}
	}
	if _, attached := detached.Parent(); attached || !call.IsValid() {
		t.Errorf("attached: %v; the handle outside the function is valid: %v", attached, call.IsValid())
	}
}

func TestInvalidPipelines(t *testing.T) {
	m := expect.Module(t, twoFuncs)
	before := m.String()
	option := func(value any) pass.Pass {
		return pass.Named("inline", pass.Option{Name: "op-pipelines", Value: value})
	}
	for _, c := range []struct {
		p    pass.Pass
		want string
	}{
		{pass.Text("canonicalise"), fmt.Sprintf(`MLIR %d has no pass or pipeline "canonicalise"`, mlir.Version())},
		{pass.Text("canonicalize{top-dwon=1}"), `pass "canonicalize" has no option "top-dwon"`},
		{pass.Text("canonicalize{max-iterations=many}"), `pass "canonicalize" refuses the options {max-iterations=many}`},
		{pass.Text("composite-fixed-point-pass{pipeline=nope}"), "Failed to parse composite pass pipeline"},
		{pass.Text("affine-scalrep"), `pass "affine-scalrep" runs on 'func.func', not on 'builtin.module': put it in pass.Nest("func.func", ...)`},
		{pass.Nest("func.func", pass.Named("convert-func-to-llvm")), "runs on 'builtin.module', not on 'func.func'"},
		{pass.Text("func.fun(cse)"), "cannot nest passes under 'func.fun'"},
		{pass.Text("func.func(cse"), "expected ',' or ')' at offset 13"},
		{pass.Text("cse)"), "expected ',' at offset 3"},
		{pass.Text("cse canonicalize"), "expected ',' at offset 4"},
		{pass.Text("cse,,cse"), "expected the name of a pass or an op at offset 4"},
		{pass.Text("canonicalize{a={}"), "expected '}' at offset 17"},
		{pass.Text(strings.Repeat("any(", 100_000)), "nests deeper than the limit"},
		{pass.Named("cse,inline"), `"cse,inline" is not a valid pass name`},
		{pass.Nest("func.func(cse),any"), "is not a valid op name"},
		{pass.Named("cse", pass.Option{Name: "a=1 b", Value: 1}), "is not a valid option name"},
		{option("x},symbol-dce{"), "its braces do not match"},
		{option(`"it's"`), "it has both kinds of quotes"},
		{option(" x"), "it starts or ends with white space"},
		{option(struct{}{}), "a struct {} cannot be the value of an option"},
		{option(pass.Nest("any", pass.Func("mine", nothing))), `the Go pass "mine" cannot be part of an option`},
	} {
		pm := pass.NewManager(m.Context())
		expect.Error(t, pm.Add(pass.Text("cse"), c.p), c.want)
		if got := pm.String(); got != "builtin.module()" {
			t.Errorf("%s: a failed Add left %s", c.want, got)
		}
		expect.Error(t, pass.Run(m.Operation(), pass.Text("cse"), c.p), c.want)
	}
	expect.IR(t, m, before)
}

// The values name the functions that symbol-privatize must leave public, so MLIR itself shows what it read.
func TestOptionValuesReachThePass(t *testing.T) {
	names := []string{"plain", "a b", "a=b c=d", "f(a,b)", "{a}", "é"}
	for _, name := range []string{"a,b", "x),cse,any(y", `say "hi"`, "it's", "[a"} {
		if mlir.Version() >= 20 {
			names = append(names, name)
			continue
		}
		p := pass.Named("symbol-privatize", pass.Option{Name: "exclude", Value: []string{name}})
		expect.Error(t, pass.Run(expect.Module(t, "").Operation(), p), "needs MLIR 20 or later")
	}
	var text strings.Builder
	for _, name := range append(names, "other") {
		fmt.Fprintf(&text, "func.func @\"%s\"() { return }\n", strings.ReplaceAll(name, `"`, `\"`))
	}
	lists := [][]string{names}
	for _, name := range names {
		lists = append(lists, []string{name})
	}
	for _, list := range lists {
		m := expect.Module(t, text.String())
		expect.OK(t, pass.Run(m.Operation(), pass.Named("symbol-privatize", pass.Option{Name: "exclude", Value: list})))
		var public []string
		for op := range m.Body().Operations() {
			if _, private := op.Attribute("sym_visibility"); !private {
				name, _ := op.Attribute("sym_name")
				public = append(public, name.(mlir.StringAttr).Value())
			}
		}
		if fmt.Sprintf("%q", public) != fmt.Sprintf("%q", list) {
			t.Errorf("MLIR read %q as %q", list, public)
		}
	}
}

func TestRefusedRuns(t *testing.T) {
	m := expect.Module(t, twoFuncs)
	ctx, f := m.Context(), expect.First(t, m.Operation(), "func.func")
	pm := pass.NewManager(ctx)
	expect.OK(t, pm.Add(pass.Text("canonicalize")))

	expect.Error(t, pm.Run(f), "the manager is for 'builtin.module', but the op is 'func.func'")
	expect.Panic(t, "the pass.Manager belongs to another Context", func() { pm.Run(expect.Module(t, "").Operation()) })
	expect.Panic(t, "use of a zero Operation", func() { pm.Run(mlir.Operation{}) })
	expect.Error(t, pass.Run(expect.First(t, f, "arith.addi"), pass.Text("cse")), "not marked as 'IsolatedFromAbove'")

	anywhere := pass.NewManager(ctx, pass.ManagerOpts{Anchor: "any"})
	expect.OK(t, anywhere.Add(pass.Text("convert-func-to-llvm")))
	expect.Error(t, anywhere.Run(f), "schedule")

	user := expect.First(t, f, "arith.addi").Clone()
	expect.Error(t, pm.Run(m.Operation()), "is used outside it, by 'arith.addi'")
	user.Erase()

	expect.First(t, f, "func.return").Erase()
	expect.Error(t, pm.Run(m.Operation()), "cannot run passes: invalid IR")
}

func TestNativePassFails(t *testing.T) {
	m := expect.Module(t, "func.func @f(%t: tensor<?xf32>) -> tensor<?xf32> { return %t : tensor<?xf32> }")
	err := pass.Run(m.Operation(), pass.Text("transform-interpreter"), pass.Func("later", func(mlir.Operation) error {
		t.Error("a pass ran after the one that failed")
		return nil
	}))
	expect.Error(t, err, "a pass failed: -: could not find a nested named sequence")
	expect.OK(t, m.Verify())
}

func TestPrint(t *testing.T) {
	for _, c := range []struct {
		opts    pass.PrintOpts
		want    string
		modules int
	}{
		{pass.PrintOpts{}, "After cse,After mine,After cse,After mine,After symbol-dce,", 1},
		{pass.PrintOpts{OnlyChanged: true}, "After cse,", 0},
		{pass.PrintOpts{OnlyChanged: true, WholeModule: true}, "After cse,", 1},
		{pass.PrintOpts{OnlyChanged: true, Before: true}, "Before cse,After cse,Before mine,Before cse,Before mine,Before symbol-dce,", 1},
		{pass.PrintOpts{Format: mlir.PrintOpts{Generic: true}}, "After cse,After mine,After cse,After mine,After symbol-dce,", 0},
	} {
		m, out := expect.Module(t, twoFuncs), new(strings.Builder)
		c.opts.To = out
		pm := pass.NewManager(m.Context(), pass.ManagerOpts{Print: c.opts})
		expect.OK(t, pm.Add(pass.Nest("func.func", pass.Text("cse"), pass.Func("mine", nothing)), pass.Text("symbol-dce")))
		if got := pm.String(); got != "builtin.module(func.func(cse,mine),symbol-dce)" {
			t.Errorf("the pipeline prints as %s", got)
		}
		expect.OK(t, pm.Run(m.Operation()))
		var headings string
		for line := range strings.Lines(out.String()) {
			if heading, ok := strings.CutPrefix(line, "// -----// IR Dump "); ok {
				headings += strings.TrimSuffix(heading, " //----- //\n") + ","
			}
		}
		if headings != c.want || strings.Count(out.String(), "module {") != c.modules {
			t.Errorf("want %s with %d modules, got\n%s", c.want, c.modules, out)
		}
	}
}

type brokenWriter struct{ err error }

func (w brokenWriter) Write([]byte) (int, error) { return 0, w.err }

func TestPrintFaults(t *testing.T) {
	m, full := expect.Module(t, twoFuncs), errors.New("the disk is full")
	broken := pass.PrintOpts{To: brokenWriter{full}}
	pm := pass.NewManager(m.Context(), pass.ManagerOpts{Print: broken})
	expect.OK(t, pm.Add(pass.Text("cse")))
	err := pm.Run(m.Operation())
	if expect.Error(t, err, "cannot print IR: the disk is full"); !errors.Is(err, full) {
		t.Errorf("%v does not wrap the writer's error", err)
	}

	expect.Panic(t, "IR cannot be printed with Threads on", func() { pass.NewManager(m.Context(), pass.ManagerOpts{Threads: true, Print: broken}) })
	expect.Panic(t, "no writer in To", func() { pass.NewManager(m.Context(), pass.ManagerOpts{Print: pass.PrintOpts{Before: true}}) })
	threaded := pass.NewManager(m.Context(), pass.ManagerOpts{Threads: true})
	expect.Error(t, threaded.Add(pass.Func("mine", nothing)), `the Go pass "mine" cannot run with Threads on`)
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"cse", "builtin.module(func.func(cse),inline{a={b}})", "a(b", "a{}{}", "any()", "\x00", "a(),b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if once := pass.Text(text).String(); pass.Text(once).String() != once {
			t.Errorf("%q prints as %q, which prints as %q", text, once, pass.Text(once))
		}
	})
}
