package dialect_test

import (
	"errors"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/dialect/testdata/loose"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

//go:generate go generate ./testdata/loose

// What hooks do when they are right is compared with C++, in testdata/twins/forms.

const source = "%a = loose.source : i32\n"

func looseContext(t *testing.T) *mlir.Context {
	if mlir.Version() < 22 {
		t.Skip("--link=go needs MLIR 22")
	}
	loose.ReadOp = func(p *dialect.Parser) { p.AddRegion(p.Region()) }
	loose.WriteOp = func(op mlir.Operation, p *dialect.Printer) { p.Print(" ", op.Region(0)) }
	loose.ReadType = func(p *dialect.Parser) loose.HandType { return loose.NewHandType(p.Context(), 1) }
	loose.WriteType = func(loose.HandType, *dialect.Printer) {}
	ctx := mlir.NewContext()
	t.Cleanup(ctx.Close)
	return ctx
}

// wantFault checks that err says want at a line of file, and that the context still works.
func wantFault(t *testing.T, ctx *mlir.Context, err error, file, want string) {
	t.Helper()
	e, ok := errors.AsType[*mlir.Error](err)
	if !ok || !strings.Contains(err.Error(), want) || filepath.Base(e.Caller.File) != file {
		t.Errorf("got %v; want %q in %s", err, want, file)
	}
	if ok && strings.Count(err.Error(), want) > 1 {
		t.Errorf("the error says %q twice: %v", want, err)
	}
	if m, err := ctx.ParseModule(source); err != nil || !strings.Contains(m.String(), "loose.source : i32") {
		t.Errorf("afterwards: %v", err)
	}
}

func TestFaultyParserOfOp(t *testing.T) {
	var kept *dialect.Parser
	var operand dialect.Operand
	var pos dialect.Pos
	other := mlir.NewContext()
	defer other.Close()
	for _, test := range []struct {
		text, file, want string
		hook             func(*dialect.Parser)
	}{
		{"hand", "", "index out of range", func(p *dialect.Parser) { _ = p.Operands()[0] }},
		{"hand", "", "nil pointer", func(*dialect.Parser) { var e *mlir.Error; t.Log(e.Caller) }},
		{"hand", "", `"a b" is neither one keyword`, func(p *dialect.Parser) { p.Expect("a b") }},
		{"hand", "", `"" is neither one keyword`, func(p *dialect.Parser) { p.Accept("") }},
		{"hand", "", "no pair of brackets", func(p *dialect.Parser) { p.List("(", nil) }},
		{"hand", "", "zero Operand", func(p *dialect.Parser) { p.AddOperand(dialect.Operand{}, p.Context().I32()) }},
		{"hand", "", "zero Successor", func(p *dialect.Parser) { p.AddSuccessor(dialect.Successor{}) }},
		{"hand %a", "", "nil or zero Type", func(p *dialect.Parser) { p.AddOperand(p.Operand(), nil) }},
		{"hand %b {}", "", "nil or zero Type", func(p *dialect.Parser) { p.Region(dialect.Argument{Name: p.Operand()}) }},
		{"hand", "", "another Context", func(p *dialect.Parser) { p.AddResults(other.I32()) }},
		{"hand", "", "nil or zero Attribute", func(p *dialect.Parser) { p.SetAttribute("count", nil) }},
		{"hand", "", "is no function", func(p *dialect.Parser) { p.Function() }},
		{"hand", "", "has no name to leave out", func(p *dialect.Parser) { dialect.ParseStripped[mlir.IntegerType](p) }},
		{"hand", "", "has no name to leave out", func(p *dialect.Parser) { dialect.ParseStripped[loose.HandOp](p) }},
		{"hand", "", "nil or zero Type", func(p *dialect.Parser) { p.BuildRegion([]mlir.Type{nil}, nil) }},
		{"hand", "", "stale", func(p *dialect.Parser) {
			var late *mlir.Builder
			p.AddRegion(p.BuildRegion(nil, func(b *mlir.Builder, _ []mlir.Value) { late = b }))
			loose.Lacking(late)
		}},
		{"hand", "", "cannot erase", func(p *dialect.Parser) {
			p.BuildRegion(nil, func(b *mlir.Builder, _ []mlir.Value) { b.Block().Region().Parent().Erase() })
		}},
		{"hand", "hooks.go", "left it out of the op", func(p *dialect.Parser) {
			p.BuildRegion(nil, func(b *mlir.Builder, _ []mlir.Value) { loose.Lacking(b) })
		}},
		{"hand {}", "", "only once", func(p *dialect.Parser) { r := p.Region(); p.AddRegion(r); p.AddRegion(r) }},
		{"hand { loose.source : i1 }", "hooks.go", "left it out of the op", func(p *dialect.Parser) { p.Region() }},
		{"sized %a", "hooks.go", "each of the op's 2 members", func(p *dialect.Parser) { p.AddOperands(p.Operands(), p.Context().I32()) }},
		{"hand loose.hand", "", "outside the hook", func(p *dialect.Parser) {
			if kept != nil {
				kept.Type()
			}
			kept = p
		}},
		{"hand { loose.hand }", "", "outside the hook", func(p *dialect.Parser) {
			if kept != nil {
				kept.Type()
			}
			kept = p
			p.Region()
		}},
		{"hand %a loose.hand", "", "stale Operand", func(p *dialect.Parser) {
			if p.Peek() == "%a" {
				operand = p.Operand()
			}
			p.AddOperand(operand, p.Context().I32())
		}},
		{"hand loose.hand", "", "stale Pos", func(p *dialect.Parser) {
			if pos != (dialect.Pos{}) {
				p.FailAt(pos, "too late")
			}
			pos = p.Pos()
		}},
	} {
		t.Run(test.want, func(t *testing.T) {
			ctx := looseContext(t)
			kept, loose.ReadOp = nil, test.hook
			_, err := ctx.ParseModule(source + "loose." + test.text)
			if test.file == "" {
				test.file = "syntax_test.go"
			}
			wantFault(t, ctx, err, test.file, test.want)
		})
	}
}

func TestParserAfterItsHook(t *testing.T) {
	ctx := looseContext(t)
	var parser *dialect.Parser
	var printer *dialect.Printer
	loose.ReadOp = func(p *dialect.Parser) { parser = p }
	loose.WriteOp = func(_ mlir.Operation, p *dialect.Printer) { printer = p }
	m, err := ctx.ParseModule("loose.hand")
	if err != nil || !strings.Contains(m.String(), "loose.hand\n") {
		t.Fatal(m, err)
	}
	wantFault(t, ctx, mlir.Try(func() { parser.Type() }), "syntax_test.go", "Parser outside the hook")
	wantFault(t, ctx, mlir.Try(func() { printer.Print("x") }), "syntax_test.go", "Printer outside the hook")
}

func TestPanicKeepsItsError(t *testing.T) {
	ctx := looseContext(t)
	loose.ReadOp = func(*dialect.Parser) { panic(io.EOF) }
	if _, err := ctx.ParseModule("loose.hand"); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

func TestHookCannotSwallowAnError(t *testing.T) {
	ctx := looseContext(t)
	loose.ReadOp = func(p *dialect.Parser) {
		defer func() { _ = recover() }()
		p.Expect("(")
	}
	if _, err := ctx.ParseModule("loose.hand"); err == nil || !strings.Contains(err.Error(), "expected '('") {
		t.Errorf("got %v", err)
	}
}

func TestGoexitInParser(t *testing.T) {
	ctx := looseContext(t)
	loose.ReadOp = func(p *dialect.Parser) {
		if p.Peek() != "{" {
			runtime.Goexit()
		}
		p.AddRegion(p.Region())
	}
	done := make(chan error)
	go func() {
		var err error
		defer func() { done <- err }()
		if _, err = ctx.ParseModule("loose.hand { loose.hand }"); err == nil {
			t.Error("it parsed")
		}
	}()
	<-done
	if _, err := ctx.ParseModule("loose.hand {}"); err != nil {
		t.Error(err)
	}
}

func TestFaultyDirective(t *testing.T) {
	for want, hook := range map[string]func(*dialect.Parser) (dialect.Operand, mlir.Type){
		"parsePart returned what cannot be used: use of a zero Operand": func(p *dialect.Parser) (o dialect.Operand, _ mlir.Type) {
			p.Operand()
			return o, p.Context().I32()
		},
		"parsePart returned what cannot be used: use of a nil or zero Type": func(p *dialect.Parser) (dialect.Operand, mlir.Type) { return p.Operand(), nil },
	} {
		ctx := looseContext(t)
		loose.ReadPart = hook
		_, err := ctx.ParseModule(source + "loose.part %a")
		wantFault(t, ctx, err, "hooks.go", want)
	}
	ctx := looseContext(t)
	loose.ReadPart = func(p *dialect.Parser) (o dialect.Operand, t mlir.Type) { p.AddResults(); return o, t }
	_, err := ctx.ParseModule("loose.part")
	wantFault(t, ctx, err, "syntax_test.go", "it returns them")
}

func TestFaultyHooksOfType(t *testing.T) {
	ctx := looseContext(t)
	loose.ReadType = func(p *dialect.Parser) (zero loose.HandType) { return zero }
	_, err := ctx.ParseType("!loose.hand")
	wantFault(t, ctx, err, "hooks.go", "returned a zero value")

	loose.ReadType = func(p *dialect.Parser) (zero loose.HandType) { p.Operand(); return zero }
	_, err = ctx.ParseType("tuple<!loose.hand>")
	wantFault(t, ctx, err, "syntax_test.go", "only an op has operands")

	printed := func() { _ = loose.NewHandType(ctx, 0).String() }
	loose.WriteType = func(hand loose.HandType, p *dialect.Printer) { p.Print("<", hand, hand, ">") }
	wantFault(t, ctx, mlir.Try(printed), "hooks.go", "nests !loose.hand without end")
	loose.WriteType = func(hand loose.HandType, p *dialect.Printer) {
		next := loose.NewHandType(ctx, hand.Size()+1)
		p.Print(next, next)
	}
	wantFault(t, ctx, mlir.Try(printed), "hooks.go", "nests !loose.hand without end")
	loose.WriteType = func(hand loose.HandType, p *dialect.Printer) { p.Print(hand.String()) }
	wantFault(t, ctx, mlir.Try(printed), "hooks.go", "nests !loose.hand without end")
	loose.WriteType = func(_ loose.HandType, p *dialect.Printer) { p.AttrDict() }
	wantFault(t, ctx, mlir.Try(printed), "syntax_test.go", "only an op has values")
}

func TestFaultyPrinterOfOp(t *testing.T) {
	for want, hook := range map[string]func(mlir.Operation, *dialect.Printer){
		"operand index 3":        func(op mlir.Operation, p *dialect.Printer) { p.Print(op.Operand(3)) },
		"zero Value":             func(_ mlir.Operation, p *dialect.Printer) { p.Print(mlir.Value{}) },
		"a value of type <nil>":  func(_ mlir.Operation, p *dialect.Printer) { p.Print(nil) },
		"type mlir.Operation":    func(op mlir.Operation, p *dialect.Printer) { p.Print(op) },
		"only its own regions":   func(op mlir.Operation, p *dialect.Printer) { block, _ := op.Block(); p.Print(block.Region()) },
		"not the argument":       func(op mlir.Operation, p *dialect.Printer) { p.Argument(op.Region(0).Block(0).Operation(0).Result(0)) },
		"0 values for 1 dynamic": func(_ mlir.Operation, p *dialect.Printer) { p.DynamicIndexList(nil, []int64{mlir.Dynamic}) },
		"it is none, or is nil":  func(_ mlir.Operation, p *dialect.Printer) { p.Stripped("text") },
		"is no function":         func(_ mlir.Operation, p *dialect.Printer) { p.Function() },
		"cannot erase":           func(op mlir.Operation, p *dialect.Printer) { op.Region(0).Block(0).Operation(0).Erase() },
	} {
		t.Run(want, func(t *testing.T) {
			ctx := looseContext(t)
			m, err := ctx.ParseModule("loose.hand { loose.source : i1 }")
			if err != nil {
				t.Fatal(err)
			}
			loose.WriteOp = hook
			wantFault(t, ctx, mlir.Try(func() { _ = m.String() }), "syntax_test.go", want)
		})
	}
}

func TestPrinterStaysClearOfTheName(t *testing.T) {
	ctx := looseContext(t)
	m, err := ctx.ParseModule("loose.hand {}")
	if err != nil {
		t.Fatal(err)
	}
	for want, item := range map[string]any{
		" 7": 7, " word": "word", " spaced": " spaced", " .": ".", "(": "(", "": "",
		" i32": ctx.I32(), " true": mlir.NewBoolAttr(ctx, true), "[]": mlir.NewArrayAttr(ctx),
	} {
		loose.WriteOp = func(_ mlir.Operation, p *dialect.Printer) { p.Print(item) }
		if got := m.String(); !strings.Contains(got, "loose.hand"+want+"\n") {
			t.Errorf("%v gives %s", item, got)
		}
	}
}

func TestHookWithSegmentsAndDictionaries(t *testing.T) {
	ctx := looseContext(t)
	loose.ReadOp = func(p *dialect.Parser) {
		left, indexes := p.DynamicIndexList()
		p.AddOperands(left, p.Context().I32())
		p.SetAttribute("indexes", indexes)
		right := p.Operands()
		p.Expect(":")
		p.AddOperands(right, p.Types()...)
		p.SetAttribute("ratio", mlir.NewFloatAttr(p.Context().F64(), p.Float()))
		p.SetAttribute("map", mlir.NewAffineMapAttr(p.AffineMap()))
		p.PropDict()
		p.AttrDictWithKeyword()
	}
	loose.WriteOp = func(op mlir.Operation, p *dialect.Printer) {
		sized, _ := mlir.As[loose.SizedOp](p.Operation())
		attr := func(name string) mlir.Attribute { a, _ := op.Attribute(name); return a }
		p.DynamicIndexList(sized.Left(), mlir.ToSlice[int64](attr("indexes")))
		p.Print(" ", sized.Right(), " : ", []mlir.Type{ctx.I32(), ctx.I32()}, " ", attr("ratio").(mlir.FloatAttr).Float64(), "\n", attr("map").(mlir.AffineMapAttr).Value())
		p.PropDict()
		p.AttrDictWithKeyword("indexes", "ratio", "map")
	}
	const text = "loose.sized[4, %0] %0, %0 : i32, i32 5.000000e-01\n  (d0) -> (d0) <{size = 3 : i64}> attributes {extra}\n"
	m, err := ctx.ParseModule("%0 = loose.source : i32\n" + text)
	if err != nil {
		t.Fatal(err)
	}
	sized, _ := mlir.As[loose.SizedOp](m.Body().Operation(1))
	if !strings.Contains(m.String(), text) || len(sized.Left()) != 1 || len(sized.Right()) != 2 || sized.Size() != 3 {
		t.Errorf("got %s", m)
	}
}

func TestTextIsKeptWhereSyntaxIsMissing(t *testing.T) {
	ctx := looseContext(t)
	const aliases = "!one = i1\n#two = 2 : i8\n"
	for text, want := range map[string]string{
		"loose.source : !loose.kept":                                    "",
		`loose.source : !loose.kept<4x?x0xf32, [a -> -1.5e3, "}"] @s>`:  "",
		"loose.source : !loose<kept  a, // b\n (c) >":                   "loose.source : !loose<kept a, (c)>",
		"loose.source : !loose.kept<!one, #two>":                        "loose.source : !loose.kept<i1, 2 : i8>",
		"loose.source : !loose.kept<\n  a = [ 1 , 2 ],\n  b\n>":         "loose.source : !loose.kept<a = [1, 2], b>",
		"loose.keep : <(a), !one>":                                      "loose.keep : <(a), i1>",
		"loose.source : !loose.unknown<!one>":                           "loose.source : !loose.unknown<i1>",
		"loose.source {a = #loose.unknown<b> : f32} : i1":               "",
		"loose.source {a = #loose.foreign<rows(1, 2)  by 3, 0.5>} : i1": "loose.source {a = #loose.foreign<rows(1, 2) by 3, 5.000000e-01>} : i1",
		`"loose.lacking"() : () -> ()`:                                  "",
	} {
		if want == "" {
			want = text
		}
		m, err := ctx.ParseModule(aliases + text)
		if err != nil || !strings.Contains(m.String(), want+"\n") {
			t.Errorf("%s gives %v, %v", text, m, err)
		}
	}
	for _, text := range []string{"loose.lacking", "loose.keep : <a", "loose.source : !loose.kept<%a>", "loose.source {a = #loose.foreign<, 0.5>} : i1"} {
		if m, err := ctx.ParseModule(text); err == nil {
			t.Errorf("%s parses as %s", text, m)
		}
	}
}

func TestFields(t *testing.T) {
	ctx := looseContext(t)
	for text, want := range map[string]int64{"<>": 0, "<ones = 2, tens = 1,>": 12, "<tens = 3>": 30, "(to)": 0, "(ones = 4, tens = 5 to)": 54, "<,>": -1, "<ones = 1,,>": -1} {
		loose.ReadType = func(p *dialect.Parser) loose.HandType {
			var size int64
			fields := map[string]func(){"ones": func() { size += p.Int() }, "tens": func() { size += 10 * p.Int() }}
			if p.Accept("(") {
				p.Fields("", fields)
				p.Expect("to", ")")
			} else {
				p.Fields("<>", fields)
			}
			return loose.NewHandType(ctx, size)
		}
		if got, err := ctx.ParseType("!loose<hand" + text + ">"); (err != nil) != (want < 0) || err == nil && got.(loose.HandType).Size() != want {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
}

// What only the missing hooks could tell must not be refused, and what is printed must parse.
func TestPartialDialectReadsItsOwnText(t *testing.T) {
	ctx := looseContext(t)
	for _, text := range []string{
		"%0 = loose.source : !loose.lane<>",
		"%0 = loose.source : !loose.lane<8>",
		"%0 = loose.source : !loose.kept<4xf32>\n  " + `%1 = "loose.load"(%0) <{cache = @elsewhere}> : (!loose.kept<4xf32>) -> vector<4xf32>`,
		`"loose.func"() <{arg_attrs = [{}], function_type = !loose.kept<(i1)>, sym_name = "f"}> ({` + "\n    %0 = loose.source : i1\n  }) : () -> ()",
	} {
		if m, err := ctx.ParseModule(text); err != nil || !strings.Contains(m.String(), text+"\n") {
			t.Errorf("%s gives %v, %v", text, m, err)
		}
	}
}

// A list may be longer than the parser's buffers are, and regions may nest as deep as in any dialect.
func TestLargeOps(t *testing.T) {
	ctx := looseContext(t)
	m, err := ctx.ParseModule(strings.Repeat("loose.hand {\n", mlir.MaxNesting-2) + strings.Repeat("}\n", mlir.MaxNesting-2))
	if err != nil || strings.Count(m.String(), "loose.hand {") != mlir.MaxNesting-2 {
		t.Errorf("deep regions: %v", err)
	}
	loose.ReadOp = func(p *dialect.Parser) { p.AddOperands(p.Operands(), p.Context().I32()) }
	loose.WriteOp = func(op mlir.Operation, p *dialect.Printer) { p.Print(" ", op.Operands()) }
	long := "loose.hand %0" + strings.Repeat(", %0", 50_000)
	if m, err = ctx.ParseModule("%0 = loose.source : i32\n" + long); err != nil || !strings.Contains(m.String(), long) {
		t.Errorf("a long list: %v", err)
	}
}
