package sweep

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/bits"
	"math/cmplx"
	"slices"
	"strings"
)

// This file says in Go what each op on numbers computes.

func each[F any](functions map[string]F, do func(name string, f F)) {
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		do(name, functions[name])
	}
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// An integer is a value of a given width, with or without its sign.
type integer struct {
	s    int64
	u    uint64
	bits int
}

func newInteger(n int64, width int) integer {
	return integer{n << (64 - width) >> (64 - width), uint64(n) << (64 - width) >> (64 - width), width}
}

func high(a, b *big.Int, width int) int64 {
	product := new(big.Int).Mul(a, b)
	return int64(product.Rsh(product, uint(width)).And(product, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
}

// integerFunctions has the ops that both arith and index have, under both names.
var integerFunctions = map[string]func(a, b integer) int64{
	"addi add":             func(a, b integer) int64 { return a.s + b.s },
	"subi sub":             func(a, b integer) int64 { return a.s - b.s },
	"muli mul":             func(a, b integer) int64 { return a.s * b.s },
	"andi and":             func(a, b integer) int64 { return a.s & b.s },
	"ori or":               func(a, b integer) int64 { return a.s | b.s },
	"xori xor":             func(a, b integer) int64 { return a.s ^ b.s },
	"divsi divs":           func(a, b integer) int64 { return a.s / b.s },
	"divui divu":           func(a, b integer) int64 { return int64(a.u / b.u) },
	"remsi rems":           func(a, b integer) int64 { return a.s % b.s },
	"remui remu":           func(a, b integer) int64 { return int64(a.u % b.u) },
	"ceildivsi ceildivs":   func(a, b integer) int64 { return int64(math.Ceil(float64(a.s) / float64(b.s))) },
	"ceildivui ceildivu":   func(a, b integer) int64 { return int64(a.u/b.u) + truth(a.u%b.u != 0) },
	"floordivsi floordivs": func(a, b integer) int64 { return int64(math.Floor(float64(a.s) / float64(b.s))) },
	"maxsi maxs":           func(a, b integer) int64 { return max(a.s, b.s) },
	"minsi mins":           func(a, b integer) int64 { return min(a.s, b.s) },
	"maxui maxu":           func(a, b integer) int64 { return int64(max(a.u, b.u)) },
	"minui minu":           func(a, b integer) int64 { return int64(min(a.u, b.u)) },
	"shli shl":             func(a, b integer) int64 { return a.s << b.u },
	"shrsi shrs":           func(a, b integer) int64 { return a.s >> b.u },
	"shrui shru":           func(a, b integer) int64 { return int64(a.u >> b.u) },
}

var integerInputs = [][3]complex128{{7, 2, 1}, {-7, 3, 0}, {100, 7, 5}, {-128, 5, 9}, {0, 1, 3}, {6, 6, 6}}

func integerOp(text, result string, f func(a, b integer) int64) numberOp {
	return numberOp{name: text, text: text, result: result, inputs: integerInputs, want: func(in numbers) complex128 {
		n := f(newInteger(int64(real(in.a)), in.bits), newInteger(int64(real(in.b)), in.bits))
		if result == "" {
			n = newInteger(n, in.bits).s
		}
		return complex(float64(n), 0)
	}}
}

func integerOps() (ops []numberOp) {
	each(integerFunctions, func(names string, f func(a, b integer) int64) {
		ops = append(ops, integerOp("%r = arith."+strings.Fields(names)[0]+" %a, %b : $T", "", f))
	})
	each(map[string]func(a, b integer) int64{
		"%r = math.absi %a : $T":                    func(a, _ integer) int64 { return max(a.s, -a.s) },
		"%r = math.ctlz %a : $T":                    func(a, _ integer) int64 { return int64(a.bits - bits.Len64(a.u)) },
		"%r = math.cttz %a : $T":                    func(a, _ integer) int64 { return int64(min(a.bits, bits.TrailingZeros64(a.u))) },
		"%r = math.ctpop %a : $T":                   func(a, _ integer) int64 { return int64(bits.OnesCount64(a.u)) },
		"%r = math.ipowi %a, %b : $T":               func(a, b integer) int64 { return int64(math.Pow(float64(a.s), float64(b.s))) },
		"%l, %r = arith.mulsi_extended %a, %b : $T": func(a, b integer) int64 { return high(big.NewInt(a.s), big.NewInt(b.s), a.bits) },
		"%l, %r = arith.mului_extended %a, %b : $T": func(a, b integer) int64 { return high(new(big.Int).SetUint64(a.u), big.NewInt(b.s), a.bits) },
		"%p = arith.cmpi ult, %a, %b : $T  %r = arith.select %p, %a, %b : $i1, $T":           func(a, b integer) int64 { return int64(min(a.u, b.u)) },
		"%x = arith.index_cast %a : $T to $index  %r = arith.index_castui %x : $index to $T": func(a, _ integer) int64 { return a.s },
		"%x = arith.extui %b : $T to $i128  %r = arith.trunci %x : $i128 to $T":              func(_, b integer) int64 { return b.s },
	}, func(text string, f func(a, b integer) int64) { ops = append(ops, integerOp(text, "", f)) })
	unsigned := integerOp("%r = arith.uitofp %a : $T to $f64", "f64", nil)
	unsigned.want = func(in numbers) complex128 { return complex(float64(newInteger(int64(real(in.a)), in.bits).u), 0) }
	return append(ops, unsigned,
		integerOp("%r = arith.sitofp %a : $T to $f32", "f32", func(a, _ integer) int64 { return a.s }),
		integerOp("%r = arith.cmpi sle, %a, %b : $T", "i1", func(a, b integer) int64 { return truth(a.s <= b.s) }),
		integerOp("%l, %r = arith.addui_extended %a, %a : $T, $i1", "i1", func(a, _ integer) int64 { return truth(a.s < 0) }))
}

func indexOps() (ops []numberOp) {
	each(integerFunctions, func(names string, f func(a, b integer) int64) {
		ops = append(ops, integerOp("%r = index."+strings.Fields(names)[1]+" %a, %b", "", f))
	})
	ops = append(ops,
		integerOp("%r = index.sizeof", "", func(_, _ integer) int64 { return 64 }),
		integerOp("%r = index.constant 9", "", func(_, _ integer) int64 { return 9 }),
		integerOp("%r = index.bool.constant true", "i1", func(_, _ integer) int64 { return 1 }),
		integerOp("%r = index.cmp ugt(%a, %b)", "i1", func(a, b integer) int64 { return truth(a.u > b.u) }),
		integerOp("%x = index.casts %a : index to i8  %r = index.castu %x : i8 to index", "", func(a, _ integer) int64 { return a.s & 255 }))
	for i := range ops {
		ops[i].scalarOnly = true
	}
	return ops
}

// Each input is exact in every float type.
var (
	floatInputs   = [][3]complex128{{0.75, 2, 3}, {2.5, -1.5, 0.5}, {-0.375, 3, 4}, {-3.5, 0.25, 1}, {0x1p-10, 1, 2}}
	specialInputs = [][3]complex128{{complex(math.NaN(), 0), 1}, {complex(math.Inf(-1), 0), 2}, {0, -1}, {1.5, complex(math.NaN(), 0)}}
)

func floatOp(text, result string, f func(a, b, c float64) float64, inputs ...[3]complex128) numberOp {
	if inputs == nil {
		inputs = floatInputs
	}
	return numberOp{name: text, text: text, result: result, inputs: inputs, want: func(in numbers) complex128 {
		return complex(f(real(in.a), real(in.b), real(in.c)), 0)
	}}
}

func ignoringNaN(f func(a, b float64) float64) func(a, b float64) float64 {
	return func(a, b float64) float64 {
		if math.IsNaN(a) {
			return b
		} else if math.IsNaN(b) {
			return a
		}
		return f(a, b)
	}
}

func floatOps() (ops []numberOp) {
	all := slices.Concat(floatInputs, specialInputs)
	each(map[string]func(float64) float64{
		"absf": math.Abs, "acos": math.Acos, "acosh": math.Acosh, "asin": math.Asin, "asinh": math.Asinh, "atan": math.Atan,
		"atanh": math.Atanh, "cbrt": math.Cbrt, "ceil": math.Ceil, "cos": math.Cos, "cosh": math.Cosh, "erf": math.Erf, "erfc": math.Erfc,
		"exp": math.Exp, "exp2": math.Exp2, "expm1": math.Expm1, "floor": math.Floor, "log": math.Log, "log10": math.Log10,
		"log1p": math.Log1p, "log2": math.Log2, "round": math.Round, "roundeven": math.RoundToEven, "sin": math.Sin, "sinh": math.Sinh,
		"sqrt": math.Sqrt, "tan": math.Tan, "tanh": math.Tanh, "trunc": math.Trunc, "rsqrt": func(x float64) float64 { return 1 / math.Sqrt(x) },
	}, func(name string, f func(float64) float64) {
		ops = append(ops, floatOp("%r = math."+name+" %a : $T", "", func(a, _, _ float64) float64 { return f(a) }, all...))
	})
	each(map[string]func(a, b float64) float64{
		"arith.addf": func(a, b float64) float64 { return a + b }, "arith.subf": func(a, b float64) float64 { return a - b },
		"arith.mulf": func(a, b float64) float64 { return a * b }, "arith.divf": func(a, b float64) float64 { return a / b },
		"arith.remf": math.Mod, "arith.maximumf": math.Max, "arith.minimumf": math.Min, "arith.maxnumf": ignoringNaN(math.Max),
		"arith.minnumf": ignoringNaN(math.Min), "math.atan2": math.Atan2, "math.copysign": math.Copysign, "math.powf": math.Pow,
	}, func(name string, f func(a, b float64) float64) {
		ops = append(ops, floatOp("%r = "+name+" %a, %b : $T", "", func(a, b, _ float64) float64 { return f(a, b) }, all...))
	})
	each(map[string]func(a, b float64) bool{
		"math.isnan %a":          func(a, _ float64) bool { return math.IsNaN(a) },
		"math.isinf %a":          func(a, _ float64) bool { return math.IsInf(a, 0) },
		"math.isfinite %a":       func(a, _ float64) bool { return a-a == 0 },
		"math.isnormal %a":       func(a, _ float64) bool { return a-a == 0 && a != 0 },
		"arith.cmpf uge, %a, %b": func(a, b float64) bool { return !(a < b) },
	}, func(text string, f func(a, b float64) bool) {
		ops = append(ops, floatOp("%r = "+text+" : $T", "i1", func(a, b, _ float64) float64 { return float64(truth(f(a, b))) }, all...))
	})
	for _, exponent := range []string{"$i8", "$i32", "$i64"} {
		ops = append(ops, floatOp(fmt.Sprintf("%%n = arith.fptosi %%b : $T to %s  %%r = math.fpowi %%a, %%n : $T, %[1]s", exponent), "",
			func(a, b, _ float64) float64 { return math.Pow(a, math.Trunc(b)) }))
	}
	return append(ops,
		floatOp("%r = arith.negf %a : $T", "", func(a, _, _ float64) float64 { return -a }),
		floatOp("%r = math.fma %a, %b, %c : $T", "", math.FMA),
		floatOp("%r = math.clampf %a to [%b, %c] : $T", "", func(a, b, c float64) float64 { return min(max(a, b), c) },
			[3]complex128{1, 2, 3}, [3]complex128{2.5, 2, 3}, [3]complex128{4, -1, 3}),
		floatOp("%s, %o = math.sincos %a : $T  %r = arith.divf %s, %o : $T", "", func(a, _, _ float64) float64 { return math.Tan(a) }),
		floatOp("%r = arith.fptoui %c : $T to $i32", "i32", func(_, _, c float64) float64 { return math.Trunc(c) }),
		floatOp("%x = arith.bitcast %a : $T to $bits  %y = arith.addi %x, %x : $bits  %z = arith.subi %y, %x : $bits  %r = arith.bitcast %z : $bits to $T", "",
			func(a, _, _ float64) float64 { return a }))
}

func scalingOps() []numberOp {
	const scale = "%s = arith.truncf %b : $T to $f8E8M0FNU  "
	inputs := [][3]complex128{{3, 4}, {-1.5, 0.5}}
	return []numberOp{
		floatOp(scale+"%x = arith.truncf %a : $T to $f16  %r = arith.scaling_extf %x, %s : $f16, $f8E8M0FNU to $T", "",
			func(a, b, _ float64) float64 { return a * b }, inputs...),
		floatOp(scale+"%r = arith.scaling_truncf %a, %s : $T, $f8E8M0FNU to $f16", "f16", func(a, b, _ float64) float64 { return a / b }, inputs...),
	}
}

func complexOps() (ops []numberOp) {
	add := func(text, result string, f func(a, b complex128) complex128) {
		ops = append(ops, numberOp{
			name: text, text: text, result: result, scalarOnly: true, want: func(in numbers) complex128 { return f(in.a, in.b) },
			inputs: [][3]complex128{{0.75 + 0.5i, 2 - 1i}, {1.5 - 0.25i, 1.25 + 0.5i}, {-0.5 + 1.25i, 3 + 0.25i}},
		})
	}
	each(map[string]func(complex128) complex128{
		"conj": cmplx.Conj, "cos": cmplx.Cos, "exp": cmplx.Exp, "log": cmplx.Log, "sin": cmplx.Sin, "sqrt": cmplx.Sqrt, "tan": cmplx.Tan, "tanh": cmplx.Tanh,
		"expm1": func(z complex128) complex128 { return cmplx.Exp(z) - 1 }, "log1p": func(z complex128) complex128 { return cmplx.Log(1 + z) },
		"neg": func(z complex128) complex128 { return -z }, "rsqrt": func(z complex128) complex128 { return 1 / cmplx.Sqrt(z) },
		"sign": func(z complex128) complex128 { return z / complex(cmplx.Abs(z), 0) },
	}, func(name string, f func(complex128) complex128) {
		add("%r = complex."+name+" %a : $T", "", func(a, _ complex128) complex128 { return f(a) })
	})
	each(map[string]func(complex128) float64{
		"abs": cmplx.Abs, "angle": cmplx.Phase, "re": func(z complex128) float64 { return real(z) }, "im": func(z complex128) float64 { return imag(z) },
	}, func(name string, f func(complex128) float64) {
		add("%r = complex."+name+" %a : $T", "part", func(a, _ complex128) complex128 { return complex(f(a), 0) })
	})
	each(map[string]func(a, b complex128) complex128{
		"add": func(a, b complex128) complex128 { return a + b }, "sub": func(a, b complex128) complex128 { return a - b },
		"mul": func(a, b complex128) complex128 { return a * b }, "div": func(a, b complex128) complex128 { return a / b },
		"pow": cmplx.Pow, "atan2": func(a, b complex128) complex128 { return cmplx.Atan(a / b) },
	}, func(name string, f func(a, b complex128) complex128) { add("%r = complex."+name+" %a, %b : $T", "", f) })
	add("%r = complex.eq %a, %b : $T", "i1", func(_, _ complex128) complex128 { return 0 })
	add("%r = complex.neq %a, %b : $T", "i1", func(_, _ complex128) complex128 { return 1 })
	add("%r = complex.constant [1.5 : $part, 2.0 : $part] : $T", "", func(_, _ complex128) complex128 { return 1.5 + 2i })
	add("%n = arith.constant 3 : i32  %r = complex.powi %a, %n : $T, i32", "", func(a, _ complex128) complex128 { return a * a * a })
	add("%x = complex.im %a : $T  %y = complex.re %b : $T  %r = complex.create %x, %y : $T", "", func(a, b complex128) complex128 { return complex(imag(a), real(b)) })
	add("%x = complex.re %a : $T  %w = complex.bitcast %b : $T to $double  %z = complex.bitcast %w : $double to $T  %y = complex.im %z : $T  %r = complex.create %x, %y : $T", "",
		func(a, b complex128) complex128 { return complex(real(a), imag(b)) })
	add("%x = arith.constant 0x4000000040400000 : i64  %z = complex.bitcast %x : i64 to complex<f32>  %r = complex.re %z : complex<f32>", "f32",
		func(_, _ complex128) complex128 { return 3 })
	return ops
}
