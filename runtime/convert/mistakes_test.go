package convert_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/funcops"
	"github.com/mlirgo/mlirgo/runtime/convert"
	"github.com/mlirgo/mlirgo/runtime/internal/expect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const addThenMul = `
func.func @f(%x: i16, %y: i16) -> i16 {
  %a = arith.addi %x, %y : i16
  %b = arith.muli %a, %y : i16
  return %b : i16
}`

type (
	names    = []string
	patterns = []convert.Pattern
	builder  = *mlir.Builder
	rewriter = *convert.Rewriter
)

func TestMain(m *testing.M) {
	flag.Parse()
	if mlir.Version() < 22 {
		if err := flag.Set("test.run", "^TestVersion$"); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

func TestVersion(t *testing.T) {
	err := convert.Partial(expect.Module(t, "").Operation(), convert.Conversion{})
	if errors.Is(err, errors.ErrUnsupported) != (mlir.Version() < 22) {
		t.Errorf("MLIR %d gives %v", mlir.Version(), err)
	}
}

// widening turns i16 into i32.
func widening() *convert.TypeConverter {
	return &convert.TypeConverter{Convert: func(t mlir.Type) mlir.Type {
		if t.String() == "i16" {
			return t.Context().I32()
		}
		return t
	}}
}

func toOr(b builder, op arith.AddIOp, r rewriter) error {
	r.Replace(op.Operation(), arith.OrI(b, r.Operand(op.Lhs()), r.Operand(op.Rhs())))
	return nil
}

func withoutAdd(fs ...func(builder, arith.AddIOp, rewriter) error) convert.Conversion {
	c := convert.Conversion{Illegal: names{"arith.addi"}, Types: widening(), KeepCasts: true}
	for _, f := range fs {
		c.Patterns = append(c.Patterns, convert.Func(f))
	}
	return c
}

func TestAMistakeInAPatternIsAnError(t *testing.T) {
	parent := func(op mlir.OpView) mlir.Operation {
		parent, _ := op.Operation().Parent()
		return parent
	}
	for want, mistake := range map[string]func(builder, arith.AddIOp, rewriter){
		"the 1 results of 'arith.addi' with 2": func(b builder, op arith.AddIOp, r rewriter) { r.Replace(op.Operation(), op.Lhs(), op.Rhs()) },
		"a value that lies in it or depends":   func(b builder, op arith.AddIOp, r rewriter) { r.Replace(op.Operation(), op.Result()) },
		"lies in it or depends on it": func(b builder, op arith.AddIOp, r rewriter) {
			r.Replace(op.Operation(), arith.OrI(b, op.Result(), op.Lhs()))
		},
		"a value that is not in the IR": func(b builder, op arith.AddIOp, r rewriter) {
			r.Replace(op.Operation(), b.Placeholder(op.Lhs().Type()).Value())
		},
		"uses a placeholder": func(b builder, op arith.AddIOp, r rewriter) { op.SetLhs(b.Placeholder(op.Lhs().Type()).Value()) },
		"depends on its own result": func(b builder, op arith.AddIOp, r rewriter) {
			op.Lhs().ReplaceAllUsesWith(r.Operand(op.Lhs()))
		},
		"is still used by 'arith.muli'": func(b builder, op arith.AddIOp, r rewriter) { op.Operation().Erase() },
		"cannot detach":                 func(b builder, op arith.AddIOp, r rewriter) { op.Operation().Detach() },
		"is used outside it":            func(b builder, op arith.AddIOp, r rewriter) { op.Operation().Clone() },
		"was no operand":                func(b builder, op arith.AddIOp, r rewriter) { r.Operand(op.Result()) },
		"use of a zero Value":           func(b builder, op arith.AddIOp, r rewriter) { r.Replace(op.Operation(), mlir.Value{}) },
		"use of a stale Operation": func(b builder, op arith.AddIOp, r rewriter) {
			r.Replace(op.Operation(), r.Operand(op.Lhs()))
			op.Lhs()
		},
		"use of a stale Value": func(b builder, op arith.AddIOp, r rewriter) {
			x := op.Lhs()
			r.ConvertRegion(parent(op).Region(0))
			x.Type()
		},
		"the 2 arguments of a block with 0 groups": func(b builder, op arith.AddIOp, r rewriter) { r.ConvertBlock(b.Block()) },
		"the root of the conversion": func(b builder, op arith.AddIOp, r rewriter) {
			module, _ := parent(op).Parent()
			r.Replace(module)
		},
		"is not in the IR that is being converted": func(b builder, op arith.AddIOp, r rewriter) { r.Replace(b.Context().NewModule().Operation()) },
		"from inside a pattern": func(b builder, op arith.AddIOp, r rewriter) {
			panic(convert.Partial(parent(op), convert.Conversion{}))
		},
		"has changed the IR, but left this op illegal": func(b builder, op arith.AddIOp, r rewriter) { arith.OrI(b, op.Lhs(), op.Rhs()) },
		"do not converge": func(b builder, op arith.AddIOp, r rewriter) {
			r.Replace(op.Operation(), arith.AddI(b, op.Lhs(), op.Rhs()))
		},
		"after the conversion: invalid IR": func(b builder, op arith.AddIOp, r rewriter) {
			r.Replace(op.Operation(), b.Create("arith.ori", mlir.OperationState{ResultTypes: []mlir.Type{op.Lhs().Type()}}).Result(0))
		},
	} {
		t.Run(want, func(t *testing.T) {
			m := expect.Module(t, addThenMul)
			c := withoutAdd(func(b builder, op arith.AddIOp, r rewriter) error {
				mistake(b, op, r)
				return nil
			})
			c.Legal = names{"arith"}
			expect.Error(t, convert.Partial(m.Operation(), c), want)
			if m.String() == "" {
				t.Error("the module no longer prints")
			}
		})
	}
}

func TestARewriterRefusesBadHandles(t *testing.T) {
	type handles struct {
		op mlir.Operation
		x  mlir.Value
		t  mlir.Type
		in mlir.Block
		of mlir.Region
	}
	handlesIn := func(op mlir.Operation) handles {
		in, _ := op.Block()
		return handles{op, op.Operand(0), op.Operand(0).Type(), in, in.Region()}
	}
	m, closed := expect.Module(t, addThenMul), expect.Module(t, addThenMul)
	first := func(m *mlir.Module) handles { return handlesIn(expect.First(t, m.Operation(), "arith.addi")) }
	bad := map[string]handles{"zero|nil": {}, "closed": first(closed), "another Context": first(expect.Module(t, addThenMul)), "stale": first(m)}
	closed.Context().Close()
	expect.OK(t, convert.Partial(m.Operation(), withoutAdd(func(b builder, op arith.AddIOp, r rewriter) error {
		good := handlesIn(op.Operation())
		for want, h := range bad {
			calls := []func(){
				func() { r.Operand(h.x) },
				func() { r.Operands(good.x, h.x) },
				func() { r.Replace(h.op, good.x) },
				func() { r.Replace(good.op, h.x) },
				func() { r.ReplaceGroups(h.op, []mlir.Value{good.x}) },
				func() { r.ReplaceGroups(good.op, []mlir.Value{good.x, h.x}) },
				func() { r.ConvertRegion(h.of) },
				func() { r.ConvertBlock(h.in, nil, nil) },
			}
			if want != "stale" { // which a type never is
				calls = append(calls, func() { r.Type(h.t) }, func() { r.Types(h.t) }, func() { r.ConvertBlock(good.in, nil, []mlir.Type{h.t}) })
			}
			for i, call := range calls {
				if text := fmt.Sprintf("%+v", mlir.Try(call)); !regexp.MustCompile(want).MatchString(text) || !strings.Contains(text, "mistakes_test.go") {
					t.Errorf("call %d does not say %q and its line: %s", i, want, text)
				}
			}
		}
		return toOr(b, op, r)
	})))
}

func TestAMalformedOpDoesNotEndTheProcess(t *testing.T) {
	for _, name := range []string{"arith.subi", "func.func", "scf.for", "cf.br"} {
		m := expect.Module(t, addThenMul)
		c := withoutAdd(func(b builder, op arith.AddIOp, r rewriter) error {
			r.Replace(op.Operation(), b.Create(name, mlir.OperationState{ResultTypes: []mlir.Type{op.Lhs().Type()}}).Result(0))
			return nil
		})
		c.Structural = names{"func", "scf", "cf"}
		if err := convert.Partial(m.Operation(), c); err == nil {
			t.Errorf("an empty %s is accepted", name)
		} else if name == "arith.subi" {
			expect.Error(t, err, "expected 2 operands")
		}
	}
}

func TestAFailureSaysWhyEachPatternDeclined(t *testing.T) {
	m := expect.Module(t, addThenMul)
	before := m.String()
	err := convert.Partial(m.Operation(), withoutAdd(
		func(builder, arith.AddIOp, rewriter) error { return convert.Decline("it is %d bits wide", 16) },
		func(builder, arith.AddIOp, rewriter) error { return nil },
	))
	expect.Error(t, err, ":3:8: 'arith.addi' op is illegal, and no pattern converts it: the pattern from ")
	expect.Error(t, err, " declined: it is 16 bits wide; the pattern from ")
	expect.Error(t, err, "mistakes_test.go")
	expect.Error(t, err, " changed nothing")
	expect.IR(t, m, before)

	c := withoutAdd(toOr)
	c.Types.Convert = func(mlir.Type) mlir.Type { return nil }
	expect.Error(t, convert.Partial(m.Operation(), c), "the TypeConverter cannot convert i16")
	expect.Error(t, convert.Full(m.Operation(), convert.Conversion{}), "'builtin.module' op is not among the legal ops, and has no pattern")

	c = withoutAdd(func(b builder, op arith.AddIOp, r rewriter) error {
		arith.OrI(b, op.Lhs(), op.Rhs())
		return convert.Decline("too late")
	})
	expect.Error(t, convert.Partial(m.Operation(), c), "it declined after it had changed the IR, which cannot be undone: too late")
}

// MLIR's driver ends the process on this.
func TestANewOpThatStaysIllegalIsAnError(t *testing.T) {
	m := expect.Module(t, addThenMul)
	c := withoutAdd(toOr)
	c.Illegal = append(c.Illegal, "arith.ori")
	err := convert.Partial(m.Operation(), c)
	expect.Error(t, err, "'arith.ori' op is illegal, and has no pattern")
	if whole := fmt.Sprintf("%+v", err); !strings.Contains(whole, "it comes from converting 'arith.addi'") {
		t.Errorf("the error is\n%s", whole)
	}
	expect.OK(t, m.Operation().Verify())
	if text := m.String(); strings.Contains(text, "__pure") {
		t.Errorf("the driver's marks stay:\n%s", text)
	}
}

func TestABadConversionIsRefused(t *testing.T) {
	legal := func(mlir.Operation) bool { return true }
	changes := func(op mlir.Operation) bool {
		op.Erase()
		return true
	}
	materializing := func(source func(builder, []mlir.Value, mlir.Type) mlir.Value) convert.Conversion {
		c := withoutAdd(toOr)
		c.KeepCasts, c.Types.Source = false, source
		c.Types.Target = func(b builder, from []mlir.Value, to []mlir.Type) []mlir.Value {
			return []mlir.Value{arith.ExtSI(b, to[0], from[0])}
		}
		return c
	}
	untyped := convert.Conversion{Illegal: names{"arith.addi"}, Patterns: patterns{convert.Func(func(b builder, op arith.AddIOp, r rewriter) error {
		r.Replace(op.Operation(), arith.ConstantIndex(b, 0))
		return nil
	})}}
	for want, c := range map[string]convert.Conversion{
		`unknown dialect "arit"`:              {Legal: names{"arit"}},
		`no dialect ""`:                       {Illegal: names{""}},
		"the op 'arith.add' is unknown":       {Illegal: names{"arith.add"}},
		"the op 'arith.mul' is unknown":       {Patterns: patterns{convert.Named("arith.mul", func(builder, mlir.Operation, rewriter) error { return nil })}},
		"the op 'func' is unknown":            {Recursive: names{"func"}},
		`"arith" is in more than one`:         {Legal: names{"arith"}, LegalIf: map[string]func(mlir.Operation) bool{"arith": legal}},
		"LegalIf has a nil function":          {LegalIf: map[string]func(mlir.Operation) bool{"": nil}},
		"Structural needs Types":              {Structural: names{"scf"}},
		`Structural has "affine"`:             {Structural: names{"affine"}, Types: widening()},
		"only a pattern may change the IR":    {LegalIf: map[string]func(mlir.Operation) bool{"func.return": changes}},
		"takes a pattern for the user":        untyped,
		"takes the TypeConverter's Source":    materializing(nil),
		"types [i32], where [i16] are needed": materializing(func(b builder, from []mlir.Value, to mlir.Type) mlir.Value { return from[0] }),
	} {
		t.Run(want, func(t *testing.T) {
			expect.Error(t, convert.Partial(expect.Module(t, addThenMul).Operation(), c), want)
		})
	}
	m := expect.Module(t, addThenMul)
	expect.Error(t, convert.Partial(expect.First(t, m.Operation(), "arith.addi"), convert.Conversion{}), "isolated from above")
	expect.Panic(t, "needs the view of an op", func() { convert.Func(func(builder, *funcops.FuncOp, rewriter) error { return nil }) })
}

func TestAPatternMayFailPanicOrExit(t *testing.T) {
	cause := errors.New("cause")
	for name, leave := range map[string]func() error{
		"error": func() error { return cause },
		"panic": func() error { panic(cause) },
		"exit":  func() error { runtime.Goexit(); return nil },
	} {
		m := expect.Module(t, addThenMul)
		var err error
		var kept rewriter
		returned, panicked := expect.Outcome(func() {
			err = convert.Partial(m.Operation(), withoutAdd(func(b builder, op arith.AddIOp, r rewriter) error {
				kept = r
				return errors.Join(toOr(b, op, r), leave())
			}))
		})
		if returned != (name == "error") || errors.Is(err, cause) != returned || (panicked == cause) != (name == "panic") {
			t.Errorf("%s: returned %v with %v, panicked with %v", name, returned, err, panicked)
		}
		expect.Panic(t, "outside the pattern", func() { kept.Types(m.Context().I32()) })
		expect.OK(t, convert.Partial(m.Operation(), withoutAdd()))
	}
}

func TestAContextStopsTheConversion(t *testing.T) {
	m := expect.Module(t, strings.Replace(addThenMul, "muli", "addi", 1))
	request, cancel := context.WithCancel(t.Context())
	defer cancel()
	c := withoutAdd(func(b builder, op arith.AddIOp, r rewriter) error {
		cancel()
		return toOr(b, op, r)
	})
	c.Context = request
	err := convert.Partial(m.Operation(), c)
	if left := strings.Count(m.String(), "arith.addi"); !errors.Is(err, context.Canceled) || left != 1 {
		t.Errorf("got %v with %d ops left", err, left)
	}
	if err := convert.Partial(m.Operation(), convert.Conversion{Context: request}); !errors.Is(err, context.Canceled) {
		t.Errorf("without patterns, got %v", err)
	}
	expect.OK(t, convert.Partial(m.Operation(), withoutAdd(toOr)))
}

func TestAnyOtherFunctionMayPanicOrExit(t *testing.T) {
	cause := errors.New("cause")
	for name, leave := range map[string]func(){
		"misuse": func() { mlir.Value{}.Type() },
		"panic":  func() { panic(cause) },
		"exit":   runtime.Goexit,
	} {
		for function, spoil := range map[string]func(*convert.Conversion){
			"LegalIf": func(c *convert.Conversion) {
				c.LegalIf = map[string]func(mlir.Operation) bool{"func.return": func(mlir.Operation) bool { leave(); return true }}
			},
			"Convert": func(c *convert.Conversion) { c.Types.Convert = func(mlir.Type) mlir.Type { leave(); return nil } },
			"Expand": func(c *convert.Conversion) {
				c.Types.Expand = func(mlir.Type) ([]mlir.Type, bool) { leave(); return nil, false }
			},
			"Source": func(c *convert.Conversion) {
				c.Types.Source = func(builder, []mlir.Value, mlir.Type) mlir.Value { leave(); return mlir.Value{} }
			},
			"Target": func(c *convert.Conversion) {
				c.Types.Target = func(builder, []mlir.Value, []mlir.Type) []mlir.Value { leave(); return nil }
			},
		} {
			m, c := expect.Module(t, addThenMul), withoutAdd(toOr)
			c.KeepCasts = false
			c.Types.Source = func(b builder, from []mlir.Value, to mlir.Type) mlir.Value { return arith.TruncI(b, to, from[0]) }
			c.Types.Target = func(b builder, from []mlir.Value, to []mlir.Type) []mlir.Value {
				return []mlir.Value{arith.ExtSI(b, to[0], from[0])}
			}
			spoil(&c)
			var err error
			returned, panicked := expect.Outcome(func() { err = convert.Partial(m.Operation(), c) })
			if returned != (name == "misuse") || (err != nil) != returned || (panicked == cause) != (name == "panic") {
				t.Errorf("%s in %s: returned %v with %v, panicked with %v", name, function, returned, err, panicked)
			}
			expect.OK(t, convert.Partial(m.Operation(), withoutAdd(toOr)))
		}
	}
}
