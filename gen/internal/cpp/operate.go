package cpp

// operate evaluates an arithmetic operator. It refuses what C++ leaves undefined.
func operate(e *Expr) (constant, bool) {
	var values []constant
	for _, arg := range e.Args {
		c, ok := evaluate(arg)
		if !ok {
			return constant{}, false
		}
		values = append(values, c.promoted())
	}
	switch a := values[0]; {
	case len(values) == 1 && e.Text == "-":
		a.n, a.f = -a.n, -a.f
		return a.as(a.arithmetic), true
	case len(values) == 1 && e.Text == "~":
		a.n = ^a.n
		return a.as(a.arithmetic), !a.float
	case len(values) != 2:
		return constant{}, false
	case e.Text == "<<" || e.Text == ">>":
		return shift(a, e.Text, values[1])
	}
	t := common(values[0].arithmetic, values[1].arithmetic)
	a, b := values[0].as(t), values[1].as(t)
	var ok bool
	switch {
	case t.float:
		a.f, ok = basic(a.f, e.Text, b.f)
	case t.isUnsigned:
		var n uint64
		n, ok = integral(uint64(a.n), e.Text, uint64(b.n))
		a.n = int64(n)
	default:
		a.n, ok = integral(a.n, e.Text, b.n)
	}
	return a.as(t), ok
}

// common returns the type that both operands of an operator are converted to.
func common(a, b arithmetic) arithmetic {
	if a.float != b.float {
		if b.float {
			return b
		}
	} else if b.bits > a.bits || b.bits == a.bits && b.isUnsigned {
		return b
	}
	return a
}

func shift(a constant, operator string, count constant) (constant, bool) {
	switch {
	case a.float || count.float || count.n < 0 || count.n >= int64(a.bits):
		return constant{}, false
	case operator == "<<":
		a.n <<= count.n
	case a.isUnsigned:
		a.n = int64(uint64(a.n) >> count.n)
	default:
		a.n >>= count.n
	}
	return a.as(a.arithmetic), true
}

func basic[T int64 | uint64 | float64](a T, operator string, b T) (T, bool) {
	switch {
	case operator == "+":
		return a + b, true
	case operator == "-":
		return a - b, true
	case operator == "*":
		return a * b, true
	case operator == "/" && b != 0:
		return a / b, true
	}
	return 0, false
}

func integral[T int64 | uint64](a T, operator string, b T) (T, bool) {
	switch {
	case operator == "%" && b != 0:
		return a % b, true
	case operator == "&":
		return a & b, true
	case operator == "|":
		return a | b, true
	case operator == "^":
		return a ^ b, true
	}
	return basic(a, operator, b)
}
