package linkage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/llvm"
)

const (
	envTag  = "mlirgo_env"  // turns off the runtime's default cgo flags
	leanTag = "mlirgo_lean" // makes each package of an upstream dialect link that dialect
)

// Exports returns POSIX shell commands that set the environment for l, given
// the current one. They keep the user's own flags, and replace those of an
// earlier call, which they record in variables of their own for that purpose.
func (l *Linkage) Exports(getenv func(string) string) string {
	var script strings.Builder
	export := func(name, value string) {
		if value == "" {
			fmt.Fprintln(&script, "unset", name)
			return
		}
		fmt.Fprintf(&script, "export %s='%s'\n", name, strings.ReplaceAll(value, "'", `'\''`))
	}
	extend := func(name string, flags []string) {
		record, added := "MLIRGO_"+name, joinFlags(flags)
		own := " " + getenv(name) + " "
		for _, earlier := range []string{getenv(record), added} {
			if earlier != "" {
				before, after, _ := strings.Cut(own, " "+earlier+" ")
				own = before + " " + after
			}
		}
		// The user's libraries come first, since they may depend on MLIR's.
		export(name, strings.TrimSpace(strings.TrimSpace(own)+" "+added))
		export(record, added)
	}
	export(llvm.DirVariable, l.Install.Dir)
	export("GOFLAGS", withTags(getenv("GOFLAGS"), l.Lean))
	extend("CGO_CPPFLAGS", l.CPPFlags)
	extendIfUsed := func(name string, flags []string) {
		if len(flags) > 0 || getenv("MLIRGO_"+name) != "" {
			extend(name, flags)
		}
	}
	extendIfUsed("CGO_CFLAGS", l.CFlags)
	extendIfUsed("CGO_CXXFLAGS", l.CXXFlags)
	extend("CGO_LDFLAGS", l.LDFlags)
	return script.String()
}

// withTags sets our tags in the last -tags flag, the only one that counts.
func withTags(goFlags string, lean bool) string {
	ours := []string{envTag}
	if lean {
		ours = append(ours, leanTag)
	}
	flags := splitFlags(goFlags)
	for i, flag := range slices.Backward(flags) {
		name, list, _ := strings.Cut(flag, "=")
		if name != "-tags" && name != "--tags" {
			continue
		}
		tags := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
		tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == envTag || tag == leanTag })
		flags[i] = name + "=" + strings.Join(append(tags, ours...), ",")
		return joinFlags(flags)
	}
	return joinFlags(append(flags, "-tags="+strings.Join(ours, ",")))
}

// splitFlags splits as the go command does: at spaces, except in a field that
// is wholly in quotes. There are no escapes.
func splitFlags(s string) []string {
	var flags []string
	for s = strings.TrimSpace(s); s != ""; s = strings.TrimSpace(s) {
		var flag string
		if quote := s[:1]; quote == `"` || quote == "'" {
			flag, s, _ = strings.Cut(s[1:], quote)
		} else {
			flag = strings.Fields(s)[0]
			s = s[len(flag):]
		}
		flags = append(flags, flag)
	}
	return flags
}

func joinFlags(flags []string) string {
	quoted := slices.Clone(flags)
	for i, flag := range flags {
		switch {
		case !strings.ContainsAny(flag, " \t\r\n"):
		case strings.Contains(flag, `"`):
			quoted[i] = "'" + flag + "'"
		default:
			quoted[i] = `"` + flag + `"`
		}
	}
	return strings.Join(quoted, " ")
}
