package main

import (
	"cmp"
	"fmt"
	"strings"
)

// shim writes the C side of a call.
func (w *printer) shim(c call) {
	args := w.joined(c.params, func(p passing) string { return p.cArgs })
	params := cmp.Or(w.joined(c.crossing(), func(p passing) string { return p.cParams }), "void")
	if c.written != "" {
		args = strings.TrimPrefix(args+", mlirgoAppend, &out.text", ", ")
	}
	value := c.name + "(" + args + ")"
	if cName, _ := w.address(c.result); cName != "" {
		value = "ADDRESS_OF(" + cName + ", " + value + ")"
	} else if c.result == "ok" {
		value = "mlirLogicalResultIsSuccess(" + value + ")"
	}
	switch {
	case c.policy == asks:
		w.fiberShim(c, params, value)
	case c.hasOutcome():
		w.outcomeShim(c, params, value)
	case c.result == "":
		w.function(c, "void call_"+c.name+"("+params+")", value+";", "")
	case c.result == "string":
		w.function(c, "MlirStringRef call_"+c.name+"("+params+")", "return "+value+";", "return (MlirStringRef){0};")
	default:
		w.function(c, w.scalarType(c.result)+" call_"+c.name+"("+params+")", "return "+value+";", "return 0;")
	}
	if c.noescape {
		fmt.Fprintf(&w.c, "#cgo noescape call_%s\n#cgo nocallback call_%[1]s\n", c.name)
	}
}

func (w *printer) outcomeShim(c call, params, statement string) {
	if c.result != "" {
		statement = "out.value = " + statement
	}
	switch c.policy {
	case emits:
		statement = "REPORTING(ctx, out, " + statement + ")"
	case guard:
		statement = "REPORTING(ctx, out, GUARDED(out.crashed, " + statement + "))"
	}
	w.function(c, "MlirgoOutcome call_"+c.name+"("+params+")",
		"MlirgoOutcome out = {0}; "+statement+"; return out;", "return (MlirgoOutcome){0};")
}

func (w *printer) fiberShim(c call, params, value string) {
	var declared, given []string
	for i := range fiberArguments {
		if i < len(c.params) {
			declared, given = append(declared, "uintptr_t "+c.params[i].name), append(given, c.params[i].name)
		} else {
			declared, given = append(declared, fmt.Sprint("uintptr_t unused", i)), append(given, "0")
		}
	}
	w.function(c, "bool enter_"+c.name+"("+strings.Join(declared, ", ")+")", "return "+value+";", "return false;")
	fmt.Fprintf(&w.c, "static uintptr_t call_%s(%s) { return (uintptr_t)mlirgoNewFiber(enter_%[1]s, %[3]s); }\n",
		c.name, params, strings.Join(given, ", "))
}

// function writes a C function, which has the body older in an MLIR that lacks the call.
func (w *printer) function(c call, signature, body, older string) {
	condition := fmt.Sprint("MLIRGO_MLIR_VERSION >= ", c.since)
	if c.cxx {
		condition = "MLIRGO_HAS_CXX"
	} else if c.since == 0 {
		fmt.Fprintf(&w.c, "static %s { %s }\n", signature, body)
		return
	}
	fmt.Fprintf(&w.c, "#if %s\nstatic %s { %s }\n#else\nstatic %[2]s { %[4]s }\n#endif\n", condition, signature, body, older)
}
