// Package folder brings the generated files of a package's folder up to date
// without disturbing the hand-written ones.
package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Folder is what a folder holds, and the generated files that it should hold.
type Folder struct {
	dir         string
	generated   map[string][]byte // by file name
	others      []string          // names of everything else
	handWritten []source
	wanted      map[string][]byte
}

// Read reads dir, which need not exist. A file counts as generated if its name
// ends in "_gen.go" and its first line is header.
func Read(dir, header string) (*Folder, error) {
	f := &Folder{dir: dir, generated: map[string][]byte{}}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: cannot read the output folder: %w; choose another with --out", dir, cause(err))
	}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !isGoFile(name) {
			f.others = append(f.others, name)
			continue
		}
		content, err := os.ReadFile(f.path(name))
		if err != nil {
			return nil, fmt.Errorf("%s: cannot read this file of the package: %w; mend or remove it", f.path(name), cause(err))
		}
		if strings.HasSuffix(name, "_gen.go") && firstLine(content) == header {
			f.generated[name] = content
			continue
		}
		f.others = append(f.others, name)
		if src, ok := parseSource(f.path(name), content); ok {
			f.handWritten = append(f.handWritten, src)
		}
	}
	return f, nil
}

// isGoFile reports whether the go command would look at a file.
func isGoFile(name string) bool {
	return strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_'
}

func firstLine(content []byte) string {
	line, _, _ := bytes.Cut(content, []byte("\n"))
	return strings.TrimSuffix(strings.TrimPrefix(string(line), "\ufeff"), "\r")
}

// cause drops the operation and path from an error of package os.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

// Generated yields the name and content of each generated file that is there.
func (f *Folder) Generated() iter.Seq2[string, []byte] { return maps.All(f.generated) }

// Want sets the files, by name, that the folder should hold. They belong to the
// package pkg and declare the given names, methods as "Type.Method". The error
// lists every clash with a file that is not generated.
func (f *Folder) Want(pkg string, files map[string][]byte, declared []string) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.ContainsAny(name, `/\`) || !filepath.IsLocal(name) || !isGoFile(name) {
			errs = append(errs, fmt.Errorf("%s: %q cannot be the name of a Go file there; rename the dialect", f.dir, name))
		}
		// The go command refuses names that differ only in case, and some
		// file systems take them for one.
		for _, other := range f.others {
			if strings.EqualFold(other, name) {
				errs = append(errs, fmt.Errorf("%s: is in the way of a generated file, and mlir-go-gen did not write it; move it away", f.path(other)))
			}
		}
	}
	f.wanted = files
	return errors.Join(append(errs, f.clashes(pkg, declared)...)...)
}

// Wanted yields the path and content of each wanted file, in order.
func (f *Folder) Wanted() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, name := range slices.Sorted(maps.Keys(f.wanted)) {
			if !yield(f.path(name), f.wanted[name]) {
				return
			}
		}
	}
}

// A Change creates, replaces or removes one file.
type Change struct {
	Path     string
	Old, New []byte // nil where there is no file
}

// Kind says what is wrong with the old file: "missing", "changed" or "stale".
func (c Change) Kind() string {
	switch {
	case c.Old == nil:
		return "missing"
	case c.New == nil:
		return "stale"
	}
	return "changed"
}

// Changes returns what would make the folder hold the wanted files.
func (f *Folder) Changes() []Change {
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(f.wanted)) {
		if old, wanted := f.generated[name], f.wanted[name]; !sameText(old, wanted) {
			changes = append(changes, Change{f.path(name), old, wanted})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.generated)) {
		if f.wanted[name] == nil {
			changes = append(changes, Change{f.path(name), f.generated[name], nil})
		}
	}
	return changes
}

// sameText overlooks the line ends that git gives a checkout on Windows.
func sameText(old, wanted []byte) bool {
	return bytes.Equal(old, wanted) || bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), wanted)
}
