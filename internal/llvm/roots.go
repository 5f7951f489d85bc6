package llvm

import (
	"bufio"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Roots returns, for each of the install's dialects, the sorted paths of the
// .td files whose dumps together hold its ops, types and attributes.
//
// No list of them is installed, but what mlir-tblgen made from them is: each
// header of ops names its root, and each header of types or attributes lies
// beside its root and is named after it.
func (in *Install) Roots() (map[string][]string, error) {
	tree := os.DirFS(in.IncludeDir())
	headers, err := generatedHeaders(os.DirFS(in.generatedDir()), tree)
	if err != nil || len(headers) == 0 {
		return nil, fmt.Errorf("%s has no MLIR dialects under include/mlir; %s", in.Dir, installHint)
	}
	roots := map[string][]string{}
	includes := includeGraph{tree, map[string][]string{}}
	for _, h := range headers {
		if h.ops && !slices.Contains(roots[h.dialect], h.root) {
			roots[h.dialect] = append(roots[h.dialect], h.root)
		}
	}
	for _, h := range headers {
		if !h.ops && h.root != "" && !includes.reaches(roots[h.dialect], h.root) {
			roots[h.dialect] = append(roots[h.dialect], h.root)
		}
	}
	for _, files := range roots {
		slices.Sort(files)
		for i, file := range files {
			files[i] = filepath.Join(in.IncludeDir(), filepath.FromSlash(file))
		}
	}
	return roots, nil
}

// A header is a .h.inc file that declares ops, or types or attributes.
type header struct {
	dialect string // "" if it declares none
	ops     bool
	root    string
}

func generatedHeaders(tree, sources fs.FS) ([]header, error) {
	var headers []header
	err := fs.WalkDir(tree, "mlir", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".h.inc") {
			return err
		}
		h, err := readHeader(tree, sources, name)
		if h.dialect != "" {
			headers = append(headers, h)
		}
		return err
	})
	return headers, err
}

var (
	bannerKind = regexp.MustCompile(`\|\* (Op|TypeDef|AttrDef) Declarations `)
	bannerFrom = regexp.MustCompile(`\|\* From: (\S+\.td)`)
	opName     = regexp.MustCompile(`return ::llvm::StringLiteral\("([^".]+)\.`)
	defDialect = regexp.MustCompile(`StringLiteral dialectName = "([^"]+)"`)
)

func readHeader(tree, sources fs.FS, name string) (header, error) {
	f, err := tree.Open(name)
	if err != nil {
		return header{}, err
	}
	defer f.Close()
	r := bufio.NewReader(f)
	banner, _ := r.Peek(1024)
	kind := bannerKind.FindSubmatch(banner)
	if kind == nil {
		return header{}, nil
	}
	h, dialectOf := header{ops: string(kind[1]) == "Op"}, defDialect
	if from := bannerFrom.FindSubmatch(banner); h.ops && from != nil {
		h.root, dialectOf = path.Join(path.Dir(name), string(from[1])), opName
	} else {
		h.root = namesake(sources, name)
	}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, 1<<24)
	for lines.Scan() {
		if !bytes.Contains(lines.Bytes(), []byte("StringLiteral")) {
			continue
		}
		if m := dialectOf.FindSubmatch(lines.Bytes()); m != nil {
			h.dialect = string(m[1])
			break
		}
	}
	return h, lines.Err()
}

// namesake returns the .td file beside a header whose name is the longest
// prefix of the header's, as DLTI.td is for DLTIAttrs.h.inc, or "".
func namesake(tree fs.FS, header string) string {
	for stem := strings.TrimSuffix(header, ".h.inc"); !strings.HasSuffix(stem, "/"); stem = stem[:len(stem)-1] {
		if _, err := fs.Stat(tree, stem+".td"); err == nil {
			return stem + ".td"
		}
	}
	return ""
}

// An includeGraph reads the include lines of .td files as they are needed.
type includeGraph struct {
	tree   fs.FS
	direct map[string][]string
}

// reaches reports whether target is one of files or is included by one,
// directly or not.
func (g includeGraph) reaches(files []string, target string) bool {
	reached := slices.Clone(files)
	for i := 0; i < len(reached); i++ {
		if reached[i] == target {
			return true
		}
		for _, next := range g.includedBy(reached[i]) {
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return false
}

func (g includeGraph) includedBy(file string) []string {
	included, ok := g.direct[file]
	if ok {
		return included
	}
	text, _ := fs.ReadFile(g.tree, file) // llvm-tblgen reports what is missing
	for line := range bytes.Lines(text) {
		rest, ok := bytes.CutPrefix(line, []byte(`include "`))
		if !ok {
			continue
		}
		name, _, _ := strings.Cut(string(rest), `"`)
		if !strings.Contains(name, "/") {
			name = path.Join(path.Dir(file), name)
		}
		included = append(included, name)
	}
	g.direct[file] = included
	return included
}
