package linkage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/llvm"
)

// buildTag turns off the runtime's default cgo flags.
const buildTag = "mlirgo_env"

// Exports returns POSIX shell commands that set the environment for l, given
// the current one. They keep the user's own flags, and replace those of an
// earlier call, which they record in variables of their own for that purpose.
func (l *Linkage) Exports(getenv func(string) string) string {
	var script strings.Builder
	export := func(name, value string) {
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
	export("GOFLAGS", withBuildTag(getenv("GOFLAGS")))
	extend("CGO_CPPFLAGS", l.CPPFlags)
	extend("CGO_LDFLAGS", l.LDFlags)
	return script.String()
}

// withBuildTag adds buildTag to the last -tags flag, the only one that counts.
func withBuildTag(goFlags string) string {
	flags := splitFlags(goFlags)
	for i, flag := range slices.Backward(flags) {
		name, list, _ := strings.Cut(flag, "=")
		if name != "-tags" && name != "--tags" {
			continue
		}
		tags := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
		if !slices.Contains(tags, buildTag) {
			flags[i] = name + "=" + strings.Join(append(tags, buildTag), ",")
		}
		return joinFlags(flags)
	}
	return joinFlags(append(flags, "-tags="+buildTag))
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
