// Package tblgenjson reads the records that "llvm-tblgen --dump-json" writes.
// It knows nothing of MLIR, and so serves any TableGen input.
//
// A dump is checked whole when it is read, and field values are decoded when
// they are asked for. Everything is read-only and safe for concurrent use.
package tblgenjson

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"
)

// The largest dump of an upstream MLIR dialect has 4 MB and nests under 20 deep.
const (
	maxSize  = 256 << 20
	maxDepth = 1000
)

// A Dump is the set of records that one run of llvm-tblgen defined.
type Dump struct {
	name    string
	records []*Record // sorted by name
	byName  map[string]*Record
}

// ReadFile reads the dump in the named file, as [Read] does.
func ReadFile(path string) (*Dump, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, readError(path, err)
	}
	defer f.Close()
	return Read(path, f)
}

// Read reads a dump in UTF-8 or UTF-16, with or without a byte order mark.
// It refuses one that is larger than 256 MiB or nested more than 1,000 deep.
// Each line of an error starts with name.
func Read(name string, r io.Reader) (*Dump, error) {
	text, err := readText(r)
	if err != nil {
		return nil, readError(name, err)
	}
	d := &Dump{name: name, byName: map[string]*Record{}}
	if err := parse(d, text); err != nil {
		return nil, err
	}
	slices.SortFunc(d.records, func(a, b *Record) int { return strings.Compare(a.name, b.name) })
	return d, nil
}

func readError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Name returns the name or path that the dump was read under.
func (d *Dump) Name() string { return d.name }

// Record returns the record with the given name, or nil.
func (d *Dump) Record(name string) *Record { return d.byName[name] }

// Records yields every record, sorted by name. A dump does not keep the order
// of declaration.
func (d *Dump) Records() iter.Seq[*Record] { return slices.Values(d.records) }

// DerivedFrom returns the records that derive from class, directly or not,
// sorted by name.
func (d *Dump) DerivedFrom(class string) []*Record {
	var derived []*Record
	for _, r := range d.records {
		if r.IsA(class) {
			derived = append(derived, r)
		}
	}
	return derived
}
