package opt

import (
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/tool"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/script"
)

// A part is the input, or with --split-input-file a piece of it.
type part struct {
	*session
	ctx  *mlir.Context
	root mlir.Operation
	// shown has the errors that have been shown, which a returned error may hold again.
	shown map[errorKey]bool
}

func (p *part) core() *core.Context     { return (*core.Context)(p.ctx) }
func (p *part) native() *native.Context { return p.core().Native() }
func (p *part) address() native.Op      { return core.Op(p.root).PtrIn(p.core()) }

func (s *session) processPart(index int) bool {
	p := &part{session: s, ctx: mlir.NewContext(), shown: map[errorKey]bool{}}
	tool.BeginPart(p.native(), index)
	err := p.process(index)
	p.showError(err, mlir.NewUnknownLocation(p.ctx))
	tool.EndPart(p.native())
	p.ctx.Close()
	return err == nil
}

func (p *part) process(index int) error {
	if err := p.prepare(p.ctx); err != nil {
		return err
	}
	if err := p.parse(index); err != nil {
		return err
	}
	if p.VerifyRoundTrip {
		if err := p.roundTrip(); err != nil {
			return err
		}
	}
	if err := p.runPipeline(); err != nil {
		return err
	}
	ok, text, report := tool.WritePart(p.native(), p.address())
	switch {
	case report.Crashed:
		return report.Err("the IR crashes MLIR's printer; try --mlir-print-op-generic")
	case report.Failed:
		return report.Err("cannot write the IR")
	case !ok:
		return errShown
	}
	p.out.write(text)
	return nil
}

// prepare does to a new context what the flags ask for.
func (s *session) prepare(ctx *mlir.Context) error {
	if path := tool.FlagText(tool.IRDLFile); path != "" {
		definitions, err := ctx.ParseFile(path)
		if err != nil {
			return err
		}
		if err := script.LoadIRDL(definitions); err != nil {
			return err
		}
	}
	ctx.AllowUnregisteredDialects(s.AllowUnregistered)
	return nil
}

func (p *part) parse(index int) error {
	refused := false
	root, err := p.core().ParseWith("cannot parse the input", tool.PartText(index), func(string) (native.Op, native.Report) {
		root, report := tool.ParsePart(p.native())
		refused = root == 0 && !report.Crashed && !report.Failed
		return root, report
	})
	if p.root = mlir.Operation(p.core().Op(root)); refused {
		return errShown
	}
	return err
}

// roundTrip checks that the IR reads back the same from its generic form and from bytecode.
func (p *part) roundTrip() error {
	whole := mlir.PrintOpts{Generic: true, DebugInfo: true}
	want := p.root.Text(whole)
	var bytecode strings.Builder
	if err := p.root.WriteBytecode(&bytecode); err != nil {
		return err
	}
	for _, form := range []struct{ name, data string }{{"text", want}, {"bytecode", bytecode.String()}} {
		// In the same context, resources would get new names.
		ctx := mlir.NewContext()
		defer ctx.Close()
		if err := p.prepare(ctx); err != nil {
			return err
		}
		back, err := ctx.ParseOperation("round trip", form.data)
		if err != nil {
			return diag.Wrapped("the IR cannot be read back from "+form.name, err)
		}
		if got := back.Text(whole); got != want {
			return mlir.Errorf(p.root.Location(), "the IR differs after a round trip through %s:\n%s\nbecame\n%s", form.name, want, got)
		}
	}
	return nil
}
