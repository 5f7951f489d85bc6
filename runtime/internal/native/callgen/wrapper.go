package main

import (
	"fmt"
	"strings"
)

// wrapper writes the Go side of a call.
func (w *printer) wrapper(c call) {
	name := strings.TrimPrefix(strings.TrimPrefix(c.name, "mlirgo"), "mlir")
	params := w.joined(c.params, func(p passing) string { return p.goParam })
	receiver := ""
	switch {
	case c.alone:
	case w.isRoot():
		receiver = "(c *Context) "
	default:
		params = "c *native.Context, " + params
	}
	types, body := w.body(c, "C.call_"+c.name+"("+w.joined(c.crossing(), func(p passing) string { return p.goArgs })+")")
	if c.mayChangeIR() {
		body = append([]string{"c.Changes++"}, body...)
	}
	fmt.Fprintf(&w.goLines, "\n// %s calls %s.\nfunc %s%[1]s(%[4]s) (%s) {\n%s\n}\n",
		name, c.name, receiver, params, strings.Join(types, ", "), strings.Join(body, "\n"))
}

// body returns a wrapper's result types and statements.
func (w *printer) body(c call, crossing string) (types, statements []string) {
	if c.policy == asks {
		return []string{"*" + w.native + "Fiber"}, []string{"return c.NewFiber(uintptr(" + crossing + "))"}
	}
	var values []string
	value := "result"
	switch {
	case c.hasOutcome():
		statements = []string{"raw := " + crossing, "out := (*" + w.native + "Outcome)(unsafe.Pointer(&raw))"}
		value = "out.Value"
	case c.result == "string":
		statements = []string{"ref := " + crossing, "result := unsafe.Slice((*byte)(unsafe.Pointer(ref.data)), ref.length)", "copied := string(result)"}
		value = "copied"
	case c.result != "":
		statements = []string{"result := " + crossing}
	default:
		statements = []string{crossing}
	}
	switch _, goName := w.address(c.result); {
	case c.result == "":
	case c.result == "string", c.result == "uintptr" && c.hasOutcome():
		types, values = append(types, goName), append(values, value)
	case w.scalarType(c.result) == "bool" && c.hasOutcome():
		types, values = append(types, "bool"), append(values, value+" != 0")
	case c.result == "ok":
		types, values = append(types, "bool"), append(values, "bool("+value+")")
	default:
		types, values = append(types, goName), append(values, goName+"("+value+")")
	}
	if c.written == "text" {
		types, values = append(types, "string"), append(values, "out.Text()")
	} else if c.written != "" {
		_, element := w.address(c.written[len("list[") : len(c.written)-1])
		types, values = append(types, "[]"+element), append(values, w.native+"ListIn["+element+"](out)")
	}
	if c.policy != quiet {
		statements = append([]string{"defer c.Enter().Leave()"}, statements...)
		types, values = append(types, w.native+"Report"), append(values, "c.ReportOf(out)")
	} else if !c.alone {
		statements = append(statements, "runtime.KeepAlive(c)")
	}
	if values != nil {
		statements = append(statements, "return "+strings.Join(values, ", "))
	}
	return types, statements
}
