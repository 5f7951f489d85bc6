package ods

import (
	"regexp"
	"strings"
)

// namedTypes maps the C++ names of builtin types without parameters, less the
// suffix "Type", to their syntax. Builder's getters and the classes differ in
// how they spell the common floats.
var namedTypes = map[string]string{
	"Index": "index", "None": "none",
	"I1": "i1", "I2": "i2", "I4": "i4", "I8": "i8", "I16": "i16", "I32": "i32", "I64": "i64",
	"BF16": "bf16", "BFloat16": "bf16", "TF32": "tf32", "FloatTF32": "tf32",
	"F16": "f16", "F32": "f32", "F64": "f64", "F80": "f80", "F128": "f128",
	"Float16": "f16", "Float32": "f32", "Float64": "f64", "Float80": "f80", "Float128": "f128",
}

var (
	cppNoise     = regexp.MustCompile(`/\*.*?\*/|\s+|(::)?\bmlir::`)
	namedCall    = regexp.MustCompile(`^(?:\$_builder\.get(?:Type<(\w+)Type>|(\w+)Type)\(\)|(\w+)Type::get\(\$_builder\.getContext\(\)\))$`)
	smallFloat   = regexp.MustCompile(`^Float([468]E\dM\d[A-Z0-9]*)$`)
	integerCall  = regexp.MustCompile(`^(?:\$_builder\.getIntegerType\(|IntegerType::get\(\$_builder\.getContext\(\),)(\d+)(,true|,false)?\)$`)
	shapedCall   = regexp.MustCompile(`^(Vector|RankedTensor|MemRef)Type::get\(\{([\d,]*)\},(.*)\)$`)
	complexCall  = regexp.MustCompile(`^ComplexType::get\((.*)\)$`)
	signPrefixes = map[string]string{"": "i", ",true": "si", ",false": "ui"}
	shapedNames  = map[string]string{"Vector": "vector", "RankedTensor": "tensor", "MemRef": "memref"}
)

// constantType returns the one builtin type that a constraint allows, or "".
func (r *reader) constantType(constraint *record) string {
	if constraint == nil {
		return ""
	}
	return builtType(r.text(constraint, "builderCall"), 0)
}

// builtType returns, in MLIR's syntax, the builtin type that C++ code makes,
// or "" if it makes another or is not understood.
func builtType(call string, depth int) string {
	if call == "" || depth > 3 {
		return ""
	}
	call = cppNoise.ReplaceAllString(call, "")
	if m := namedCall.FindStringSubmatch(call); m != nil {
		name := m[1] + m[2] + m[3]
		if float := smallFloat.FindStringSubmatch(name); float != nil {
			return "f" + float[1]
		}
		return namedTypes[name]
	}
	if m := integerCall.FindStringSubmatch(call); m != nil {
		return signPrefixes[m[2]] + m[1]
	}
	if m := shapedCall.FindStringSubmatch(call); m != nil {
		if element := builtType(m[3], depth+1); element != "" {
			shape := strings.TrimPrefix(strings.ReplaceAll(m[2]+",", ",", "x"), "x")
			return shapedNames[m[1]] + "<" + shape + element + ">"
		}
	}
	if m := complexCall.FindStringSubmatch(call); m != nil {
		if element := builtType(m[1], depth+1); element != "" {
			return "complex<" + element + ">"
		}
	}
	return ""
}
