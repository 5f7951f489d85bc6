package opt_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/opt"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// With this variable set, the test binary is the tool.
const beTool = "MLIRGO_TEST_TOOL"

func TestMain(m *testing.M) {
	switch extra := os.Getenv(beTool); extra {
	case "":
		m.Run()
	case "yes":
		opt.Main(goPasses...)
	default:
		opt.Main(pass.Func(extra, func(mlir.Operation) error { return nil }))
	}
}

type tagOpts struct {
	Key      string `help:"The attribute to set"`
	MaxDepth int
	Loud     bool
	Sizes    []int64
}

var goPasses = []pass.Pass{
	pass.FuncWith("tag", tagOpts{Key: "test.tag", MaxDepth: 1}, func(op mlir.Operation, o tagOpts) error {
		op.SetAttribute(o.Key, mlir.NewStringAttr(op.Context(), fmt.Sprint(o.MaxDepth, o.Loud, o.Sizes)))
		return nil
	}).WithSummary("Tag the op"),
	pass.Nest("func.func", pass.Func("complain", func(f mlir.Operation) error {
		ctx := f.Context()
		for op := range mlir.All[arith.AddIOp](f) {
			d := mlir.NewDiagnostic(mlir.SeverityWarning, op.Operation().Location(), "an addition")
			d.Notes = append(d.Notes, mlir.NewDiagnostic(mlir.SeverityNote, f.Location(), "in here"))
			ctx.Emit(d)
		}
		for op := range mlir.All[arith.SubIOp](f) {
			ctx.Emit(mlir.NewDiagnostic(mlir.SeverityError, op.Operation().Location(), "a subtraction"))
		}
		for op := range mlir.All[arith.MulIOp](f) {
			return mlir.Errorf(op.Operation().Location(), "a product")
		}
		return nil
	})),
	pass.Func("fail", func(mlir.Operation) error { return errors.New("on purpose") }),
	pass.Func("misuse", func(op mlir.Operation) error { op.Result(3); return nil }),
	pass.Func("break", func(op mlir.Operation) error { op.Region(0).AddBlock(); return nil }),
	pass.Func("inner", func(op mlir.Operation) error { return pass.Run(op, pass.Text("tag")) }),
	// Only a pattern of the arith dialect, which the input does not load, makes one addition of these two.
	pass.Nest("func.func", pass.Func("add-twice", func(f mlir.Operation) error {
		end, _ := f.Region(0).Block(0).Terminator()
		b := mlir.NewBuilderBefore(end)
		one := arith.ConstantOf(b, f.Context().I32(), 1)
		end.SetOperand(0, arith.AddI(b, arith.AddI(b, end.Operand(0), one), one))
		return nil
	})),
}

type outcome struct {
	stdout, stderr string
	status         int
}

func execute(t *testing.T, cmd *exec.Cmd, input string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func toolWith(t *testing.T, passes, input string, args ...string) outcome {
	t.Helper()
	cmd := exec.Command(os.Args[0], args...)
	cmd.Env = append(os.Environ(), beTool+"="+passes)
	o := execute(t, cmd, input)
	if mlir.Version() < 22 {
		o.want(t, 1, "", "opt.Main needs MLIR 22 or later")
		t.Skip("no more can be tested on this MLIR")
	}
	return o
}

func tool(t *testing.T, input string, args ...string) outcome {
	t.Helper()
	return toolWith(t, "yes", input, args...)
}

func mlirOpt(t *testing.T, input string, args ...string) outcome {
	t.Helper()
	return execute(t, exec.Command(mlirtest.Tool(t, "mlir-opt"), args...), input)
}

// want checks the status, and a part of each stream.
func (o outcome) want(t *testing.T, status int, stdout, stderr string) {
	t.Helper()
	if o.status != status || !strings.Contains(o.stdout, stdout) || !strings.Contains(o.stderr, stderr) {
		t.Errorf("got status %d and\n%s\n%s\nwant %d, %q and %q", o.status, o.stdout, o.stderr, status, stdout, stderr)
	}
}
