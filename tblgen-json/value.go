package tblgenjson

import (
	"strconv"
	"strings"
)

// A Kind says what a [Value] holds.
type Kind int

// The kinds of value.
const (
	Missing Kind = iota // no such field: the zero Value
	Unset               // TableGen's "?"
	Int                 // an int or a bit
	String              // a string or a code block
	List                // a list, or bits with the least significant first
	Def                 // a reference to a record
	Dag                 // an operator with arguments
	Var                 // an unresolved variable
	VarBit              // one bit of an unresolved variable
	Complex             // any other unresolved expression
)

var kindNames = [...]string{"missing", "unset", "int", "string", "list", "def", "dag", "var", "varbit", "complex"}

// String returns the kind's name in lower case.
func (k Kind) String() string {
	if k < 0 || int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}

// objectKind returns the kind that an object's "kind" key names, or Missing.
func objectKind(name string) Kind {
	for k := Def; k <= Complex; k++ {
		if kindNames[k] == name {
			return k
		}
	}
	return Missing
}

// A Value is the value of a field, a list element or a dag argument. Each As
// method returns the zero value and false for a Value of another kind.
type Value struct {
	dump *Dump
	text string // JSON that the parser has checked
}

// A DagValue is a value such as (ins I32:$lhs, I32:$rhs).
type DagValue struct {
	Operator Value
	Name     string // of the operator; "" if it has none
	Args     []DagArg
}

// A DagArg is one argument of a dag.
type DagArg struct {
	Value Value
	Name  string // without the "$"; "" if it has none
}

// Kind returns what v holds.
func (v Value) Kind() Kind {
	switch v.first() {
	case 0:
		return Missing
	case 'n':
		return Unset
	case '"':
		return String
	case '[':
		return List
	case '{':
		name, _ := v.member("kind").AsString()
		return objectKind(name)
	}
	return Int
}

// AsInt returns an [Int].
func (v Value) AsInt() (int64, bool) {
	if c := v.first(); c != '-' && !isDigit(c) {
		return 0, false
	}
	n, err := strconv.ParseInt(v.text, 10, 64)
	return n, err == nil
}

// AsString returns a [String].
func (v Value) AsString() (string, bool) {
	if v.first() != '"' {
		return "", false
	}
	return unquote(v.text), true
}

// AsList returns the elements of a [List].
func (v Value) AsList() ([]Value, bool) {
	if v.first() != '[' {
		return nil, false
	}
	var list []Value
	for text := range elements(v.text) {
		list = append(list, Value{v.dump, text})
	}
	return list, true
}

// AsRecord returns the record that a [Def] refers to.
func (v Value) AsRecord() (*Record, bool) {
	name, ok := v.member("def").AsString()
	if !ok {
		return nil, false
	}
	return v.dump.byName[name], true
}

// AsDag returns a [Dag].
func (v Value) AsDag() (DagValue, bool) {
	if v.Kind() != Dag {
		return DagValue{}, false
	}
	dag := DagValue{Operator: v.member("operator")}
	dag.Name, _ = v.member("name").AsString()
	for text := range elements(v.member("args").text) {
		pair, _ := Value{v.dump, text}.AsList()
		name, _ := pair[1].AsString()
		dag.Args = append(dag.Args, DagArg{pair[0], name})
	}
	return dag, true
}

// AsVar returns the name of a [Var].
func (v Value) AsVar() (string, bool) {
	if v.Kind() != Var {
		return "", false
	}
	return v.member("var").AsString()
}

// AsVarBit returns the variable and the bit that a [VarBit] selects.
func (v Value) AsVarBit() (name string, index int64, ok bool) {
	if v.Kind() != VarBit {
		return "", 0, false
	}
	name, _ = v.member("var").AsString()
	index, _ = v.member("index").AsInt()
	return name, index, true
}

// String returns v much as TableGen source would spell it, for messages.
// It is the only view of a [Complex].
func (v Value) String() string {
	switch v.Kind() {
	case Missing:
		return "<missing>"
	case Unset:
		return "?"
	case Int:
		return v.text
	case String:
		return strconv.Quote(unquote(v.text))
	case List:
		var parts []string
		for text := range elements(v.text) {
			parts = append(parts, Value{v.dump, text}.String())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	printable, _ := v.member("printable").AsString()
	return printable
}

func (v Value) first() byte {
	if v.text == "" {
		return 0
	}
	return v.text[0]
}

// member returns what an object holds under key.
func (v Value) member(key string) Value {
	if v.first() == '{' {
		for name, text := range members(v.text) {
			if name == key {
				return Value{v.dump, text}
			}
		}
	}
	return Value{}
}
