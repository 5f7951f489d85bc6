package ods

import (
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
)

// cleanCpp drops the spaces and the leading "::" that C++ names may have.
func cleanCpp(name string) string { return strings.TrimPrefix(strings.TrimSpace(name), "::") }

func qualify(namespace, name string) string {
	if namespace == "" {
		return name
	}
	return namespace + "::" + name
}

// splitCpp cuts a qualified name before its last part.
func splitCpp(name string) (namespace, last string) {
	if i := strings.LastIndex(name, "::"); i >= 0 {
		return name[:i], name[i+2:]
	}
	return "", name
}

func within(namespace, outer string) bool {
	return outer == "" || namespace == outer || strings.HasPrefix(namespace, outer+"::")
}

// lookUp finds name as C++ code in namespace scope would, given the usual
// "using namespace mlir".
func lookUp[T any](table map[string]*T, scope, name string) *T {
	for ; scope != ""; scope, _ = splitCpp(scope) {
		if found := table[qualify(scope, name)]; found != nil {
			return found
		}
	}
	if found := table[name]; found != nil {
		return found
	}
	return table["mlir::"+name]
}

// enumNamed finds the enum that code in scope means by name. Dialects bring
// enums in from nested namespaces by "using" lines that ODS does not show, so
// the only enum of that name under scope will do.
func (r *reader) enumNamed(scope, name string) *Enum {
	if e := lookUp(r.enums, scope, name); e != nil {
		return e
	}
	_, class := splitCpp(name)
	var only *Enum
	for _, e := range r.enumsNamed[class] {
		if within(e.Namespace, scope) {
			if only != nil {
				return nil
			}
			only = e
		}
	}
	return only
}

// templateArgument returns T, given template<T> for one of the templates.
func templateArgument(cppType string, templates ...string) (string, bool) {
	if !strings.Contains(cppType, "<") {
		return "", false // most are no template, and parsing is slower
	}
	e := cpp.Parse(cppType)
	if !e.Is(cpp.Name) || len(e.Classes) == 0 || e.Nested != "" || !slices.Contains(templates, lastPart(e.Text)) {
		return "", false
	}
	return cleanCpp(e.Classes[0]), true
}

func lastPart(name string) string {
	_, last := splitCpp(name)
	return last
}

// builtinClass returns the last part of a name that C++ would look up in
// namespace mlir, or "".
func builtinClass(name string) string {
	if namespace, class := splitCpp(name); namespace == "" || namespace == "mlir" {
		return class
	}
	return ""
}
