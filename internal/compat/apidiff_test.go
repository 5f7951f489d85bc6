package compat_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

const errorType = `
type Error struct { Line int; Notes []Note }
func (*Error) Text() string { return "" }
type Note struct { Text string; Weight Weight }
type Weight int8
`

// module returns a module whose package api has Error and Note. They are
// declared by source, in api itself or else in an internal package. Users cannot name a Weight.
func module(t *testing.T, internal, source string) string {
	m := mlirtest.NewBareModule(t)
	m.Write("use/use.go", `package use; import "example.com/user/api"; func First() *api.Error { return nil }`)
	if internal == "" {
		m.Write("api/api.go", "package api\n"+strings.NewReplacer("Weight }", "weight }", "type Weight", "type weight").Replace(source))
		return m.Dir
	}
	// Each internal package has its own name for a note.
	m.Write("internal/"+internal+"/x.go", "package "+internal+"\n"+strings.NewReplacer("]Note", "]N"+internal, "type Note", "type N"+internal).Replace(source))
	m.Write("api/api.go", `package api; import x "example.com/user/internal/`+internal+`"; type Error = x.Error; type Note = x.N`+internal)
	return m.Dir
}

func TestAPIDiffLooksBehindAliases(t *testing.T) {
	tool := filepath.Join(t.TempDir(), "apidiff")
	mlirtest.NewBareModule(t).Go("-C", mlirtest.Path(t, "tools"), "build", "-o", tool, "./apidiff")
	bases := []string{module(t, "", errorType), module(t, "core", errorType)}
	for _, c := range []struct{ old, new, want string }{
		{"Line int", "Line, Column int", ""},
		{"Line int;", "", "Error.Line: removed"},
		{"Text string", "Text []byte", "Note.Text: changed from string to []byte"},
		{"Weight int8", "Weight string", "eight: changed from int8 to string"},
		{"Text() string", "Message() string", "Text: removed"},
		{"Text() string", "Text(int) string", "Text: changed from func() string to func(int) string"},
	} {
		changed := module(t, "diag", strings.Replace(errorType, c.old, c.new, 1))
		for i, base := range bases {
			out, err := exec.Command(tool, base, changed).CombinedOutput()
			if (err == nil) != (c.want == "") || !strings.Contains(string(out), c.want) {
				t.Errorf("base %d, with %q for %q: got %v and %q, want %q", i, c.new, c.old, err, out, c.want)
			}
		}
	}
}
