package gen

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

const formatPrelude = `include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
class O<string name, string format, dag takes = (ins), dag gives = (outs)> : Op<D, name> {
  let arguments = takes; let results = gives; let assemblyFormat = format;
}
class Attrs<string name, string format> : O<name, format, (ins I32Attr:$n, OptionalAttr<I32Attr>:$o, AnyAttr:$any, I32Prop:$p, DefaultValuedProp<Property<"int">, "0">:$q)>;
class Values<string name, string format> : O<name, format, (ins I32:$a, Variadic<I32>:$v), (outs I1:$r)>;
class Untyped<string name, string format> : O<name, format, (ins AnyType:$a), (outs Variadic<I1>:$r)>;
class Flow<string name, string format> : O<name, format> { let regions = (region AnyRegion:$g); let successors = (successor AnySuccessor:$s); }
class T<string name, string format> : TypeDef<D, name> {
  let mnemonic = name; let parameters = (ins "int":$a, DefaultValuedParameter<"int", "0">:$b); let assemblyFormat = format;
}
`

// faultyFormats has a class of the prelude and a format, with ' for a backquote, and then what is said of it.
var faultyFormats = [][3]string{
	{"Values", "operands", "attr-dict is missing"},
	{"Values", "operands attr-dict attr-dict", "attr-dict appears twice"},
	{"Values", "$a attr-dict", "operand $v is missing"},
	{"Values", "$a $v $a attr-dict", "$a appears twice"},
	{"Values", "$a operands attr-dict", "operands repeats"},
	{"Values", "operands $a attr-dict", "$a is among the operands"},
	{"Values", "operands $x attr-dict", "no member $x"},
	{"Values", "operands $r attr-dict", "result $r can only stand in type()"},
	{"Values", "operands results attr-dict", "results can only stand in type()"},
	{"Values", "operands attr-dict", "nothing tells the type of operand $v"},
	{"Values", "$a $v attr-dict type($a) type(operands)", "type(operands) repeats"},
	{"Values", "$a $v attr-dict type(results) type($r)", "type($r) is among"},
	{"Values", "$a $v attr-dict functional-type($a)", "takes the inputs and the results"},
	{"Values", "$a $v attr-dict type('x')", "expected a literal, a variable"},
	{"Values", "$a $v 'a b' attr-dict", "neither a keyword nor punctuation"},
	{"Values", "$a $v struct($a) attr-dict", `unknown directive "struct"`},
	{"Values", "$v ($a^)? attr-dict", "operand $a is in an optional group"},
	{"Values", "$a ($v)? attr-dict", "no anchor"},
	{"Values", "$a ('x'^ $v)? attr-dict", "one anchor"},
	{"Values", "$a (type($v) $v^)? attr-dict", "must start with a literal"},
	{"Values", "$a ($v^ attr-dict)?", "takes only literals"},
	{"Values", "$v oilist('a' $a) attr-dict", "cannot be in an oilist"},
	{"Values", "$a oilist('v' $v) 'v' attr-dict", "would take the `v`"},
	{"Values", "$a $v ref($a) attr-dict", "ref can only stand in a custom"},
	{"Values", "custom<F>(ref($a)) $a $v attr-dict", "ref($a) comes before"},
	{"Values", "custom<F>(operands) attr-dict", "custom takes only"},
	{"Values", "$a $v custom<F>(type(results)) attr-dict", "one variable at a time"},
	{"Values", "qualified($a) $v attr-dict", "qualified takes an attribute"},
	{"Untyped", "$a attr-dict type($r)", "nothing tells the type of operand $a"},
	{"Untyped", "$a attr-dict type($a)", "nothing tells the type of result $r"},
	{"Attrs", "type($n) attr-dict", "only operands and results have types"},
	{"Attrs", "($n^)? attr-dict", "attribute $n is an anchor"},
	{"Attrs", "('q' $q^)? attr-dict", "property $q has no optional parser"},
	{"Attrs", "oilist('p' $p) attr-dict", "cannot be in an oilist"},
	{"Attrs", "$any ($o^)? attr-dict ':'", "`:` after $any"},
	{"Attrs", "prop-dict prop-dict attr-dict", "prop-dict appears twice"},
	{"Flow", "$s attr-dict", "region $g is missing"},
	{"Flow", "$g attr-dict", "successor $s is missing"},
	{"Flow", "$s attr-dict $g", "use attr-dict-with-keyword"},
	{"Flow", "($g^ $s)? attr-dict", "successor $s cannot be in an optional group"},
	{"T", "$b", "$a is missing"},
	{"T", "params $a", "$a appears twice"},
	{"T", "$b ($a^)?", "must be optional"},
	{"T", "struct(params) ','", "a comma cannot follow"},
	{"T", "struct(custom<F>($a, $b))", "just one parameter"},
	{"T", "$a attr-dict", `unknown directive "attr-dict"`},
}

func TestFaultyFormatsAreRefusedAtTheirLines(t *testing.T) {
	def := func(i int) string {
		return fmt.Sprintf("def X%d : %s<\"x%[1]d\", \"%[3]s\">;\n", i, faultyFormats[i][0], strings.ReplaceAll(faultyFormats[i][1], "'", "`"))
	}
	dir := t.TempDir()
	write := func(name, defs string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(formatPrelude+defs), 0o666); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	var all string
	for i := range faultyFormats {
		all += def(i)
	}
	file := write("All.td", all)
	_, err := Generate(t.Context(), Config{Out: dir, Link: LinkGo}, file)
	if err == nil {
		t.Fatal("no format was refused")
	}

	// Told to go on, mlir-tblgen names the line of each format that it refuses.
	var theirs []byte
	for _, action := range []string{"--gen-op-defs", "--gen-typedef-defs"} {
		cmd := exec.Command(mlirtest.Tool(t, "mlir-tblgen"), action, "--asmformat-error-is-fatal=false",
			"-I", mlirtest.Install(t).IncludeDir(), "-o", filepath.Join(dir, "out.inc"), file)
		text, _ := cmd.CombinedOutput()
		theirs = append(theirs, text...)
	}
	for i, faulty := range faultyFormats {
		line := fmt.Sprintf("All.td:%d:", strings.Count(formatPrelude, "\n")+1+i)
		if !regexp.MustCompile(line + fmt.Sprintf(" X%d: faulty assemblyFormat: .*", i) + regexp.QuoteMeta(faulty[2])).MatchString(err.Error()) {
			t.Errorf("%s: want %q at %s, but got %q", faulty[1], faulty[2], line, regexp.MustCompile(line+".*").FindString(err.Error()))
		}
		if !strings.Contains(string(theirs), line) && mlirtest.Install(t).Version >= 22 {
			t.Errorf("mlir-tblgen accepts %s", faulty[1])
		}
	}
}
