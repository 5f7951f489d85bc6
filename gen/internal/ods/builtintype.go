package ods

import (
	"regexp"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
)

// namedTypes maps the C++ names of builtin types without parameters, less the
// suffix "Type", to their syntax. Builder's getters and the classes differ in
// how they spell the common floats.
var namedTypes = map[string]string{
	"Index": "index", "None": "none", "Token": "token",
	"I1": "i1", "I2": "i2", "I4": "i4", "I8": "i8", "I16": "i16", "I32": "i32", "I64": "i64",
	"BF16": "bf16", "BFloat16": "bf16", "TF32": "tf32", "FloatTF32": "tf32",
	"F16": "f16", "F32": "f32", "F64": "f64", "F80": "f80", "F128": "f128",
	"Float16": "f16", "Float32": "f32", "Float64": "f64", "Float80": "f80", "Float128": "f128",
}

var (
	smallFloat  = regexp.MustCompile(`^Float([468]E\dM\d[A-Z0-9]*)$`)
	shapedNames = map[string]string{"VectorType::get": "vector", "RankedTensorType::get": "tensor", "MemRefType::get": "memref"}
)

// constantType returns the one builtin type that a constraint allows, or "".
func (r *reader) constantType(constraint *record) string {
	if constraint == nil {
		return ""
	}
	return r.builtType(r.text(constraint, "builderCall"))
}

// builtType remembers each call's type, since most members share a few calls.
func (r *reader) builtType(call string) string {
	text, ok := r.builtTypes[call]
	if !ok {
		// Many dialects have a TokenType of their own, and the builtin one is new in MLIR 23.
		if text = builtType(cpp.Parse(call)); text == "token" && !strings.Contains(call, "mlir::TokenType") {
			text = ""
		}
		r.builtTypes[call] = text
	}
	return text
}

// builtType returns, in MLIR's syntax, the builtin type that C++ code makes,
// or "" if it makes another or is not understood.
func builtType(e *cpp.Expr) string {
	callee, args := e.Callee()
	if len(args) > 0 && isContext(args[0]) {
		args = args[1:]
	}
	switch {
	case callee == "$_builder.getType" && len(e.Classes) == 1 && len(args) == 0:
		return namedType(cpp.Library(e.Classes[0]))
	case len(args) == 0:
		return namedType(strings.TrimSuffix(strings.TrimPrefix(callee, "$_builder.get"), "::get"))
	case callee == "$_builder.getIntegerType" || callee == "IntegerType::get":
		return integerType(args)
	case callee == "ComplexType::get" && len(args) == 1 && builtType(args[0]) != "":
		return "complex<" + builtType(args[0]) + ">"
	case shapedNames[callee] != "" && len(args) == 2:
		return shapedType(shapedNames[callee], args[0], builtType(args[1]))
	}
	return ""
}

func isContext(e *cpp.Expr) bool {
	callee, _ := e.Callee()
	return callee == "$_builder.getContext" || e.IsName("$_ctxt")
}

func namedType(class string) string {
	name, ok := strings.CutSuffix(class, "Type")
	if !ok {
		return ""
	}
	if float := smallFloat.FindStringSubmatch(name); float != nil {
		return "f" + float[1]
	}
	return namedTypes[name]
}

// integerType takes a width and perhaps whether the type is signed.
func integerType(args []*cpp.Expr) string {
	switch width := args[0].Digits(); {
	case !isDecimal(width):
	case len(args) == 1:
		return "i" + width
	case len(args) == 2 && args[1].IsName("true"):
		return "si" + width
	case len(args) == 2 && args[1].IsName("false"):
		return "ui" + width
	}
	return ""
}

func shapedType(name string, shape *cpp.Expr, element string) string {
	sizes, ok := shape.Elements()
	if !ok || element == "" {
		return ""
	}
	text := name + "<"
	for _, size := range sizes {
		if !isDecimal(size.Digits()) {
			return ""
		}
		text += size.Digits() + "x"
	}
	return text + element + ">"
}

func isDecimal(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
