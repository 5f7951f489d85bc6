package gen

import (
	"iter"

	"github.com/mlirgo/mlirgo/gen/internal/folder"
)

// An Output is a set of rendered files, with what their folders held when they
// were rendered.
type Output struct {
	folders []*folder.Folder
}

// Files yields the path, which starts with [Config.Out], and the content of
// each generated file.
func (o *Output) Files() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, f := range o.folders {
			for path, content := range f.Wanted() {
				if !yield(path, content) {
					return
				}
			}
		}
	}
}

// A Drift is a file on disk that is not as it would be generated.
type Drift struct {
	// Kind is "missing", "changed", or "stale" for a generated file that is
	// no longer part of the output.
	Kind string
	// Path starts with [Config.Out].
	Path string
}

// Check returns the files that [Output.Write] would create, change or remove.
func (o *Output) Check() []Drift {
	var drift []Drift
	for _, c := range o.changes() {
		drift = append(drift, Drift{Kind: c.Kind(), Path: c.Path})
	}
	return drift
}

// Write puts the files in place and removes stale generated ones. It touches no
// other file, and none that is unchanged. If it fails, the old files remain.
func (o *Output) Write() error { return folder.Apply(o.changes()) }

func (o *Output) changes() []folder.Change {
	var changes []folder.Change
	for _, f := range o.folders {
		changes = append(changes, f.Changes()...)
	}
	return changes
}
