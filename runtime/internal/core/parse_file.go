package core

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/bytecode"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// ParseFile is ParseModule for a file, with its path in the locations if MLIR can do that.
func (c *Context) ParseFile(path string) (native.Op, error) {
	c.Native()
	failed := "cannot parse " + path
	file, err := os.Open(path)
	if err != nil {
		return 0, diag.From(err)
	}
	defer file.Close()
	input := bufio.NewReader(file)
	if start, _ := input.Peek(len(bytecode.Magic)); IsBytecode(string(start)) {
		return c.ReadBytecode(failed, input)
	}
	info, err := file.Stat()
	if err != nil {
		return 0, diag.From(err)
	}
	var text strings.Builder
	text.Grow(int(info.Size()))
	if _, err := io.Copy(&text, input); err != nil {
		return 0, diag.From(err)
	}
	// MLIR reads the file again, which a pipe does not allow.
	if native.Version < parsesFiles || !info.Mode().IsRegular() || path == "-" || strings.HasPrefix(text.String(), byteOrderMark) {
		return c.ParseModule(failed, text.String())
	}
	return c.parse(failed, text.String(), func(string) (native.Op, native.Report) { return c.native.ParseFile(path) })
}

const (
	// parsesFiles is the first MLIR whose C API reads a file by itself.
	parsesFiles = 21
	// largeBytecode is the size from which it pays to keep weights from being copied.
	largeBytecode = 1 << 20
)

// ReadBytecode is ParseModule for the bytecode that r holds.
//
// From memory MLIR copies every resource. From a file it only points into it, and so
// would see later changes. So large bytecode goes through a file that nothing else can reach.
func (c *Context) ReadBytecode(failed string, r io.Reader) (native.Op, error) {
	c.Native()
	var start strings.Builder
	if _, err := io.CopyN(&start, r, largeBytecode); err != nil && err != io.EOF {
		return 0, diag.Wrapped(failed, err)
	}
	switch {
	case !IsBytecode(start.String()):
		return 0, diag.Errorf("%s: the input does not start as MLIR bytecode does; for text use ParseModule", failed)
	case start.Len() < largeBytecode:
		return c.ParseModule(failed, start.String())
	}
	descriptor := native.NewMemoryFile()
	if descriptor < 0 {
		return 0, diag.Errorf("%s: cannot make a file in memory; too many files may be open", failed)
	}
	private := os.NewFile(uintptr(descriptor), fmt.Sprint("/proc/self/fd/", descriptor))
	defer private.Close()
	size, err := io.Copy(private, io.MultiReader(strings.NewReader(start.String()), r))
	if err != nil {
		return 0, diag.Wrapped(failed, err)
	}
	mapped, err := syscall.Mmap(descriptor, 0, int(size), syscall.PROT_READ, syscall.MAP_SHARED)
	if err != nil {
		return 0, diag.Wrapped(failed, err)
	}
	defer syscall.Munmap(mapped)
	return c.parse(failed, unsafe.String(&mapped[0], size), func(source string) (native.Op, native.Report) {
		if op, report := c.native.ParseFile(private.Name()); op != 0 || report.Crashed {
			return op, report
		}
		// An older MLIR has no such call, and LLVM does not always align a file as its resources need.
		return c.native.ParseModule(source)
	})
}
