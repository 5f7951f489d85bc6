package gen

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/tdfile"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// noteNeighbors tells of the files beside the named ones that define more of a dialect.
// Real projects often keep types or enums in a file that the ops' file does not include.
func (r *reader) noteNeighbors(ctx context.Context, dialect string, files []string, dumps []*tblgenjson.Dump) {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !strings.EqualFold(filepath.Ext(file), ".td") })
	if r.cfg.Note == nil || len(files) == 0 {
		return
	}
	install, err := r.install()
	if err != nil {
		return
	}
	set := &tdfile.Set{IncludeDirs: r.cfg.IncludeDirs, SystemDirs: install.IncludeDirs()}
	neighbors := neighborsOf(set, files)
	if len(neighbors) == 0 {
		return
	}
	var own ods.Finding
	have := map[[4]string]bool{}
	for _, dump := range dumps {
		for _, f := range ods.Survey(dump) {
			if have[f.Key()] = true; f.Kind == "dialect" && f.Name == dialect {
				own = f
			}
		}
	}
	neighbors = slices.DeleteFunc(neighbors, func(f *tdfile.File) bool {
		hasMembers, _ := set.Defines(f, memberClasses...)
		hasEnums, _ := set.Defines(f, enumClasses...)
		return !hasEnums && !(hasMembers && (&root{closure: set.Closure(f)}).fileOf(own.Source) != nil)
	})
	roots, _ := r.dumpRoots(ctx, set, neighbors) // the note is no reason to fail
	for _, root := range roots {
		if root.err != nil || slices.ContainsFunc(root.found, func(f ods.Finding) bool {
			return f.Kind == "dialect" && f.Name == dialect && f.Key() != own.Key() // another version of it
		}) {
			continue
		}
		more := slices.DeleteFunc(root.found, func(f ods.Finding) bool {
			return have[f.Key()] || root.fileOf(f.Source) != root.file || f.Dialect != dialect && !(f.Kind == "enum" && own.Owns(f))
		})
		if len(more) > 0 {
			r.note(fmt.Sprintf("%s defines more of dialect %s, such as the %s %s; name that file too", root.file.Path, dialect, more[0].Kind, more[0].Name))
		}
	}
}

// neighborsOf returns the .td files in the folders of files that none of those includes.
func neighborsOf(set *tdfile.Set, files []string) (neighbors []*tdfile.File) {
	var named []*tdfile.File
	for _, file := range files {
		if f := set.Open(file); f != nil {
			named = append(named, f)
		}
		entries, _ := os.ReadDir(filepath.Dir(file))
		for _, entry := range entries {
			if !strings.EqualFold(filepath.Ext(entry.Name()), ".td") || entry.Name() == filepath.Base(file) {
				continue
			}
			if f := set.Open(filepath.Join(filepath.Dir(file), entry.Name())); f != nil && !slices.Contains(neighbors, f) {
				neighbors = append(neighbors, f)
			}
		}
	}
	for i := 0; i < len(named) && len(neighbors) > 0; i++ {
		closure := set.Closure(named[i])
		neighbors = slices.DeleteFunc(neighbors, func(f *tdfile.File) bool { return slices.Contains(closure, f) })
	}
	return neighbors
}
