package linkage

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var upstreamTable = regexp.MustCompile(`\.Dialect\{\s*Name:\s*"(\w+)",\s*Link:\s*mlirimpl\.LinkUpstream`)

// OlderPackages returns the upstream dialects whose packages cannot link them into a lean program, since
// they were generated before there was such a thing. It looks at what the current module imports.
func OlderPackages(ctx context.Context) []string {
	// Outside a module there is nothing to find. If a package is missed, its program says so.
	module, _ := exec.CommandContext(ctx, "go", "env", "GOMOD").Output()
	list := exec.CommandContext(ctx, "go", "list", "-e", "-deps", "-f", "{{if not .Standard}}{{.Dir}}{{end}}", "./...")
	list.Dir = filepath.Dir(strings.TrimSpace(string(module)))
	if _, err := os.Stat(filepath.Join(list.Dir, "go.mod")); err != nil {
		return nil
	}
	out, _ := list.Output()
	var dialects []string
	for dir := range strings.Lines(string(out)) {
		dir = strings.TrimSuffix(dir, "\n")
		entries, _ := os.ReadDir(dir)
		if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), "_lean_gen.go") }) {
			continue
		}
		for _, entry := range entries {
			if !strings.HasSuffix(entry.Name(), "_ops_gen.go") {
				continue
			}
			source, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
			if m := upstreamTable.FindSubmatch(source); m != nil {
				dialects = append(dialects, string(m[1]))
			}
		}
	}
	return dialects
}
