// Package opt makes a tool like mlir-opt, which also has the dialects that the program
// imports and passes that are written in Go. lit and FileCheck can drive it. It needs MLIR 22.
//
//	func main() { opt.Main(myPass, pass.Nest("func.func", myFunctionPass)) }
//
// MLIR itself parses the command line, so the flags are mlir-opt's, with the same meaning.
package opt

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/passes"
	"github.com/mlirgo/mlirgo/runtime/internal/native/tool"
	"github.com/mlirgo/mlirgo/runtime/internal/pipeline"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// Main does what the command line says, and exits: with 0 on success, with 1 after
// an error, and with 2 if one of MLIR's passes crashes.
//
// Each Go pass among passes becomes a flag, and a name for --pass-pipeline. One inside
// a [pass.Nest] runs only on that kind of op, and as a flag it is nested there by itself.
func Main(passes ...pass.Pass) {
	runtime.LockOSThread() // or MLIR's timers would take the run for several threads
	name := filepath.Base(os.Args[0])
	switch err := run(name, passes); {
	case err == nil:
		os.Exit(0)
	case err != errShown:
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
	}
	os.Exit(1)
}

// errShown is a failure whose diagnostics the user has seen.
var errShown = errors.New("failed")

// A session is one run of the tool.
type session struct {
	tool.Flags
	passes []pipeline.Known
	ctx    *core.Context // for what outlasts the parts of the input, which each have their own
	out    *output
}

func run(name string, goPasses []pass.Pass) error {
	if err := native.LacksCXX("opt.Main"); err != nil {
		return err
	}
	s := &session{ctx: core.NewContext()}
	if err := s.declare(goPasses); err != nil {
		return err
	}
	for _, argument := range os.Args {
		tool.AddArgument(argument)
	}
	if report := tool.ParseCommandLine(s.ctx.Native(), name, &s.Flags); report.Crashed {
		return errors.New("cannot set up the command line: a Go pass has the name of a flag")
	}
	switch {
	case s.ShowDialects:
		_, err := fmt.Println("Available Dialects:", tool.DialectNames())
		return err
	case s.ListPasses:
		tool.ListPasses()
		return nil
	case s.Remarks:
		return errors.New("the --remarks-filter flags are not supported")
	}
	return s.process(tool.FlagText(tool.Input), tool.FlagText(tool.Output))
}

func (s *session) declare(goPasses []pass.Pass) (err error) {
	all := pass.Sequence(goPasses...)
	if s.passes, err = pipeline.KnownIn(pipeline.Pass(all)); err != nil {
		return diag.Wrapped("opt.Main", err)
	}
	passes.RegisterOnce()
	for _, p := range s.passes {
		if p.Anchor != "" && !s.ctx.IsRegistered(p.Anchor) {
			return fmt.Errorf("opt.Main: pass %q is for '%s', but MLIR has no such op", p.Name, p.Anchor)
		}
		if strings.HasPrefix(p.Name, "-") || !tool.DeclarePass(p.Name, p.Summary, p.Anchor) {
			return fmt.Errorf("opt.Main: a Go pass cannot be named %q, which is taken by MLIR or LLVM", p.Name)
		}
		for _, o := range p.Options {
			tool.DeclareOption(o.Name, o.Help, o.Kind, o.Default)
		}
	}
	return nil
}

func (s *session) process(from, to string) error {
	name, input, err := read(from)
	if err != nil {
		return err
	}
	if s.out, err = create(to); err != nil {
		return err
	}
	ok := true
	for i := range tool.SplitInput(s.ctx.Native(), name, input) {
		s.out.write(tool.TextBeforePart(i))
		// When diagnostics are verified, only they count.
		ok = (s.processPart(i) || s.VerifyDiagnostics) && ok
	}
	if s.VerifyDiagnostics {
		ok = tool.ExpectationsMet(s.ctx.Native()) && ok
	}
	if err := s.out.close(ok); err != nil || ok {
		return err
	}
	return errShown
}

func read(path string) (name, text string, err error) {
	var data []byte
	if name = path; path != "-" {
		data, err = os.ReadFile(path)
	} else {
		name = "<stdin>"
		data, err = io.ReadAll(os.Stdin)
	}
	if err != nil {
		return "", "", fileError("cannot open input file", name, err)
	}
	return name, strings.TrimPrefix(string(data), "\ufeff"), nil
}

func fileError(failed, path string, err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return fmt.Errorf("%s '%s': %w", failed, path, err)
}
