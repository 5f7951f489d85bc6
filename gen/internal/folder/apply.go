package folder

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Apply makes all of the changes, or none if it fails.
//
// New content is first written beside its place, under a name that the go
// command ignores. That is where a full disk or a missing permission shows.
// What remains is a quick run of renames, which is undone if one fails.
func Apply(changes []Change) (err error) {
	var t transaction
	defer func() { t.finish(err) }()
	staged := make([]string, len(changes))
	for i, c := range changes {
		if staged[i], err = t.stage(c.Path, c.New); err != nil {
			return fmt.Errorf("%s: cannot write to the folder: %w; make it writable, or choose another with --out", filepath.Dir(c.Path), cause(err))
		}
	}
	for i, c := range changes {
		if err := install(c.Path, staged[i]); err != nil {
			err = fmt.Errorf("%s: cannot replace the file: %w; check its permissions and run again", c.Path, cause(err))
			return errors.Join(err, t.undo(changes[:i]))
		}
	}
	for _, c := range changes {
		if c.New == nil {
			os.Remove(filepath.Dir(c.Path)) // succeeds only if that was its last file
		}
	}
	return nil
}

// A transaction remembers what to clear away.
type transaction struct {
	temporary []string
	madeDirs  []string // outermost first
}

// stage writes content, unless it is nil, to a new file beside path.
func (t *transaction) stage(path string, content []byte) (string, error) {
	if content == nil {
		return "", nil
	}
	dir := filepath.Dir(path)
	if err := t.makeDir(dir); err != nil {
		return "", err
	}
	// os.CreateTemp would ignore the umask and make the file private.
	temp := filepath.Join(dir, ".mlir-go-gen-"+rand.Text()+".tmp")
	t.temporary = append(t.temporary, temp)
	return temp, os.WriteFile(temp, content, 0o666)
}

func (t *transaction) makeDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := t.makeDir(filepath.Dir(dir)); err != nil {
		return err
	}
	t.madeDirs = append(t.madeDirs, dir)
	return os.MkdirAll(dir, 0o777) // another run may be making it too
}

// install moves staged to path, or removes path if nothing was staged.
func install(path, staged string) error {
	if staged != "" {
		return os.Rename(staged, path)
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (t *transaction) undo(made []Change) error {
	var errs []error
	for _, c := range made {
		staged, err := t.stage(c.Path, c.Old)
		if err == nil {
			err = install(c.Path, staged)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: cannot restore the old file: %w", c.Path, cause(err)))
		}
	}
	return errors.Join(errs...)
}

func (t *transaction) finish(err error) {
	if err == nil {
		return
	}
	for _, path := range t.temporary {
		os.Remove(path)
	}
	for _, dir := range slices.Backward(t.madeDirs) {
		os.Remove(dir)
	}
}
