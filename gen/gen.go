// Package gen turns the ODS definition of an MLIR dialect into a Go package.
// It is the library behind the mlir-go-gen command.
//
// [Generate], [Project] and [Upstream] render files in memory and change nothing on disk.
// [Output.Write] then puts them in place, or [Output.Check] compares them with
// what is there. The package needs no cgo, and needs MLIR only to read .td files.
package gen

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/mlirgo/mlirgo/gen/internal/catalog"
	"github.com/mlirgo/mlirgo/gen/internal/folder"
	"github.com/mlirgo/mlirgo/gen/internal/names"
)

// A Link says what implements a dialect.
type Link = names.Link

// The ways to link. The zero Link is LinkUpstream for an upstream dialect and
// LinkNone for any other.
const (
	LinkUpstream = names.LinkUpstream // MLIR itself
	LinkHandle   = names.LinkHandle   // the user's C++ library, behind mlirGetDialectHandle__NAME__
	LinkGo       = names.LinkGo       // the generated package and its hooks, which MLIR calls
	LinkNone     = names.LinkNone     // nothing: ops are unregistered, and Go checks them
)

// A Docs says what generated doc comments are made from.
type Docs string

// The kinds of doc comment. The zero Docs is DocsFull.
const (
	DocsFull  Docs = "full"  // the ODS summary and description
	DocsFacts Docs = "facts" // names, members, constraints and traits, without ODS prose
)

// A Config holds what the command's flags say. Every field is optional.
type Config struct {
	// Out is the folder that the files are for. The default is ".".
	Out string
	// Dialect picks one of several dialects that the input defines.
	Dialect string
	// Package is the Go package name. The default is that of the hand-written
	// files in Out, or else is made from the dialect's name.
	Package string
	// IncludeDirs are searched for the includes of .td files, before the
	// file's own folder and MLIR's.
	IncludeDirs []string
	// LLVM is the install that reads .td files. The default is $MLIRGO_LLVM,
	// or else is found from PATH.
	LLVM string
	// Link says what implements the dialect.
	Link Link
	// Partial makes a [LinkGo] package do without the hooks that Out lacks.
	Partial bool
	// Docs says what doc comments are made from.
	Docs Docs
	// Imports maps the name of another dialect to the import path of its package.
	Imports map[string]string
	// Renames maps the MLIR name of an op, type or attribute, or the name of
	// an enum, to the Go name to use.
	Renames map[string]string
	// Formats maps the MLIR name of a type or attribute whose syntax is C++ to a
	// declarative format, which gives it a constructor and getters.
	Formats map[string]string
	// Handles maps a dialect's name to the C function that returns its handle, under
	// [LinkHandle]. The key "" stands for the only dialect.
	Handles map[string]string
	// Stdin is the dump that the file name "-" stands for.
	Stdin io.Reader
	// Progress is told of each step as it starts, from one goroutine at a time.
	Progress func(step string)
	// Note is told, in the same way, of what is no error but should be known,
	// such as that the LLVM is untested.
	Note func(line string)
}

func (c Config) out() string { return cmp.Or(c.Out, ".") }

// Generate renders one package from JSON dumps and .td files, which it merges.
// The error reports every faulty file or record, one to a line.
func Generate(ctx context.Context, cfg Config, files ...string) (*Output, error) {
	r := newReader(cfg)
	dumps, err := r.read(ctx, files)
	if err != nil {
		return nil, err
	}
	dialect, err := cfg.load(dumps, cfg.Dialect)
	if err != nil {
		return nil, err
	}
	switch likeness := catalog.Committed().Compare(dialect); {
	case likeness == catalog.SameRecord && cfg.Link == LinkGo:
		return nil, fmt.Errorf("%s: dialect %s is MLIR's own, and only C++ can add ops to it: give yours a dialect of their own, "+
			`or use --link=upstream and link their C++ with "mlir-go-gen env --lib PATH --register FUNCTION"`, dialect.Source, dialect.Name)
	case likeness == catalog.SameNamespace && cfg.Link == "":
		r.note(fmt.Sprintf("dialect %s is taken for MLIR's, whose name and C++ namespace it has; if it is your own, set --link", dialect.Name))
	}
	r.noteNeighbors(ctx, dialect.Name, files, dumps)
	r.report("generating " + dialect.Name)
	pkg, err := cfg.renderInto(cfg.out(), dialect, catalog.Committed())
	if err != nil {
		return nil, err
	}
	if idle := unusedHook(pkg); idle != nil && cfg.Link == "" {
		r.note(fmt.Sprintf("%s: %s looks like a hook, but only --link=go calls hooks", idle.Position, idle.Name))
	}
	return &Output{[]*folder.Folder{pkg}}, nil
}
