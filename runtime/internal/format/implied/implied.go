// Package implied computes the types that ODS gives in C++: a constraint's
// builderCall, and the transformer of a TypesMatchWith.
//
// Generated tables hold each as an S-expression, so this language only grows:
//
//	(parse "vector<" (list (at (shape _) 0)) (parse "i1") ">")
//
// Its atoms are "_", the type that is given; integers; and strings, quoted as in
// Go. Its functions are those of [env.apply].
package implied

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/format"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// maxRepeat bounds a list of types whose length a shape gives. No op has that many operands.
const maxRepeat = 1 << 24

// Params returns the parameters of a type whose dialect is written in Go, as its getters do.
type Params func(*core.Node) []any

// Types evaluates expr with self, which may be nil, as "_". It reports whether
// the result is a list, as opposed to one type. Callers should remember results.
func Types(c *core.Context, expr string, self *core.Node, params Params) (types []*core.Node, isList bool, err error) {
	v := env{c: c, params: params}
	if self != nil {
		v.self = self.Wrapper()
	}
	err = mlir.Try(func() {
		result, _ := v.eval(expr)
		list, ok := result.([]mlir.Type)
		if isList = ok; !ok {
			list = []mlir.Type{as[mlir.Type](result, "a type")}
		}
		for _, t := range list {
			types = append(types, core.TypeNode(t))
		}
	})
	if err != nil {
		e := *diag.From(err)
		e.Caller = diag.Position{} // the fault is in the type, not in a line of Go
		return nil, false, &e
	}
	return types, isList, nil
}

// A value is a string, an int64, a []int64, an mlir.Type or a []mlir.Type.
type value = any

type env struct {
	c      *core.Context
	self   value
	params Params
}

// eval evaluates the expression at the start of text, which the generator wrote.
func (v env) eval(text string) (result value, rest string) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		result, _ = strconv.Unquote(quoted)
		return result, text[len(quoted):]
	}
	end := strings.IndexAny(text+" ", " )")
	token, rest := text[:end], text[end:]
	if n, err := strconv.ParseInt(token, 10, 64); err == nil {
		return n, rest
	} else if token == "_" {
		return v.self, rest
	}
	var args []value
	for strings.HasPrefix(rest, " ") {
		result, rest = v.eval(rest[1:])
		args = append(args, result)
	}
	return v.apply(token[1:], args), rest[1:]
}

func as[T any](v value, what string) T {
	converted, ok := v.(T)
	if !ok {
		diag.Fail("'%v' is not %s", v, what)
	}
	return converted
}

func (v env) apply(function string, args []value) value {
	switch function {
	case "parse": // the type whose text the arguments make up
		return v.parse(args)
	case "list":
		sizes := make([]int64, len(args))
		for i, arg := range args {
			sizes[i] = arg.(int64)
		}
		return sizes
	case "at":
		if sizes, ok := args[0].([]int64); ok {
			return at(sizes, args[1].(int64))
		}
		return at(args[0].([]mlir.Type), args[1].(int64))
	case "repeat":
		if count := args[0].(int64); count < 0 || count > maxRepeat {
			diag.Fail("an op cannot have %d values", count)
		}
		return slices.Repeat([]mlir.Type{args[1].(mlir.Type)}, int(args[0].(int64)))
	case "+", "-", "*", "/":
		return arithmetic(function, args[0].(int64), args[1].(int64))
	case "param": // of a type, which must be the named one, by its index
		return v.param(args[0].(mlir.Type), args[1].(string), int(args[2].(int64)))
	case "retype": // the first, with the second as its element type
		return retype(args[0], args[1].(mlir.Type))
	}
	return v.part(function, as[mlir.Type](args[0], "a type"))
}

// part evaluates the functions of one type.
func (v env) part(function string, t mlir.Type) value {
	switch function {
	case "element":
		if complexType, ok := t.(mlir.ComplexType); ok {
			return complexType.ElementType()
		}
		return v.element(t, nil)
	case "scalar":
		return v.element(t, t)
	case "shape":
		return as[mlir.ShapedType](t, "a shaped type").Shape()
	case "rank":
		return int64(as[mlir.ShapedType](t, "a shaped type").Rank())
	case "count":
		return int64(as[mlir.ShapedType](t, "a shaped type").NumElements())
	case "width":
		return int64(as[interface{ Width() int }](t, "an integer or float type").Width())
	case "inputs":
		return slices.AppendSeq([]mlir.Type{}, as[mlir.FunctionType](t, "a function type").Inputs())
	case "results":
		return slices.AppendSeq([]mlir.Type{}, as[mlir.FunctionType](t, "a function type").Results())
	}
	panic("mlirgo: the generated tables use the unknown function " + function)
}

func (v env) param(t mlir.Type, name string, index int) value {
	n := core.TypeNode(t)
	def, d := n.Def()
	if def == nil || d.Name+"."+def.Mnemonic != name || def.Format == nil || index >= len(def.Format.Params) {
		diag.Fail("'%v' is no !%s whose parameters Go knows", t, name)
	}
	if def.Syntax != nil {
		return hostedValue(&def.Format.Params[index], v.params(n)[index])
	}
	switch p := &def.Format.Params[index]; {
	case p.Kind == table.KindType:
		return format.Parameter(n, def.Format, index, (*mlir.Type)(nil))
	case p.Kind == table.KindInt:
		return reflect.ValueOf(format.Parameter(n, def.Format, index, (*int64)(nil))).Convert(reflect.TypeFor[int64]()).Int()
	case p.Elem.Kind == table.KindType:
		return format.Parameter(n, def.Format, index, (*[]mlir.Type)(nil))
	}
	return format.Parameter(n, def.Format, index, (*[]int64)(nil))
}

func hostedValue(p *table.Param, held any) value {
	list, isList := held.([]any)
	switch {
	case held == nil:
		diag.Fail("the type has no %s", p.Name)
	case isList && p.Elem.Kind == table.KindType:
		return each[mlir.Type](list, "a type")
	case isList:
		return each[int64](list, "a size")
	}
	return held
}

func each[T any](list []any, what string) []T {
	converted := make([]T, len(list))
	for i, element := range list {
		converted[i] = as[T](element, what)
	}
	return converted
}

// element asks MLIR, which also knows the shaped types of dialects.
func (v env) element(t, otherwise mlir.Type) value {
	if n := core.TypeNode(t); v.c.Native().TypeIsAShaped(n.Type()) {
		return v.c.Type(v.c.Native().ShapedTypeGetElementType(n.Type())).Wrapper()
	}
	if otherwise == nil {
		diag.Fail("'%v' has no element type", t)
	}
	return otherwise
}

func (v env) parse(parts []value) value {
	var text strings.Builder
	for _, part := range parts {
		sizes, isShape := part.([]int64)
		if !isShape {
			fmt.Fprint(&text, part)
		}
		for _, size := range sizes {
			if size == mlir.Dynamic {
				text.WriteString("?x")
			} else {
				fmt.Fprint(&text, size, "x")
			}
		}
	}
	n, err := v.c.ParseType(text.String())
	if err != nil {
		diag.Panic(err)
	}
	return n.Wrapper()
}

func at[T any](list []T, index int64) T {
	diag.CheckIndex("dimension or type", int(index), len(list))
	return list[index]
}

func arithmetic(operator string, a, b int64) int64 {
	switch {
	case a == mlir.Dynamic || b == mlir.Dynamic || operator == "/" && b == 0:
		diag.Fail("cannot compute with a dynamic size, nor divide by zero")
	case operator == "+":
		return a + b
	case operator == "-":
		return a - b
	case operator == "*":
		return a * b
	}
	return a / b
}

func retype(shaped value, element mlir.Type) mlir.Type {
	switch t := shaped.(type) {
	case mlir.VectorType:
		scalable := make([]bool, t.Rank())
		for i := range scalable {
			scalable[i] = t.IsScalableDim(i)
		}
		return mlir.NewVectorType(t.Shape(), element, mlir.VectorTypeOpts{Scalable: scalable})
	case mlir.RankedTensorType:
		encoding, _ := t.Encoding()
		return mlir.NewRankedTensorType(t.Shape(), element, mlir.RankedTensorTypeOpts{Encoding: encoding})
	case mlir.UnrankedTensorType:
		return mlir.NewUnrankedTensorType(element)
	case mlir.MemRefType:
		space, _ := t.MemorySpace()
		return mlir.NewMemRefType(t.Shape(), element, mlir.MemRefTypeOpts{Layout: t.Layout(), MemorySpace: space})
	}
	space, _ := as[mlir.UnrankedMemRefType](shaped, "a builtin shaped type").MemorySpace()
	return mlir.NewUnrankedMemRefType(element, mlir.UnrankedMemRefTypeOpts{MemorySpace: space})
}
