package gen

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
	"github.com/mlirgo/mlirgo/internal/llvm"
	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// A reader turns the files of one run into dumps.
type reader struct {
	cfg      Config
	install  func() (*llvm.Install, error) // looked for only when it is needed
	progress sync.Mutex
}

func newReader(cfg Config) *reader {
	r := &reader{cfg: cfg}
	r.install = sync.OnceValues(func() (*llvm.Install, error) {
		in, err := llvm.Find(cfg.LLVM)
		if err == nil {
			r.note(in.Caveat())
		}
		return in, err
	})
	return r
}

func (r *reader) note(line string) {
	if r.cfg.Note != nil && line != "" {
		r.progress.Lock()
		defer r.progress.Unlock()
		r.cfg.Note(line)
	}
}

func (r *reader) report(step string) {
	if r.cfg.Progress != nil {
		r.progress.Lock()
		defer r.progress.Unlock()
		r.cfg.Progress(step)
	}
}

// load reads the named dialect, or the only one, from files.
func (r *reader) load(ctx context.Context, dialect string, files []string) (*ods.Dialect, error) {
	dumps, err := r.read(ctx, files)
	if err != nil {
		return nil, err
	}
	return r.cfg.load(dumps, dialect)
}

func (c Config) load(dumps []*tblgenjson.Dump, dialect string) (*ods.Dialect, error) {
	return ods.Options{Whole: c.Link == LinkGo, Formats: c.Formats}.Load(dumps, dialect)
}

func (r *reader) read(ctx context.Context, files []string) ([]*tblgenjson.Dump, error) {
	if len(files) == 0 {
		return nil, errors.New("no input; name a .td file or a JSON dump")
	}
	var unique []string
	for _, file := range files {
		if !slices.Contains(unique, file) {
			unique = append(unique, file)
		}
	}
	return parallel(ctx, unique, func(file string) (*tblgenjson.Dump, error) { return r.dump(ctx, file) })
}

func (r *reader) dump(ctx context.Context, file string) (*tblgenjson.Dump, error) {
	if file == "-" {
		if r.cfg.Stdin == nil {
			return nil, errors.New(`the input "-" needs Config.Stdin`)
		}
		return tblgenjson.Read("<stdin>", r.cfg.Stdin)
	}
	r.report("reading " + filepath.Base(file))
	switch info, err := os.Stat(file); {
	case err != nil:
		return nil, fmt.Errorf("%s: %w; name a .td file or a JSON dump", file, errors.Unwrap(err))
	case info.IsDir():
		return nil, fmt.Errorf("%s: is a folder; name the .td files or JSON dumps in it", file)
	case !strings.EqualFold(filepath.Ext(file), ".td"):
		return tblgenjson.ReadFile(file)
	}
	install, err := r.install()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return install.Dump(ctx, file, r.cfg.IncludeDirs...)
}

// parallel maps f over items on every processor. It keeps the order of results
// and errors, so that the outcome does not depend on timing.
func parallel[T, R any](ctx context.Context, items []T, f func(T) (R, error)) ([]R, error) {
	results := make([]R, len(items))
	errs := make([]error, len(items))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, item := range items {
		slots <- struct{}{}
		if ctx.Err() != nil {
			break
		}
		running.Go(func() {
			defer func() { <-slots }()
			results[i], errs[i] = f(item)
		})
	}
	running.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return results, errors.Join(errs...)
}
