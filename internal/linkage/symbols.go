package linkage

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// symbols is a set of the names that some libraries define.
type symbols map[string]bool

// symbolsOf returns the symbols of MLIR's C API, and its C++ functions that fill a registry.
func symbolsOf(libraries ...string) (symbols, error) {
	found := symbols{}
	for _, path := range libraries {
		err := eachSymbol(path, func(name string) {
			if !strings.HasPrefix(name, "_Z") || strings.HasSuffix(name, takesRegistry) {
				found[strings.Clone(name)] = true
			}
		})
		if err != nil {
			return nil, fmt.Errorf("%s: cannot read it as a library: %w", path, err)
		}
	}
	return found, nil
}

func eachSymbol(path string, visit func(string)) error {
	f, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer f.Close()
	magic := make([]byte, 8)
	switch n, _ := io.ReadFull(f, magic); {
	case n == 0:
		return nil // a linker takes an empty file
	case string(magic) == "!<arch>\n" || string(magic) == "!<thin>\n":
		return eachInArchive(f, visit)
	case !bytes.HasPrefix(magic, []byte(elf.ELFMAG)):
		return errors.New("it is neither an archive nor a shared library")
	}
	file, err := elf.NewFile(f)
	if err != nil {
		return err
	}
	all, err := file.DynamicSymbols()
	for _, symbol := range all {
		if symbol.Section != elf.SHN_UNDEF {
			visit(symbol.Name)
		}
	}
	return err
}

// eachInArchive reads the index, which is an archive's first member: a count, that many offsets, and the names.
func eachInArchive(r io.Reader, visit func(string)) error {
	header := make([]byte, 60)
	if _, err := io.ReadFull(r, header); err == io.EOF {
		return nil // it has no members
	} else if err != nil {
		return err
	}
	width := map[string]int{"/": 4, "/SYM64/": 8}[strings.TrimSpace(string(header[:16]))]
	size, err := strconv.ParseInt(strings.TrimSpace(string(header[48:58])), 10, 64)
	if width == 0 || err != nil {
		return errors.New("it has no index; run ranlib on it")
	}
	index, err := io.ReadAll(io.LimitReader(r, size))
	if err != nil || len(index) < width {
		return io.ErrUnexpectedEOF
	}
	count := binary.BigEndian.Uint64(append(make([]byte, 8-width), index[:width]...))
	if count >= uint64(len(index)/width) {
		return io.ErrUnexpectedEOF
	}
	for name := range strings.SplitSeq(string(index[(int(count)+1)*width:]), "\x00") {
		visit(name)
	}
	return nil
}
