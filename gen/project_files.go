package gen

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/gen/internal/tdfile"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// The classes from which all that goes into a dialect's package derives.
var (
	memberClasses = []string{"Op", "AttrOrTypeDef"}
	enumClasses   = []string{"EnumInfo", "EnumAttrInfo"}
	partClasses   = slices.Concat([]string{"Dialect"}, memberClasses, enumClasses)
)

// A root is a file that llvm-tblgen was run on.
type root struct {
	file    *tdfile.File
	closure []*tdfile.File
	dump    *tblgenjson.Dump
	found   []ods.Finding
	err     error
}

// fileOf returns the file that defines something in the root's dump, or nil.
func (r *root) fileOf(s ods.Source) *tdfile.File {
	// A dump gives no folders. Of files that share a name, the one that is included first is nearest to the root.
	if i := slices.IndexFunc(r.closure, func(f *tdfile.File) bool { return filepath.Base(f.Path) == s.Base() }); i >= 0 {
		return r.closure[i]
	}
	return nil
}

func (r *reader) dumpRoots(ctx context.Context, set *tdfile.Set, files []*tdfile.File) ([]*root, error) {
	install, err := r.install()
	if err != nil {
		return nil, err
	}
	roots := make([]*root, len(files))
	for i, f := range files {
		roots[i] = &root{file: f, closure: set.Closure(f)}
	}
	return parallel(ctx, roots, func(root *root) (*root, error) {
		r.report(fmt.Sprintf("reading %d of %d: %s", slices.Index(roots, root)+1, len(roots), filepath.Base(root.file.Path)))
		if root.dump, root.err = install.Dump(ctx, root.file.Path, set.IncludeDirs...); root.err == nil {
			root.found = ods.Survey(root.dump)
		}
		return root, nil
	})
}

// readProject returns the files under dirs, and dumps that hold all that those define for dialects.
func (r *reader) readProject(ctx context.Context, dirs []string) (files []*tdfile.File, roots []*root, err error) {
	install, err := r.install()
	if err != nil {
		return nil, nil, err
	}
	set := &tdfile.Set{IncludeDirs: r.cfg.IncludeDirs, SystemDirs: install.IncludeDirs()}
	if files, err = set.Under(dirs...); err != nil {
		return nil, nil, err
	}
	set.FindIncludeDirs(files)
	var needed, others []*tdfile.File
	for _, f := range files {
		if yes, unsure := set.Defines(f, partClasses...); yes || unsure {
			needed = append(needed, f)
		} else {
			others = append(others, f)
		}
	}
	if roots, err = r.dumpRoots(ctx, set, needed); err != nil {
		return nil, nil, err
	}
	// A file that cannot be read alone is made to be included, perhaps by one that defines nothing itself.
	unread := unreadAmong(roots)
	others = slices.DeleteFunc(others, func(f *tdfile.File) bool {
		return len(unread) == 0 || !slices.ContainsFunc(set.Closure(f), func(in *tdfile.File) bool { return unread[in] })
	})
	more, err := r.dumpRoots(ctx, set, others)
	if err != nil {
		return nil, nil, err
	}
	unread = unreadAmong(slices.Concat(roots, more))
	var errs []error
	for _, root := range roots {
		if unread[root.file] {
			errs = append(errs, root.err)
		}
	}
	if len(errs) > 0 {
		errs = append(errs, fmt.Errorf("what is defined there would be missing, since no file that can be read includes it; "+
			"mend that, or name other folders than %s", strings.Join(dirs, " and ")))
	}
	return files, slices.DeleteFunc(append(roots, more...), func(root *root) bool { return root.err != nil }), errors.Join(errs...)
}

// unreadAmong returns the files of the roots that failed, but for those that another root includes.
func unreadAmong(roots []*root) map[*tdfile.File]bool {
	unread := map[*tdfile.File]bool{}
	for _, root := range roots {
		if root.err != nil {
			unread[root.file] = true
		}
	}
	for _, root := range roots {
		for _, f := range root.closure {
			if root.err == nil {
				delete(unread, f)
			}
		}
	}
	return unread
}
