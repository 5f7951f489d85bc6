package cpp

import (
	"math"
	"strconv"
	"strings"
)

// An arithmetic type is one of C++'s numbers, as Linux on a 64-bit machine has them.
type arithmetic struct {
	bits              int
	isUnsigned, float bool
}

var (
	cInt    = arithmetic{bits: 32}
	cLong   = arithmetic{bits: 64}
	cUint   = arithmetic{bits: 32, isUnsigned: true}
	cUlong  = arithmetic{bits: 64, isUnsigned: true}
	cFloat  = arithmetic{bits: 32, float: true}
	cDouble = arithmetic{bits: 64, float: true}
)

var arithmetics = map[string]arithmetic{
	"int8_t": {bits: 8}, "int16_t": {bits: 16}, "short": {bits: 16}, "int32_t": cInt, "int": cInt, "signed": cInt,
	"int64_t": cLong, "long": cLong, "long long": cLong, "ssize_t": cLong, "intptr_t": cLong, "ptrdiff_t": cLong,
	"uint8_t": {bits: 8, isUnsigned: true}, "uint16_t": {bits: 16, isUnsigned: true}, "unsigned short": {bits: 16, isUnsigned: true},
	"uint32_t": cUint, "unsigned": cUint, "unsigned int": cUint,
	"uint64_t": cUlong, "unsigned long": cUlong, "unsigned long long": cUlong, "size_t": cUlong, "uintptr_t": cUlong,
	"float": cFloat, "double": cDouble,
}

func arithmeticNamed(name string) (arithmetic, bool) {
	t, ok := arithmetics[strings.TrimPrefix(Library(strings.Join(strings.Fields(name), " ")), "std::")]
	return t, ok
}

// A constant is the value of an arithmetic expression.
type constant struct {
	arithmetic
	n int64 // an integer's bits, extended as its type says
	f float64
}

// as converts c as a cast would.
func (c constant) as(t arithmetic) constant {
	switch {
	case t.float && !c.float && c.isUnsigned:
		c.f = float64(uint64(c.n))
	case t.float && !c.float:
		c.f = float64(c.n)
	case c.float && t.isUnsigned:
		c.n = int64(uint64(c.f))
	case c.float:
		c.n = int64(c.f)
	}
	switch shift := 64 - t.bits; {
	case t == cFloat:
		c.f = float64(float32(c.f))
	case t.isUnsigned:
		c.n = int64(uint64(c.n) << shift >> shift)
	default:
		c.n = c.n << shift >> shift
	}
	c.arithmetic = t
	return c
}

func (c constant) promoted() constant {
	if c.bits < 32 {
		return c.as(cInt)
	}
	return c
}

func (c constant) literal() *Expr {
	text := strconv.FormatInt(c.n, 10)
	switch {
	case c.float:
		text = strings.NewReplacer("+Inf", "Infinity", "Inf", "Infinity").Replace(strconv.FormatFloat(c.f, 'g', -1, 64))
	case c.isUnsigned:
		text = strconv.FormatUint(uint64(c.n), 10)
	}
	return &Expr{Kind: Number, Text: text}
}

// Fold returns e with each constant expression replaced by its value: a Number,
// a String or a List. A Number that it makes may have a sign, or be "Infinity".
func Fold(e *Expr) *Expr {
	if e == nil {
		return nil
	}
	if c, ok := evaluate(e); ok {
		return c.literal()
	}
	folded := *e
	folded.Args = make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		folded.Args[i] = Fold(arg)
	}
	callee, args := folded.Callee()
	switch strings.TrimPrefix(callee, "std::") {
	case "ArrayRef", "SmallVector", "vector", "initializer_list":
		if len(args) == 0 {
			return &Expr{Kind: List}
		} else if len(args) == 1 && args[0].Is(List) {
			return args[0]
		}
	case "StringRef", "StringLiteral", "string":
		if len(args) == 1 && args[0].Is(String) {
			return args[0]
		}
	case "APFloat":
		if len(args) == 1 && args[0].Is(Number) {
			return args[0]
		}
	}
	return &folded
}

func evaluate(e *Expr) (constant, bool) {
	switch e.Kind {
	case Number:
		return number(e)
	case Name:
		return namedConstant(Library(e.Text))
	case Operator:
		return operate(e)
	case Call:
		return convert(e)
	}
	return constant{}, false
}

func number(e *Expr) (constant, bool) {
	digits := e.Digits()
	suffix := strings.ToLower(e.Text[len(digits):])
	n, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		f, err := strconv.ParseFloat(digits, 64)
		c := constant{arithmetic: cDouble, f: f}
		if suffix == "f" {
			c = c.as(cFloat)
		}
		return c, err == nil
	}
	// A literal has the first type that holds it. Only a decimal one never turns unsigned by itself.
	c := constant{arithmetic: cUlong, n: int64(n)}
	wantsUnsigned := strings.Contains(suffix, "u")
	for _, t := range []arithmetic{cInt, cUint, cLong} {
		fits := n <= uint64(limit(t, "max").n)
		if fits && (t.bits == 64 || !strings.Contains(suffix, "l")) && (t.isUnsigned == wantsUnsigned || t.isUnsigned && digits[0] == '0') {
			return c.as(t), true
		}
	}
	return c, true
}

// limit returns a member of std::numeric_limits. It has no type if there is none of that name.
func limit(t arithmetic, member string) constant {
	if t.float {
		values := map[string][2]float64{
			"max": {math.MaxFloat32, math.MaxFloat64}, "lowest": {-math.MaxFloat32, -math.MaxFloat64},
			"min": {0x1p-126, 0x1p-1022}, "epsilon": {0x1p-23, 0x1p-52}, "infinity": {math.Inf(1), math.Inf(1)},
		}
		if value, ok := values[member]; ok {
			return constant{arithmetic: t, f: value[t.bits/64]}
		}
		return constant{}
	}
	lowest := int64(-1) << (t.bits - 1)
	if t.isUnsigned {
		lowest = 0
	}
	switch member {
	case "min", "lowest":
		return constant{n: lowest}.as(t)
	case "max":
		return constant{n: ^lowest}.as(t)
	}
	return constant{}
}

// macroTypes are the types whose limits have macros, besides those like INT32_MAX.
var macroTypes = map[string]arithmetic{
	"INT": cInt, "UINT": cUint, "LONG": cLong, "ULONG": cUlong, "LLONG": cLong, "ULLONG": cUlong, "FLT": cFloat, "DBL": cDouble,
}

func namedConstant(name string) (constant, bool) {
	if name == "ShapedType::kDynamic" {
		return limit(cLong, "min"), true
	}
	prefix, member, _ := strings.Cut(name, "_")
	t, ok := macroTypes[prefix]
	if !ok {
		t, ok = arithmetics[strings.ToLower(prefix)+"_t"]
	}
	if !ok || name != strings.ToUpper(name) {
		return constant{}, false
	}
	c := limit(t, strings.ToLower(member))
	return c, c.bits > 0
}

// convert evaluates a cast or a limit.
func convert(e *Expr) (constant, bool) {
	callee, args := e.Callee()
	class := callee
	if classes := e.Args[0].Classes; len(classes) == 1 {
		class = classes[0]
	}
	t, ok := arithmeticNamed(class)
	if member, isLimit := strings.CutPrefix(callee, "std::numeric_limits::"); ok && isLimit && len(args) == 0 {
		c := limit(t, member)
		return c, c.bits > 0
	}
	if len(args) == 1 && args[0].Is(List) {
		args = args[0].Args
	}
	if !ok || len(args) != 1 || callee != class && callee != "static_cast" {
		return constant{}, false
	}
	c, ok := evaluate(args[0])
	return c.as(t), ok
}
