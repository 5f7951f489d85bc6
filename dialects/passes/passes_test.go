package passes_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/passes"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// declarations returns Go code that lists the package's functions and constants, which reflection cannot.
func declarations(t *testing.T) string {
	file, err := parser.ParseFile(token.NewFileSet(), "passes_gen.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var functions, constants string
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			functions += "passes." + node.Name.Name + ",\n"
		case *ast.ValueSpec:
			constants += "passes." + node.Names[0].Name + ",\n"
		}
	}
	return fmt.Sprintf("package main\nimport %q\nfunc init() {\nfunctions = []any{\n%s}\nconstants = []any{\n%s}\n}\n",
		mlirtest.ModulePath+"/dialects/passes", functions, constants)
}

var (
	passName = regexp.MustCompile(`^[\w-]+`)
	setting  = regexp.MustCompile(`[{ ]([\w-]+)=(\S*)`)
)

// settings returns the options of a pass in a pipeline, without regard to how they are quoted.
func settings(text string) map[string]string {
	all := map[string]string{}
	for _, m := range setting.FindAllStringSubmatch(strings.TrimSuffix(strings.TrimPrefix(text, "any("), "})"), -1) {
		value := strings.NewReplacer("{", "", "}", "", `"`, "").Replace(m[2])
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			value = fmt.Sprint(number)
		}
		all[m[1]] = value
	}
	return all
}

func TestEveryPassParsesWithEveryOption(t *testing.T) {
	m := mlirtest.NewModule(t)
	m.Copy("testdata/everypass")
	m.Write("declarations.go", declarations(t))
	m.Lint()
	parsed, missing, options := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for line := range strings.Lines(m.Go("run", ".")) {
		given, answer, _ := strings.Cut(strings.TrimSpace(line), "\t")
		name := passName.FindString(given)
		switch {
		case strings.Contains(answer, "has no pass or pipeline"):
			missing[name] = true
		case strings.HasPrefix(answer, "any("):
			parsed[name] = true
			want, got := settings(given), settings(answer)
			for option := range want {
				options[name+" "+option] = true
			}
			if mlir.Version() == 22 && !maps.Equal(got, want) {
				t.Errorf("MLIR read\n%s as\n%s", given, answer)
			}
		case mlir.Version() == 22 || !strings.Contains(answer, "has no option") && !strings.Contains(answer, "refuses the options"):
			t.Errorf("%s: %s", given, answer)
		}
	}
	t.Logf("%d passes with %d options parse; MLIR %d lacks %v", len(parsed), len(options), mlir.Version(), slices.Sorted(maps.Keys(missing)))

	help := mlirtest.Output(t, exec.Command(mlirtest.Tool(t, "mlir-opt"), "--help"))
	for name := range missing {
		if strings.Contains(help, " --"+name+" ") {
			t.Errorf("mlir-opt has the pass %s, but the runtime does not", name)
		}
	}
	if mlir.Version() != 22 {
		return
	}
	_, help, _ = strings.Cut(help, "Passes:")
	help, _, _ = strings.Cut(help, "Pass Pipelines:")
	listed := regexp.MustCompile(`(?m)^      --([\w-]+)`).FindAllStringSubmatch(help, -1)
	for _, m := range listed {
		if !parsed[m[1]] && !slices.Contains(strings.Split(m[1], "-"), "test") {
			t.Errorf("mlir-opt has the pass %s, but the package does not", m[1])
		}
	}
	if len(listed) < len(parsed) {
		t.Errorf("found only %d passes in the help of mlir-opt", len(listed))
	}
}

func TestPipelinesMatchOpt(t *testing.T) {
	for _, c := range []struct {
		file, text string
		typed      pass.Pass
	}{
		{
			"cleanup.mlir",
			"inline,func.func(sccp,mem2reg,loop-invariant-code-motion,canonicalize{top-down=false max-iterations=4},cse),symbol-dce",
			pass.Sequence(
				passes.Inline(),
				pass.Nest("func.func", passes.SCCP(), passes.Mem2Reg(), passes.LoopInvariantCodeMotion(),
					passes.Canonicalize(passes.CanonicalizeOpts{TopDown: new(false), MaxIterations: new(int64(4))}), passes.CSE()),
				passes.SymbolDCE(),
			),
		}, {
			"matmul.mlir",
			"one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}," +
				"func.func(convert-linalg-to-affine-loops,affine-loop-tile{tile-sizes=8,4,2},affine-loop-unroll{unroll-factor=2},affine-scalrep)",
			pass.Sequence(
				passes.OneShotBufferize(passes.OneShotBufferizeOpts{
					BufferizeFunctionBoundaries:    new(true),
					FunctionBoundaryTypeConversion: new(passes.OneShotBufferizeFunctionBoundaryTypeConversionIdentityLayoutMap),
				}),
				pass.Nest("func.func", passes.ConvertLinalgToAffineLoops(),
					passes.AffineLoopTile(passes.AffineLoopTileOpts{TileSizes: []uint32{8, 4, 2}}),
					passes.AffineLoopUnroll(passes.AffineLoopUnrollOpts{UnrollFactor: new(int64(2))}), passes.AffineScalrep()),
			),
		}, {
			"matmul.mlir",
			"one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,expand-strided-metadata,convert-scf-to-cf," +
				"finalize-memref-to-llvm{use-aligned-alloc},convert-to-llvm,reconcile-unrealized-casts",
			pass.Sequence(
				passes.OneShotBufferize(passes.OneShotBufferizeOpts{BufferizeFunctionBoundaries: new(true)}),
				passes.ConvertLinalgToLoops(), passes.ExpandStridedMetadata(), passes.ConvertSCFToCF(),
				passes.FinalizeMemRefToLLVM(passes.FinalizeMemRefToLLVMOpts{UseAlignedAlloc: new(true)}),
				passes.ConvertToLLVM(), passes.ReconcileUnrealizedCasts(),
			),
		},
	} {
		source, err := os.ReadFile("testdata/" + c.file)
		if err != nil {
			t.Fatal(err)
		}
		want := strings.TrimSpace(mlirtest.Opt(t, string(source), "--pass-pipeline=builtin.module("+c.text+")"))
		for _, p := range []pass.Pass{c.typed, pass.Text(c.text)} {
			ctx := mlir.NewContext()
			defer ctx.Close()
			m, err := ctx.ParseModule(string(source))
			if err != nil {
				t.Fatal(err)
			}
			before := m.String()
			err = pass.Run(m.Operation(), p)
			if got := m.String(); err != nil || got == before || strings.TrimSpace(got) != want {
				t.Errorf("%v: got the error %v and\n%s\nwant\n%s", p, err, got, want)
			}
		}
	}
}
