// Package tdfile looks at .td files without running llvm-tblgen: at what they include, and
// roughly at what they define. That tells which are worth running it on, and which may fail.
package tdfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A File is the outline of a .td file.
type File struct {
	Path string // as it was first named

	includes  []string
	classes   map[string][]string // the parents of each
	instances []string            // the classes of its defs
}

// A Set reads each file once, however it is named.
type Set struct {
	// IncludeDirs are searched before a file's own folder, and SystemDirs after it.
	IncludeDirs, SystemDirs []string

	byPath map[string]*File // nil for one that cannot be read
}

// Open returns the file at path, or nil if it cannot be read.
func (s *Set) Open(path string) *File {
	if f, ok := s.byPath[path]; ok {
		return f
	}
	if s.byPath == nil {
		s.byPath = map[string]*File{}
	}
	real, _ := filepath.EvalSymlinks(path)
	real, _ = filepath.Abs(real)
	f := s.byPath[real]
	if f == nil {
		if text, err := os.ReadFile(path); err == nil {
			f = &File{Path: path, classes: map[string][]string{}}
			f.scan(string(text))
			s.byPath[real] = f
		}
	}
	s.byPath[path] = f
	return f
}

// Under returns the .td files in some folders and below, but for those in hidden folders.
func (s *Set) Under(dirs ...string) ([]*File, error) {
	var files []*File
	seen := map[*File]bool{}
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err != nil {
			return nil, fmt.Errorf("%s: %w; name a folder with .td files", dir, errors.Unwrap(err))
		} else if !info.IsDir() {
			return nil, fmt.Errorf("%s: is not a folder; for one dialect's files, leave out \"project\"", dir)
		}
		root := dir + string(filepath.Separator) // which follows a link
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
				return filepath.SkipDir
			case entry.IsDir() || !strings.EqualFold(filepath.Ext(path), ".td"):
				return nil
			}
			f := s.Open(path)
			if f == nil {
				return fmt.Errorf("%s: cannot be read; mend or remove it", path)
			}
			if !seen[f] {
				seen[f], files = true, append(files, f)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// included finds what an include names when llvm-tblgen runs on root.
func (s *Set) included(root *File, name string) *File {
	if filepath.IsAbs(name) {
		return s.Open(name)
	}
	for _, dir := range slices.Concat(s.IncludeDirs, []string{filepath.Dir(root.Path)}, s.SystemDirs) {
		if f := s.Open(filepath.Join(dir, name)); f != nil {
			return f
		}
	}
	return nil
}

// Closure returns root and all that it includes, directly or not.
func (s *Set) Closure(root *File) []*File {
	files := []*File{root}
	for i := 0; i < len(files); i++ {
		for _, name := range files[i].includes {
			if f := s.included(root, name); f != nil && !slices.Contains(files, f) {
				files = append(files, f)
			}
		}
	}
	return files
}

// FindIncludeDirs adds the folders under which files include one another, where only one folder fits.
func (s *Set) FindIncludeDirs(files []*File) {
	byBase := map[string][]string{}
	for _, f := range files {
		path, _ := filepath.Abs(f.Path)
		byBase[filepath.Base(path)] = append(byBase[filepath.Base(path)], path)
	}
	for _, f := range files {
		for _, name := range f.includes {
			if s.included(f, name) != nil {
				continue
			}
			var dirs []string
			for _, path := range byBase[filepath.Base(name)] {
				if dir, ok := strings.CutSuffix(path, string(filepath.Separator)+filepath.Clean(name)); ok {
					dirs = append(dirs, dir)
				}
			}
			if len(dirs) == 1 {
				s.IncludeDirs = append(slices.Clip(s.IncludeDirs), dirs[0])
			}
		}
	}
}

// Defines reports whether a def in f derives from one of the named classes. If none certainly
// does, unsure says that the file does not include the class of some def, which so might.
func (s *Set) Defines(f *File, wanted ...string) (yes, unsure bool) {
	if len(f.instances) == 0 {
		return false, false
	}
	closure, seen := s.Closure(f), map[string]bool{}
	for todo := slices.Clone(f.instances); len(todo) > 0; todo = todo[1:] {
		class := todo[0]
		if slices.Contains(wanted, class) {
			return true, false
		} else if seen[class] {
			continue
		}
		seen[class] = true
		i := slices.IndexFunc(closure, func(f *File) bool { _, ok := f.classes[class]; return ok })
		if unsure = unsure || i < 0; i >= 0 {
			todo = append(todo, closure[i].classes[class]...)
		}
	}
	return false, unsure
}
