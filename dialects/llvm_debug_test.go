package dialects_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mlirgo/mlirgo/dialects/llvm"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

type attributes = []mlir.Attribute

func TestDebugInfoKeepsIdentities(t *testing.T) {
	m := newModule(t)
	ctx := m.Context()
	file := llvm.NewDIFileAttr(ctx, "list.c", "/src")
	unit := llvm.NewDICompileUnitAttr(ctx, nil, llvm.DWLanguageC11, file, false, llvm.DIEmissionKindFull)

	// struct node { struct node *next; }
	id := mlir.NewDistinctAttr(ctx)
	self := llvm.NewDICompositeTypeAttr(ctx, llvm.DICompositeTypeAttrOpts{RecId: id, IsRecSelf: new(true)})
	pointer := llvm.NewDIDerivedTypeAttr(ctx, llvm.DIDerivedTypeAttrOpts{Tag: new(llvm.DWTagPointerType), BaseType: self})
	next := llvm.NewDIDerivedTypeAttr(ctx, llvm.DIDerivedTypeAttrOpts{Tag: new(llvm.DWTagMember), Name: new("next"), BaseType: pointer})
	node := llvm.NewDICompositeTypeAttr(ctx, llvm.DICompositeTypeAttrOpts{
		RecId: id, Tag: new(llvm.DWTagStructureType), Name: new("distinct[0]<>"), Scope: unit, Elements: attributes{next, next},
	})

	var subprograms []llvm.DISubprogramAttr
	signature := llvm.NewLLVMFunctionType(ctx, types{llvm.NewLLVMPointerType(ctx, 0)}, nil)
	for _, name := range []string{"f", "g"} {
		subprogram := llvm.NewDISubprogramAttr(ctx, llvm.DISubprogramAttrOpts{
			Id: mlir.NewDistinctAttr(ctx), CompileUnit: unit, Scope: file, Name: &name, File: file,
			SubprogramFlags: new(llvm.DISubprogramFlagsDefinition),
			Type:            llvm.NewDISubroutineTypeAttr(ctx, llvm.DISubroutineTypeAttrOpts{Types: attributes{llvm.NewDINullTypeAttr(ctx), node}}),
		})
		subprograms = append(subprograms, subprogram)
		at := mlir.NewFusedLocation(ctx, []mlir.Location{mlir.NewFileLocation(ctx, "list.c", 3, 1)}, subprogram)
		llvm.Func(mlir.NewBuilder(m.Body()).At(at), name, signature, func(b *mlir.Builder, args values) {
			block := llvm.NewDILexicalBlockAttr(ctx, subprogram, llvm.DILexicalBlockAttrOpts{File: file})
			variable := llvm.NewDILocalVariableAttr(ctx, block, llvm.DILocalVariableAttrOpts{Name: new("n"), Type: node})
			steps := []llvm.DIExpressionElemAttr{llvm.NewDIExpressionElemAttr(ctx, "DW_OP_plus_uconst", 8), llvm.NewDIExpressionElemAttr(ctx, "DW_OP_deref")}
			op := llvm.DbgDeclare(b, args[0], variable, llvm.DbgDeclareOpts{LocationExpr: llvm.NewDIExpressionAttr(ctx, steps)})
			if op.VarInfo().Scope() != mlir.Attribute(block) || block.Scope() != mlir.Attribute(subprogram) {
				t.Errorf("the scopes of %s are not those that were given", variable)
			}
		})
	}
	gotUnit, _ := subprograms[1].CompileUnit()
	gotID, _ := node.RecId()
	if gotUnit != unit || gotID != id || !slices.Equal(node.Elements(), attributes{next, next}) || id == mlir.NewDistinctAttr(ctx) {
		t.Errorf("the getters of %s lose an identity", subprograms[1])
	}

	ir := translateToLLVM(t, m)
	for pattern, want := range map[string]int{
		`distinct !DICompileUnit\(language: DW_LANG_C11`: 1,
		`distinct !DISubprogram\(`:                       2,
		`!DICompositeType\(`:                             1,
		`#dbg_declare\(ptr %0, !\d+, !DIExpression\(DW_OP_plus_uconst, 8, DW_OP_deref\)`: 2,
	} {
		if got := len(regexp.MustCompile(pattern).FindAllString(ir, -1)); got != want {
			t.Errorf("%s occurs %d times, want %d, in\n%s", pattern, got, want, ir)
		}
	}
	number := regexp.MustCompile(`(!\d+) = distinct !DICompositeType`).FindStringSubmatch(ir)
	if number == nil || !strings.Contains(ir, "DW_TAG_pointer_type, baseType: "+number[1]+")") {
		t.Errorf("the struct does not point to itself in\n%s", ir)
	}
}

func TestAliasScopesShareADomain(t *testing.T) {
	ctx := newModule(t).Context()
	domain := llvm.NewAliasScopeDomainAttr(ctx, mlir.NewDistinctAttr(ctx))
	a, b := llvm.NewAliasScopeAttr(ctx, mlir.NewDistinctAttr(ctx), domain), llvm.NewAliasScopeAttr(ctx, mlir.NewDistinctAttr(ctx), domain)
	if a == b || a.Domain() != domain || b.Domain() != domain || llvm.NewAliasScopeAttr(ctx, a.Id(), domain) != a {
		t.Errorf("got %s and %s", a, b)
	}
}

func TestALocationInAnAttributeKeepsItsSubprogram(t *testing.T) {
	ctx := newModule(t).Context()
	subprogram := llvm.NewDISubprogramAttr(ctx, llvm.DISubprogramAttrOpts{Id: mlir.NewDistinctAttr(ctx), Scope: sharedTypes(ctx, 60)})
	start := mlir.NewLocationAttr(mlir.NewFusedLocation(ctx, []mlir.Location{mlir.NewFileLocation(ctx, "a.c", 1, 1)}, subprogram))
	if got, _ := llvm.NewLoopAnnotationAttr(ctx, llvm.LoopAnnotationAttrOpts{StartLoc: start}).StartLoc(); got != start {
		t.Error("the getter gives another location")
	}
}

func TestVariablesAndLabelsWithoutNames(t *testing.T) {
	ctx := newModule(t).Context()
	const scope = "scope = #llvm.di_subprogram<name = \"f\">"
	subprogram, file := llvm.NewDISubprogramAttr(ctx, llvm.DISubprogramAttrOpts{Name: new("f")}), llvm.NewDIFileAttr(ctx, "a.c", "/")
	got := getters{"Scope": subprogram.String()}
	wantMade(t, llvm.NewDILabelAttr(ctx, subprogram), "#llvm.di_label<"+scope+">", got)
	wantMade(t, llvm.NewDILabelAttr(ctx, subprogram, llvm.DILabelAttrOpts{File: file, Line: new(uint32(1))}),
		"#llvm.di_label<"+scope+", file = "+file.String()+", line = 1>", got)
	wantMade(t, llvm.NewDILocalVariableAttr(ctx, subprogram), "#llvm.di_local_variable<"+scope+">", got)
	record := sharedTypes(ctx, 1)
	wantMade(t, llvm.NewDILocalVariableAttr(ctx, subprogram, llvm.DILocalVariableAttrOpts{
		File: file, Line: new(uint32(1)), Arg: new(uint32(2)), AlignInBits: new(uint32(8)), Type: record, Flags: new(llvm.DIFlagsArtificial),
	}), fmt.Sprintf("#llvm.di_local_variable<%s, file = %s, line = 1, arg = 2, alignInBits = 8, type = %s, flags = Artificial>", scope, file, record), got)
}

// sharedTypes returns a struct with two members of a struct with two members of...
// Its text doubles in length at each level.
func sharedTypes(ctx *mlir.Context, levels int) (outer llvm.DICompositeTypeAttr) {
	var inner mlir.Attribute = llvm.NewDIBasicTypeAttr(ctx, "int", llvm.DIBasicTypeAttrOpts{Tag: new(llvm.DWTagBaseType)})
	for range levels {
		member := func(name string) mlir.Attribute {
			return llvm.NewDIDerivedTypeAttr(ctx, llvm.DIDerivedTypeAttrOpts{Tag: new(llvm.DWTagMember), Name: &name, BaseType: inner})
		}
		outer = llvm.NewDICompositeTypeAttr(ctx, llvm.DICompositeTypeAttrOpts{Tag: new(llvm.DWTagStructureType), Elements: attributes{member("a"), member("b")}})
		inner = outer
	}
	return outer
}

func TestSharedDebugTypesAreNeverSpelledOut(t *testing.T) {
	m := newModule(t)
	ctx := m.Context()
	var at mlir.Attribute = sharedTypes(ctx, 60)
	file := llvm.NewDIFileAttr(ctx, "a.c", "/")
	subprogram := llvm.NewDISubprogramAttr(ctx, llvm.DISubprogramAttrOpts{
		Id: mlir.NewDistinctAttr(ctx), CompileUnit: llvm.NewDICompileUnitAttr(ctx, nil, llvm.DWLanguageC, file, false, llvm.DIEmissionKindFull),
		SubprogramFlags: new(llvm.DISubprogramFlagsDefinition), Type: llvm.NewDISubroutineTypeAttr(ctx, llvm.DISubroutineTypeAttrOpts{Types: attributes{at}}),
	})
	location := mlir.NewFusedLocation(ctx, []mlir.Location{mlir.NewFileLocation(ctx, "a.c", 1, 1)}, subprogram)
	llvm.Func(mlir.NewBuilder(m.Body()).At(location), "f", llvm.NewLLVMFunctionType(ctx, types{ctx.I32()}, nil), func(b *mlir.Builder, args values) {
		llvm.DbgValue(b, args[0], llvm.NewDILocalVariableAttr(ctx, subprogram, llvm.DILocalVariableAttrOpts{Type: at})).VarInfo()
	})
	if got := strings.Count(translateToLLVM(t, m), "!DICompositeType("); got != 60 {
		t.Errorf("LLVM has %d structs", got)
	}
	for range 60 {
		at, _ = at.(llvm.DICompositeTypeAttr).Elements()[1].(llvm.DIDerivedTypeAttr).BaseType()
	}
	if name := at.(llvm.DIBasicTypeAttr).Name(); name != "int" {
		t.Errorf("the innermost type is %s", name)
	}
}

func TestSharedDebugTypesThatWereParsedAreNeverSpelledOut(t *testing.T) {
	text := `#t0 = #llvm.di_basic_type<name = "int">`
	for i := range 60 {
		text += fmt.Sprintf("\n#t%d = #llvm.di_subroutine_type<types = #t%d, #t%[2]d>", i+1, i)
	}
	m, err := newModule(t).Context().ParseModule(text + "\nmodule attributes {t.type = #t60} {}")
	if err != nil {
		t.Fatal(err)
	}
	at, _ := m.Operation().Attribute("t.type")
	for range 60 {
		at = at.(llvm.DISubroutineTypeAttr).Types()[1]
	}
	if name := at.(llvm.DIBasicTypeAttr).Name(); name != "int" {
		t.Errorf("the innermost type is %s", name)
	}
}

func BenchmarkDebugInfo(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count, " members"), func(b *testing.B) {
			for b.Loop() {
				ctx := mlir.NewContext()
				inner, members := sharedTypes(ctx, 8), make(attributes, count)
				for i := range members {
					members[i] = llvm.NewDIDerivedTypeAttr(ctx, llvm.DIDerivedTypeAttrOpts{Name: new(fmt.Sprint("m", i)), BaseType: inner})
				}
				llvm.NewDICompositeTypeAttr(ctx, llvm.DICompositeTypeAttrOpts{Elements: members}).Elements()
				ctx.Close()
			}
		})
	}
}

func TestDIFlagsAreSpelledAsByMLIR(t *testing.T) {
	ctx := newModule(t).Context()
	for bit := range 30 {
		for _, flags := range []llvm.DIFlags{1 << bit, 1<<bit | llvm.DIFlagsPrivate, 1<<bit | llvm.DIFlagsPublic} {
			if bit == 17 || bit == 21 { // they have no case
				continue
			}
			made := llvm.NewDICompositeTypeAttr(ctx, llvm.DICompositeTypeAttrOpts{Flags: &flags})
			if printed := strings.ReplaceAll(made.String(), `"`, ""); made.Flags() != flags || printed != "#llvm.di_composite_type<flags = "+flags.String()+">" {
				t.Errorf("%s reads as %s, and prints as %s", flags, made.Flags(), made)
			}
		}
	}
}

// LLVM's own list says which names DWARF 5 has.
func TestDWARFConstantsAreLLVMs(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	var want, got []string
	list := read(filepath.Join(mlirtest.Install(t).IncludeDir(), "llvm/BinaryFormat/Dwarf.def"))
	for _, match := range regexp.MustCompile(`HANDLE_(DW_(?:TAG|ATE|LANG))\((0x\w+), (\w+),\s*(?:\S+,\s*)?[2-5],\s*DWARF\b`).FindAllStringSubmatch(list, -1) {
		if match[3] != "null" {
			want = append(want, match[1]+"_"+match[3])
		}
	}
	kinds := map[string]string{"TAG": "Tag", "ATE": "Encoding", "LANG": "Language"}
	for _, match := range regexp.MustCompile(`(DW\w+) += "(DW_([A-Z]+)_(\w+))"`).FindAllStringSubmatch(read("llvm/helpers_dwarf.go"), -1) {
		if got = append(got, match[2]); !strings.EqualFold(match[1], "DW"+kinds[match[3]]+strings.ReplaceAll(match[4], "_", "")) {
			t.Errorf("%s is %s", match[1], match[2])
		}
	}
	slices.Sort(want)
	if slices.Sort(got); len(got) == 0 || !slices.Equal(got, want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}
