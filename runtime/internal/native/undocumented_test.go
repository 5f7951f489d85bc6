package native_test

import (
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/passes"
)

func newContext(t *testing.T) *native.Context {
	native.InstallGuard()
	c := &native.Context{Raw: native.ContextCreateWithRegistry(native.UpstreamRegistry(), false)}
	t.Cleanup(c.ContextDestroy)
	return c
}

func parse(t *testing.T, c *native.Context, text string) native.Op {
	t.Helper()
	op, report := c.ParseOperation(text, "test")
	if op == 0 {
		t.Fatalf("%+v", report.Err(text))
	}
	t.Cleanup(func() { c.Destroy(op) })
	return op
}

// complaint returns the first thing that MLIR says of an op, which may use %i.
func complaint(t *testing.T, c *native.Context, op string) string {
	t.Helper()
	_, report := c.ParseModule("func.func @f(%i: i32, %f: f32) {\n" + op + "\nreturn }")
	if len(report.Diagnostics) == 0 {
		t.Fatalf("MLIR accepts %s", op)
	}
	return report.Diagnostics[0].Message
}

func TestLayoutOfBlocks(t *testing.T) {
	c := newContext(t)
	function := parse(t, c, "func.func @f(%c: i1) { cf.cond_br %c, ^end, ^end\n^end: return }")
	entry := c.RegionGetFirstBlock(native.Region(c.ListElement(native.Regions, uintptr(function), 0)))
	branch := native.Use{Op: c.BlockGetTerminator(entry)}
	if got := c.BranchesTo(c.BlockGetNextInRegion(entry)); len(got) != 2 || got[0] != branch || got[1] != branch || c.BranchesTo(entry) != nil {
		t.Errorf("got the branches %v, want %v twice", got, branch)
	}
}

func TestLayoutOfUnregisteredOps(t *testing.T) {
	c := newContext(t)
	c.ContextSetAllowUnregisteredDialects(true)
	op := parse(t, c, `%r:9 = "a.b"() <{old}> : () -> (i1, i1, i1, i1, i1, i1, i1, i1, i1)`)
	old, _ := c.ParseAttribute("{old}")
	replacement, _ := c.ParseAttribute("{new}")
	if c.ReplaceUnregisteredProperties(op, replacement, old) || !c.ReplaceUnregisteredProperties(op, old, replacement) ||
		c.OperationGetAttributeByName(op, "new") == 0 || c.OperationGetAttributeByName(op, "old") != 0 {
		t.Error("the properties were not replaced")
	}
}

func TestWordsOfTheVerifier(t *testing.T) {
	c := newContext(t)
	for _, op := range []string{
		`"arith.addi"(%i, %i) : (i32, i32) -> ()`, `%r = "cf.assert"(%i) : (i32) -> i1`, `%r = "arith.addui_extended"(%i, %i) : (i32, i32) -> i32`,
	} {
		message := complaint(t, c, op)
		if _, aboutInputs := native.ComplaintAboutInputs(message); !native.IsAboutResultCount(message) || aboutInputs {
			t.Errorf("not taken for a count of results: %s", message)
		}
	}
	for _, op := range []string{
		`%r = "arith.addi"(%i) : (i32) -> i32`, `%r = "arith.cmpi"(%i, %i) : (i32, i32) -> i1`, `%r = "arith.extsi"() : () -> i64`,
		`%r = "memref.alloc"(%i) : (i32) -> memref<i8>`, `%r = "arith.constant"(%i) <{value = 1}> : (i32) -> i64`,
	} {
		message := complaint(t, c, op)
		if _, ok := native.ComplaintAboutInputs(message); !ok || native.IsAboutResultCount(message) {
			t.Errorf("not taken for a fault of the inputs: %s", message)
		}
	}
	about, _ := native.ComplaintAboutInputs(complaint(t, c, `%r = "arith.addi"(%i, %f) : (i32, f32) -> i32`))
	if index, rest, ok := native.OperandIn(about); index != 1 || !strings.HasPrefix(rest, "must be") || !ok {
		t.Errorf("operand 1 is not found in: %s", about)
	}
	if message := complaint(t, c, `%r = "arith.cmpi"(%i, %i) : (i32, i32) -> i1`); !native.IsAboutMissingAttr(message, "predicate") {
		t.Errorf("the attribute is not found in: %s", message)
	}
	if _, report := c.VerifyWithOperand(parse(t, c, "arith.constant 1")); !native.TakesNoOperands(report.Diagnostics[0].Message) {
		t.Errorf("not taken for an op without operands: %v", report.Diagnostics)
	}
}

func TestWordsOfTheParser(t *testing.T) {
	c := newContext(t)
	if message := complaint(t, c, `"toy.op"() : () -> ()`); !strings.HasSuffix(message, "call Context.AllowUnregisteredDialects") {
		t.Errorf("the advice is not ours: %s", message)
	}
	if message := complaint(t, c, `"toy.op"() : () -> ()`); !strings.Contains(message, "toy") && !native.IsAboutNamelessDialect(message) {
		t.Errorf("the dialect is neither named nor missed: %s", message)
	}
	if op, _ := native.UnknownCustomOp(complaint(t, c, "toy.op")); op != "toy.op" {
		t.Errorf("the op is taken for %q", op)
	}
}

func TestWordsOfThePipelineParser(t *testing.T) {
	c := newContext(t)
	native.RegisterPasses()
	for pipeline, want := range map[string]native.PipelineFault{
		"no-such-pass":         {UnknownPass: true},
		"affine-loop-tile":     {NeededAnchor: "func.func"},
		"canonicalize{fast=1}": {UnknownOption: "fast"},
	} {
		manager := passes.PassManagerCreateOnOperation(c, "builtin.module")
		_, message := passes.OpPassManagerAddPipeline(c, passes.PassManagerGetAsOpPassManager(c, manager), pipeline)
		if passes.PassManagerDestroy(manager); native.ReadPipelineFault(message) != want {
			t.Errorf("%s: got %+v from %q", pipeline, native.ReadPipelineFault(message), message)
		}
	}
}

func TestThreadsAreSeen(t *testing.T) {
	c := newContext(t)
	for _, on := range []bool{true, false} {
		if c.ContextEnableMultithreading(on); c.UsesThreads() != on {
			t.Errorf("want %v", on)
		}
	}
}
