// Package hook describes the Go functions that stand in for a dialect's C++,
// and finds them among the hand-written files of its package.
package hook

import (
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/names"
)

// A Hook is a function or method that generated code refers to.
type Hook struct {
	Name string
	// Op or Def is the receiver of a method. Both are nil for a function.
	Op  *names.Op
	Def *names.Def
	// Static says that a method is called on the zero receiver.
	Static          bool
	Params, Results []Param
	// Why names what asks for it, such as "hasVerifier in toy.add".
	Why string
	// Doc completes a sentence that starts with its name.
	Doc string
	// Optional says that the package compiles without it.
	Optional bool

	// The rest is set by [Finder.Find].

	// Impl is the shared function that serves a method, or "". Unless the hook
	// is Static, that takes the op as an mlir.Operation before Params.
	Impl string
	// Found says that the package has it, and Missing that generated code must do without.
	// If neither holds, the compiler will ask for it.
	Found, Missing bool
}

// A Param is a parameter or a result.
type Param struct {
	Name string // "" for a result that needs none
	// Type is Go source. It may name the packages mlir, dialect, rewrite and big,
	// and the package's own imports.
	Type string
}

// Receiver returns the Go type that a method belongs to, or "" for a function.
func (h *Hook) Receiver() string {
	switch {
	case h.Op != nil:
		return h.Op.View
	case h.Def != nil:
		return h.Def.GoName
	}
	return ""
}

// GoName returns the function's name, or "Type.method".
func (h *Hook) GoName() string {
	if h.Impl != "" {
		return h.Impl
	}
	return strings.TrimPrefix(h.Receiver()+"."+h.Name, ".")
}

// Inputs returns the parameters of the function that GoName names, with a method's receiver first.
func (h *Hook) Inputs() []Param {
	var first []Param
	switch {
	case h.Impl == "" && h.Receiver() != "":
		first = []Param{{h.receiverName(), h.Receiver()}}
	case h.Impl == "" || h.Static:
	case h.Op != nil:
		first = []Param{{"op", "mlir.Operation"}}
	case h.Def.IsType:
		first = []Param{{"t", "mlir.Type"}}
	default:
		first = []Param{{"a", "mlir.Attribute"}}
	}
	return append(first, h.Params...)
}

func (h *Hook) receiverName() string {
	switch {
	case h.Static:
		return ""
	case h.Op != nil:
		return "op"
	case h.Def.IsType:
		return "t"
	}
	return "a"
}

// Declaration returns the hook as its author writes it, up to the body.
func (h *Hook) Declaration() string {
	text := "func " + h.GoName() + "(" + spell(h.Inputs()) + ")"
	if h.Impl == "" && h.Receiver() != "" {
		text = "func (" + spell(h.Inputs()[:1]) + ") " + h.Name + "(" + spell(h.Params) + ")"
	}
	results := spell(h.Results)
	if strings.Contains(results, " ") {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(text + " " + results)
}

func spell(params []Param) string {
	parts := make([]string, len(params))
	for i, p := range params {
		parts[i] = strings.TrimSpace(p.Name + " " + p.Type)
		if i+1 < len(params) && p.Name != "" && p.Type == params[i+1].Type {
			parts[i] = p.Name
		}
	}
	return strings.Join(parts, ", ")
}
