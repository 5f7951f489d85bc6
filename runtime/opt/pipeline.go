package opt

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/tool"
	"github.com/mlirgo/mlirgo/runtime/internal/pipeline"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A pipelineRun builds and runs the passes for one part.
type pipelineRun struct {
	*part
	reproducer string // the file to write if a pass fails
	hasGoPass  bool
	emitted    *native.Report // by Go code, and not shown yet
}

func (p *part) runPipeline() error {
	r := &pipelineRun{part: p}
	if err := r.drive(tool.BuildPipeline(p.native(), p.address())); err != nil {
		return err
	}
	if err := core.CheckNamesakes(tool.PipelineManager()); err != nil {
		return err
	}
	if r.hasGoPass {
		// A Go pass does not say which dialects it builds, and later passes would miss one that is loaded during the run.
		tool.ContextLoadAllAvailableDialects(p.native())
	}
	if tool.FlagText(tool.Reproducer) != "" && !p.LocalReproducer {
		r.remember(tool.PipelineText(p.native()))
	}
	return core.Transform("cannot run passes", core.Op(p.root), func(emitted *native.Report) (err error) {
		// The parser has shown all that the verifier says before this.
		defer p.ctx.OnDiagnostic(p.show)()
		r.emitted = emitted
		run := func() {
			if err = r.drive(tool.RunPipeline(p.native(), p.address())); tool.PipelineCrashed() {
				r.exitAfterCrash()
			}
		}
		if importsUnlinked() {
			p.core().WithVisibleSymbols(p.address(), run)
		} else {
			run()
		}
		if r.showEmitted(); err != nil && r.reproducer != "" {
			p.showError(err, p.root.Location())
			return r.reportFailure()
		}
		return err
	})
}

func importsUnlinked() bool {
	return slices.ContainsFunc(slices.Collect(table.Dialects()), func(d *table.Dialect) bool { return d.Link == table.LinkNone })
}

func (r *pipelineRun) drive(fiber *native.Fiber) error {
	defer fiber.Close()
	defer fiber.Finish(false)
	ok, err := fiber.Run(r.answer)
	if !ok && err == nil {
		return errShown
	}
	return err
}

func (r *pipelineRun) answer(q native.Question) (bool, error) {
	c, text := r.core(), tool.AskedText()
	if q.Callback == tool.BeforePass {
		defer c.CloseScope(c.OpenScope(q.Op, nil))
		for op, ok := mlir.Operation(c.Op(q.Op)), true; ok; op, ok = op.Parent() {
			text = op.Name() + "(" + text + ")"
		}
		r.remember(text)
		return true, nil
	}
	goPass := r.passes[q.Extra]
	run, err := goPass.Bind(text)
	if err != nil || q.Callback == tool.CheckOptions {
		r.hasGoPass = true
		r.showError(err, mlir.NewUnknownLocation(r.ctx))
		return err == nil, nil
	}
	defer c.CloseScope(c.OpenScope(q.Op, nil))
	op := mlir.Operation(c.Op(q.Op))
	location := op.Location()
	err = pipeline.RunGo(goPass.Name, "", run, op)
	if r.showEmitted(); !errors.Is(err, pipeline.ErrEmitted) {
		r.showError(err, location)
	}
	return err == nil, nil
}

func (r *pipelineRun) showEmitted() {
	for _, d := range r.emitted.Diagnostics {
		r.show(d)
	}
	r.emitted.Diagnostics = nil
}

// remember keeps the IR as it is now, with the passes that are about to run.
func (r *pipelineRun) remember(passes string) {
	r.reproducer = pipeline.Reproducer(r.root.String(), passes, r.VerifyEach)
}

func (r *pipelineRun) writeReproducer() string {
	path := tool.FlagText(tool.Reproducer)
	if err := os.WriteFile(path, []byte(r.reproducer), 0o666); err != nil {
		return fileError("cannot write the reproducer", path, err).Error()
	}
	return "reproducer generated at `" + path + "`"
}

func (r *pipelineRun) reportFailure() error {
	at := r.root.Location().String()
	d := diag.NewDiagnostic(mlir.SeverityError, at, "Failures have been detected while processing an MLIR pass pipeline")
	d.Notes = []mlir.Diagnostic{diag.NewDiagnostic(mlir.SeverityNote, at, "Pipeline failed: "+r.writeReproducer())}
	r.show(d)
	return errShown
}

// exitAfterCrash does without MLIR, whose state is unknown.
func (r *pipelineRun) exitAfterCrash() {
	advice := "--mlir-print-ir-before-all shows which"
	if r.reproducer != "" {
		advice = r.writeReproducer()
	}
	fmt.Fprintln(os.Stderr, "error: one of MLIR's passes crashed on this input:", advice)
	if err := r.out.close(false); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(2)
}
