package names

import (
	"go/token"
	"go/types"
	"strings"
	"unicode"
)

// PackageName returns the Go package name for a dialect.
func PackageName(dialect string) string {
	name := strings.ToLower(strings.ReplaceAll(identChars(dialect), "_", ""))
	if name == "" || unicode.IsDigit(rune(name[0])) {
		name = "x" + name
	}
	switch {
	case reservedByGo(name), name == "math", name == "builtin":
		return name + "ops"
	case name == "main", name == "init", name == "internal", name == "mlir", name == "mlirimpl":
		// These cannot be imported, or not beside the runtime.
		return name + "ops"
	}
	return name
}

// FileStem returns what the names of a dialect's files start with. It holds
// nothing that a path or the go command gives a meaning.
func FileStem(dialect string) string {
	if stem := strings.Trim(strings.ToLower(identChars(dialect)), "_"); stem != "" {
		return stem
	}
	return "x"
}

// CName returns what stands for a dialect in a name in C.
func CName(dialect string) string { return identChars(dialect) }

func reservedByGo(name string) bool {
	return token.IsKeyword(name) || types.Universe.Lookup(name) != nil
}

// identChars replaces all but ASCII letters and digits with underscores.
func identChars(s string) string {
	return strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, s)
}

func upperFirst(s string) string {
	if s == "" {
		return s
	}
	return strings.ToUpper(s[:1]) + s[1:]
}

// exported changes a C++ name as little as it takes to export it.
func exported(name string) string {
	name = strings.TrimLeft(identChars(name), "_")
	if name == "" || unicode.IsDigit(rune(name[0])) {
		return "X" + name
	}
	return upperFirst(name)
}

// Camel returns a member's name in CamelCase. A trailing underscore is kept.
func Camel(name string) string {
	name = identChars(name)
	trimmed := strings.TrimRight(name, "_")
	var b strings.Builder
	for word := range strings.SplitSeq(trimmed, "_") {
		b.WriteString(upperFirst(word))
	}
	return exported(b.String()) + name[len(trimmed):]
}

// caseSuffix joins the lower-case words of an enum case's symbol. Other
// underscores stay, since they are all that parts NON_TRANSPOSE or V_1_10.
func caseSuffix(symbol string) string {
	words := strings.Split(identChars(symbol), "_")
	suffix := upperFirst(words[0])
	for _, word := range words[1:] {
		if word == "" || !unicode.IsLower(rune(word[0])) {
			suffix += "_"
		}
		suffix += upperFirst(word)
	}
	return suffix
}

// Unexported lowers the first word of a name: "GPUFunc" gives "gpuFunc".
func Unexported(name string) string {
	n := strings.IndexFunc(name, func(r rune) bool { return !unicode.IsUpper(r) })
	switch {
	case n < 0:
		n = len(name)
	case n > 1 && unicode.IsLower(rune(name[n])):
		n--
	}
	return strings.ToLower(name[:n]) + name[n:]
}

// A Scope hands out distinct names.
type Scope map[string]bool

// NewScope returns a scope in which the given names are taken.
func NewScope(taken ...string) Scope {
	s := Scope{}
	for _, name := range taken {
		s[name] = true
	}
	return s
}

// Claim takes name, with as many underscores appended as make it free and keep
// it from being a keyword or hiding a predeclared name.
func (s Scope) Claim(name string) string {
	for s[name] || reservedByGo(name) {
		name += "_"
	}
	s[name] = true
	return name
}
