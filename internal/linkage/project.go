package linkage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A project is the user's own build on top of MLIR. Its paths are absolute.
type project struct {
	includeDirs []string
	libraries   []string
	registrars  []string
	symbols     symbols
	withMLIR    string // a shared library that has a copy of MLIR, or ""
}

var libraryName = regexp.MustCompile(`\.(a|so(\.\d[\w.]*)?)$`)

func isArchive(path string) bool { return strings.HasSuffix(path, ".a") }

func openProject(opts Options) (*project, error) {
	p := &project{registrars: opts.Registrars, symbols: symbols{}}
	for _, dir := range opts.IncludeDirs {
		abs, err := filepath.Abs(dir)
		if info, statErr := os.Stat(dir); err != nil || statErr != nil || !info.IsDir() {
			return nil, fmt.Errorf("-I %s: there is no such folder", dir)
		}
		p.includeDirs = append(p.includeDirs, abs)
	}
	for _, path := range opts.Libraries {
		files, err := librariesAt(path, opts.Static)
		if err != nil {
			return nil, fmt.Errorf("--lib %s: %w", path, err)
		}
		for _, file := range files {
			if err := p.add(file); err != nil {
				return nil, err
			}
		}
	}
	for _, name := range opts.Registrars {
		if !p.symbols[name] {
			return nil, fmt.Errorf("--register %s: no library of --lib defines it", name)
		}
	}
	return p, nil
}

func (p *project) add(library string) error {
	if slices.Contains(p.libraries, library) {
		return nil
	}
	have, err := symbolsOf(library)
	if err != nil {
		return err
	}
	if have["mlirContextCreate"] && !isArchive(library) {
		if p.withMLIR != "" {
			return fmt.Errorf("%s and %s each have a copy of MLIR, and a program can use only one; name the libraries one by one", p.withMLIR, library)
		}
		p.withMLIR = library
	}
	for name := range have {
		p.symbols[name] = true
	}
	p.libraries = append(p.libraries, library)
	return nil
}

// librariesAt returns a library, or those in a folder. Of one that is there in several forms, it returns one.
func librariesAt(path string, preferArchives bool) ([]string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	var files []string
	position := map[string]int{}
	for _, entry := range entries {
		name, stem := entry.Name(), libraryName.ReplaceAllString(entry.Name(), "")
		switch i, seen := position[stem]; {
		case stem == name || !strings.HasPrefix(name, "lib") || entry.IsDir():
		case !seen:
			position[stem] = len(files)
			files = append(files, filepath.Join(path, name))
		case isArchive(files[i]) && !preferArchives:
			files[i] = filepath.Join(path, name)
		}
	}
	if len(files) == 0 {
		return nil, errors.New("the folder has no lib*.a or lib*.so")
	}
	return files, nil
}

// searchFlags finds the libraries when linking, and the shared ones when running.
func searchFlags(libraries []string) []string {
	var flags []string
	add := func(flag string) {
		if !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	for _, library := range libraries {
		if add("-L" + filepath.Dir(library)); !isArchive(library) {
			add("-Wl,-rpath," + filepath.Dir(library))
		}
	}
	return flags
}

// libraryFlags names the archives as a group, in which their order does not matter, and then the shared libraries.
func libraryFlags(libraries []string) []string {
	var archives, shared []string
	for _, library := range libraries {
		if flag := "-l:" + filepath.Base(library); isArchive(library) {
			archives = append(archives, flag)
		} else {
			shared = append(shared, flag)
		}
	}
	if len(archives) == 0 {
		return shared
	}
	return slices.Concat([]string{"-Wl,--start-group"}, archives, []string{"-Wl,--end-group"}, shared)
}
