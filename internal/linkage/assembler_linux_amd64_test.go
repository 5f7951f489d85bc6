package linkage_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/mlirgo/mlirgo/internal/linkage"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

// newAssembly returns an address by way of a push, marked as in conda-forge's MLIR 22. Its string is GCC's name for a trait.
const newAssembly = `
	.data
	.globl name
name:	.asciz "IsTerminator>()::Empty>"
	.text
	.globl pushed
pushed:	push 0(%rip)
	.reloc .-4, R_X86_64_GOTPCRELX, name-4
	pop %rax
	ret
	.section .note.GNU-stack, "", @progbits
`

func TestArchivesFromANewerAssembler(t *testing.T) {
	tree := emptyBuildTree(t, "libMLIR.so", "libLLVM.so")
	t.Chdir(filepath.Join(tree, "lib"))
	check(t, os.WriteFile("pushed.s", []byte(newAssembly), 0o666))
	check(t, os.WriteFile("main.c", []byte("extern char name[], *pushed(void); int main(void) { return pushed() != name; }"), 0o666))
	mlirtest.Output(t, exec.Command("cc", "-c", "pushed.s"))
	mlirtest.Output(t, exec.Command("ar", "rcs", "libMLIRCAPIIR.a", "pushed.o"))

	l, err := flagsFor(t, tree, linkage.Options{})
	check(t, err)
	mlirtest.Output(t, exec.Command("cc", append([]string{"main.c", "-o", "main"}, l.LDFlags...)...))
	if err := exec.Command("./main").Run(); err != nil {
		t.Errorf("the program that was linked with %v: %v", l.LDFlags, err)
	}
}
