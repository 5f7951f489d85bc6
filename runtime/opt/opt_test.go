package opt_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/expect"
)

const (
	sum = `func.func @f(%x: i32) -> (i32, tensor<3xi8>) {
	%a = arith.addi %x, %x : i32
	%b = arith.addi %x, %x : i32
	%c = arith.muli %a, %b : i32
	%t = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
	return %c, %t : i32, tensor<3xi8>
}
`
	invalid  = "func.func @g() -> i32 {\n\treturn\n}\n"
	expected = "func.func @g() -> i32 {\n  // expected-error @+1 {{has 0 operands}}\n  return\n}\n"
	split    = "// -----\n"
	resource = "{-# external_resources: { mine: { answer: true } } #-}\n"
	identity = "func.func @f(%x: i32) -> i32 { return %x : i32 }\n"
)

func save(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file.mlir")
	expect.OK(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func TestAgreesWithMlirOpt(t *testing.T) {
	irdl := save(t, "irdl.dialect @geo { irdl.operation @point }")
	for _, c := range []struct {
		input, args string
		status      int
	}{
		{sum + resource, "", 0},
		{"", "-", 0},
		{"", save(t, sum) + " -cse --mlir-print-debuginfo", 0},
		{sum, "--canonicalize=max-iterations=1 --affine-loop-invariant-code-motion --dump-pass-pipeline", 0},
		{sum, "--pass-pipeline=builtin.module(func.func(cse),convert-to-llvm) --mlir-print-op-generic", 0},
		{sum, "--cse --mlir-print-ir-before-all --mlir-print-ir-after=cse --mlir-print-value-users --mlir-elide-elementsattrs-if-larger=2", 0},
		{sum, "--cse --mlir-pass-statistics --verify-roundtrip", 0},
		{sum, "--emit-bytecode", 0},
		{sum, "--emit-bytecode --emit-bytecode-version=1", 0},
		{sum, "--emit-bytecode --emit-bytecode-version=99", 1},
		{sum, "--emit-bytecode-version=1", 1},
		{sum, "--no-implicit-module --pass-pipeline=func.func(cse)", 0},
		{sum, "--pass-pipeline=func.func(cse)", 1},
		{sum, "--pass-pipeline=builtin.module(nope)", 1},
		{sum, "--cse --pass-pipeline=builtin.module(cse)", 1},
		{sum, "--transform-interpreter", 1},
		{invalid, "", 1},
		{"func.func @", "", 1},
		{`"some.op"() : () -> ()`, "", 1},
		{`"some.op"() : () -> ()`, "--allow-unregistered-dialect", 0},
		{`"geo.point"() : () -> ()`, "--irdl-file=" + irdl, 0},
		{sum + split + invalid + split + sum, "--split-input-file", 1},
		{sum + "// cut\n" + sum, "--split-input-file=cut --output-split-marker=//next", 0},
		{sum + split + expected, "--split-input-file --verify-diagnostics", 0},
		{invalid, "--verify-diagnostics", 1},
		{invalid, "--verify-diagnostics=only-expected", 0},
		{"// expected-warning @+1 {{never}}\n" + sum, "--verify-diagnostics", 1},
	} {
		t.Run(c.args, func(t *testing.T) {
			t.Parallel()
			args := strings.Fields(c.args)
			if got, want := tool(t, c.input, args...), mlirOpt(t, c.input, args...); got != want || got.status != c.status {
				t.Errorf("got %+v\nwant %+v, with the status %d", got, want, c.status)
			}
		})
	}
}

func TestTiming(t *testing.T) {
	numbers := regexp.MustCompile(` *[\d.]+`)
	args := []string{"--cse", "--mlir-timing", "--mlir-disable-threading"}
	if got, want := tool(t, sum, args...), mlirOpt(t, sum, args...); numbers.ReplaceAllString(got.stderr, "") != numbers.ReplaceAllString(want.stderr, "") {
		t.Errorf("got\n%s\nwant\n%s", got.stderr, want.stderr)
	}
	tool(t, sum, "--tag", "--mlir-timing").want(t, 0, "", "%)  tag\n")
}

func TestFiles(t *testing.T) {
	path := save(t, "\ufeff"+strings.ReplaceAll(sum, "\n", "\r\n"))
	tool(t, "", path, "-o", path, "--emit-bytecode").want(t, 0, "", "")
	tool(t, "", path).want(t, 0, mlirOpt(t, sum).stdout, "")
	tool(t, invalid, "-o", path).want(t, 1, "", "has 0 operands")
	tool(t, "", path).want(t, 1, "", "cannot open input file '"+path+"'")
	tool(t, sum, "-o", filepath.Dir(path)).want(t, 1, "", "cannot open output file")
	tool(t, sum, "--nope").want(t, 1, "", "Unknown command line argument")
	tool(t, strings.Repeat("module {", 10_000)).want(t, 1, "", "deeper than the limit")
	tool(t, "", "--show-dialects").want(t, 0, ",arith,", "")
}

func TestGoPasses(t *testing.T) {
	tool(t, "", "--tag").want(t, 0, `test.tag = "1 false []"`, "")
	tool(t, "", "--tag=key=a.b loud max-depth=0x10 sizes=4,5").want(t, 0, `a.b = "16 true [4 5]"`, "")
	tool(t, identity, "-p=builtin.module(func.func(tag{max-depth=2}),cse,tag)").want(t, 0, `-> i32 attributes {test.tag = "2 false []"}`, "")
	tool(t, identity, "--composite-fixed-point-pass=pipeline=tag{loud}").want(t, 0, `"1 true []"`, "")
	tool(t, identity, "--add-twice", "--canonicalize", "--dump-pass-pipeline").want(t, 0, "arith.addi %arg0, %c2_i32", "func.func(\n    add-twice")
	tool(t, "", "--tag=max-depth=deep").want(t, 1, "", `option "max-depth" of pass "tag": "deep" is not a valid int`)
	tool(t, "", "--tag=depth=1").want(t, 1, "", "no such option depth")
	tool(t, "", "-p=builtin.module(complain)").want(t, 1, "", "restricted to 'func.func'")
	tool(t, "", "--inner").want(t, 1, "", "only through pass.TextWith")
	help := regexp.MustCompile(" +").ReplaceAllString(tool(t, "", "--help").stdout, " ")
	outcome{stdout: help}.want(t, 0, "--tag - Tag the op\n --key=<string> - The attribute to set\n", "")
	for _, taken := range []string{"cse", "verify-each"} {
		toolWith(t, taken, "").want(t, 1, "", "a Go pass ")
	}
}

func TestDiagnosticsOfGoPasses(t *testing.T) {
	const addition = "func.func @f(%x: i32) {\n  %a = arith.addi %x, %x : i32\n  return\n}"
	const shown = "<stdin>:2:8: warning: an addition\n  %a = arith.addi %x, %x : i32\n       ^\n<stdin>:1:1: note: in here\nfunc.func @f(%x: i32) {\n^\n"
	if got := tool(t, addition, "--complain"); got.stderr != shown || got.status != 0 {
		t.Errorf("got %+v", got)
	}
	tool(t, `
		// expected-note @below {{in here}}
		func.func @f(%x: i32) {
			%a = arith.addi %x, %x : i32 // expected-warning {{an addition}}
			%b = arith.subi %x, %x : i32 // expected-error {{a subtraction}}
			return
		}
		// -----
		func.func @f(%x: i32) {
			%a = arith.muli %x, %x : i32 // expected-error {{a product}}
			return
		}`, "--complain", "--split-input-file", "--verify-diagnostics").want(t, 0, "", "")
	for flag, want := range map[string]string{
		"--fail":   `error: pass "fail" failed: on purpose`,
		"--misuse": "tool_test.go:",
		"--break":  "expects region #0 to have 0 or 1 blocks",
	} {
		got := tool(t, identity, flag)
		if got.want(t, 1, "", want); strings.Count(got.stderr, "error: ") != 1 || got.stdout != "" {
			t.Errorf("%s: got %+v, want one error and no output", flag, got)
		}
	}
}

func TestReproducer(t *testing.T) {
	path := save(t, "")
	write := "--mlir-pass-pipeline-crash-reproducer=" + path
	tool(t, sum, "--cse", "--transform-interpreter", write).want(t, 1, "", "reproducer generated at `"+path)
	mlirOpt(t, "", path, "--run-reproducer").want(t, 1, "", "could not find a nested named sequence")

	tool(t, sum, "--tag=max-depth=7", "--complain", write).want(t, 1, "", "a product")
	tool(t, "", path, "--run-reproducer", "--mlir-print-ir-after=tag").want(t, 1, "", `test.tag = "7 false []"`)

	tool(t, sum, "--tag", "--complain", write, "--mlir-pass-pipeline-local-reproducer").want(t, 1, "", "a product")
	local, err := os.ReadFile(path)
	expect.OK(t, err)
	outcome{stdout: string(local), stderr: string(local)}.want(t, 0, "test.tag", `"builtin.module(func.func(complain))"`)
}

// TestCorpus is "make corpus-opt".
func TestCorpus(t *testing.T) {
	dir := os.Getenv("MLIRGO_CORPUS")
	if dir == "" {
		t.Skip("set MLIRGO_CORPUS to a folder of .mlir files")
	}
	var files []string
	expect.OK(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".mlir" {
			files = append(files, path)
		}
		return err
	}))
	if len(files) == 0 {
		t.Fatalf("%s has no .mlir file", dir)
	}
	for _, args := range [][]string{
		{"--canonicalize", "--cse"},
		{"--pass-pipeline=builtin.module(inline,func.func(loop-invariant-code-motion),sccp,symbol-dce)", "--mlir-print-debuginfo"},
		{"--convert-linalg-to-loops", "--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts"},
	} {
		succeeded, refused, crashed := 0, 0, 0
		for _, file := range files {
			all := append([]string{file}, args...)
			switch got, want := tool(t, "", all...), mlirOpt(t, "", all...); {
			case want.status < 0 && got.status == 2:
				crashed++
			case got != want:
				t.Errorf("%s: got %+v\nwant %+v", all, got, want)
			case want.status == 0:
				succeeded++
			default:
				refused++
			}
		}
		t.Logf("%s: of %d files, both print the same for %d, give the same error for %d, and crash on %d", args, len(files), succeeded, refused, crashed)
	}
}
