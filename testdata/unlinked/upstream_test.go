package unlinked_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/user/xarith"
	_ "example.com/user/xcf"
	_ "example.com/user/xscf"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// xarith is arith without its C++, so MLIR's arith is the oracle for it.
var (
	unlink = strings.NewReplacer("arith.", "xarith.", "scf.", "xscf.", "cf.", "xcf.").Replace
	relink = strings.NewReplacer("xarith", "arith", "xscf", "scf", "xcf", "cf").Replace
)

func complaint(ctx *mlir.Context, ir string) string {
	m, err := ctx.ParseModule(ir)
	if failure, ok := errors.AsType[*mlir.Error](err); ok {
		return failure.Diagnostics[0].Message
	}
	m.Close()
	return ""
}

// fromODS matches the complaints that follow from ODS alone.
var fromODS = regexp.MustCompile(`op (operand|result) #\d+ must be|requires the same (type|shape)|requires all operands|have same type`)

func TestAgreesWithMLIROnEveryMixOfTypes(t *testing.T) {
	ctx := newContext(t)
	types := []string{"i1", "si32", "index", "f32", "vector<2xi1>", "vector<2xf32>", "tensor<?xf32>", "tensor<3xf32>", "memref<2xi1>"}
	var valid, invalid int
	for op, attrs := range map[string]string{"addf": "", "andi": "", "cmpf": "<{predicate = 1}>", "ceildivsi": ""} {
		for _, lhs := range types {
			for _, rhs := range types {
				for _, result := range types {
					ir := use("arith."+op, attrs, []string{lhs, rhs}, result)
					want, got := complaint(ctx, ir), relink(complaint(ctx, unlink(ir)))
					switch {
					case want == "" && got != "", fromODS.MatchString(want) && got == "":
						t.Errorf("got %q, but MLIR says %q, for\n%s", got, want, ir)
					case strings.Contains(want, "op operand #") && got != want:
						t.Errorf("got %q, want MLIR's words %q", got, want)
					case want == "":
						valid++
					case got != "":
						invalid++
					}
				}
			}
		}
	}
	if valid < 10 || invalid < 2000 {
		t.Errorf("compared %d valid ops and %d invalid ones, which is too few", valid, invalid)
	}
}

const program = `func.func @f(%n: index, %x: f32, %i: i32) -> f32 {
  %one = arith.constant 1 : index
  %sum = scf.for %k = %one to %n step %one iter_args(%a = %x) -> f32 {
    %b = arith.addf %a, %x fastmath<nnan,ninf> : f32
    scf.yield %b : f32
  }
  %less = arith.cmpi slt, %n, %one : index
  %half = arith.truncf %sum downward : f32 to f16
  cf.switch %i : i32, [default: ^done(%x : f32), 1: ^other, 2: ^done(%sum : f32)]
^other:
  cf.cond_br %less, ^done(%x : f32), ^done(%sum : f32)
^done(%r: f32):
  return %r : f32
}`

func TestGenericTextGoesBothWays(t *testing.T) {
	ctx := newContext(t)
	generic := must(ctx.ParseModule(program)).Operation().Text(mlir.PrintOpts{Generic: true})
	m := must(ctx.ParseModule(unlink(generic)))
	var read []string
	for op := range m.Operation().Preorder() {
		switch op := op.View().(type) {
		case xarith.AddFOp:
			read = append(read, fmt.Sprint(op.Fastmath()))
			op.SetFastmath(xarith.FastMathFlagsFast)
			op.SetRhs(xarith.MulF(mlir.NewBuilder(m.Body()).Before(op.Operation()), op.Rhs(), op.Rhs()))
		case xarith.CmpIOp:
			read = append(read, fmt.Sprint(op.Predicate()))
			op.SetPredicate(xarith.CmpIPredicateUge)
		case xarith.TruncFOp:
			read = append(read, fmt.Sprintln(op.Roundingmode()))
			op.RemoveRoundingmode()
		}
	}
	if got, want := strings.Join(read, "; "), "nnan,ninf; slt; downward true\n"; got != want {
		t.Errorf("read %q, want %q", got, want)
	}
	if err := m.Verify(); err != nil {
		t.Fatal(err)
	}
	custom := must(ctx.ParseModule(relink(m.String()))).String()
	for _, want := range []string{"arith.mulf %arg1, %arg1 : f32", "fastmath<fast>", "arith.cmpi uge", "arith.truncf %0 : f32 to f16", "2: ^bb2(%0 : f32)"} {
		if !strings.Contains(custom, want) {
			t.Errorf("MLIR reads the edited module as\n%s\nwhich lacks %q", custom, want)
		}
	}
}
