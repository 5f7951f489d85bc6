package ods

import (
	"regexp"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
)

// printsSelf stands for a parameter's value, in its usual syntax.
const printsSelf = "$_self"

var bracketedList = regexp.MustCompile(`^([(\[{<])\$_self([)\]}>])$`)

// printedBy returns what a parameter's printer writes, without spaces and with
// printsSelf for the value. It returns "" if the printer does anything else.
func printedBy(printer string) string {
	var output strings.Builder
	for _, statement := range cpp.ParseList(printer, ";") {
		text, ok := printedByStatement(statement, printsSelf)
		if !ok {
			return ""
		}
		output.WriteString(text)
	}
	return output.String()
}

// printedByStatement reads one statement, in which the value goes by the name self.
func printedByStatement(e *cpp.Expr, self string) (string, bool) {
	switch callee, args := e.Callee(); {
	case callee == "":
	case len(args) == 0 || !args[0].IsName(self):
		return "", false
	case callee == "$_printer.printString":
		return `"` + printsSelf + `"`, true
	case callee == "interleaveComma" && len(args) == 3 && args[2].Is(cpp.Lambda):
		each, _ := args[2].Args[0].Callee()
		text, ok := printedByStatement(args[2].Args[0], args[2].Text)
		return text, ok && each == "$_printer.printStrippedAttrOrType"
	default:
		return printsSelf, callee == "$_printer.printStrippedAttrOrType" || callee == "$_printer.printFloat" ||
			callee == "interleaveComma" && len(args) == 2
	}
	operands := e.Operands("<<")
	output := ""
	for _, operand := range operands[1:] {
		text, ok := operand.Unquoted()
		if operand.IsName(self) {
			text = printsSelf
		} else if !ok {
			return "", false
		}
		output += strings.TrimSpace(text)
	}
	return output, operands[0].IsName("$_printer")
}
