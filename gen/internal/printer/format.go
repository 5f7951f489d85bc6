package printer

import (
	"bytes"
	"errors"
	"go/format"
	"runtime"
	"sync"
)

// Formatting takes longer than all else that the generator does, so a file is
// cut between declarations and its pieces are formatted side by side.

// cutMark cannot come from ODS, whose text never follows "//" without a space.
const cutMark = "//cut"

// cut marks a place between top-level declarations.
func (f *file) cut() { f.Comment(cutMark) }

// docMark holds the place of a doc comment, which is formatted already, and which
// gofmt would take apart and put together again. It leaves a directive alone.
const docMark = "//doc:here"

// docComment writes the comment for the top-level declaration that follows.
func (f *file) docComment(d *doc) {
	f.docs = append(f.docs, d.comment())
	f.Comment(docMark)
}

// withDocs replaces each docMark by its comment.
func (f *file) withDocs(source []byte) []byte {
	size := len(source)
	for _, comment := range f.docs {
		size += len(comment)
	}
	whole := make([]byte, 0, size)
	for _, comment := range f.docs {
		before, after, _ := bytes.Cut(source, []byte("\n"+docMark))
		whole, source = append(append(append(whole, before...), '\n'), comment...), after
	}
	return append(whole, source...)
}

// formatted returns the file as gofmt would leave it.
func (f *file) formatted() ([]byte, error) {
	var raw bytes.Buffer
	f.NoFormat = true
	if err := f.Render(&raw); err != nil {
		return nil, err
	}
	pieces := bytes.Split(raw.Bytes(), []byte("\n"+cutMark))
	errs := make([]error, len(pieces))
	// The last piece is the table of all ops, so it goes first.
	work := make(chan int, len(pieces))
	for i := len(pieces) - 1; i >= 0; i-- {
		work <- i
	}
	close(work)
	var wg sync.WaitGroup
	for range min(len(pieces), runtime.GOMAXPROCS(0)) {
		wg.Go(func() {
			for i := range work {
				pieces[i], errs[i] = formatPiece(pieces[i], i == 0)
			}
		})
	}
	wg.Wait()
	return f.withDocs(bytes.Join(pieces, nil)), errors.Join(errs...)
}

func formatPiece(piece []byte, hasPackageClause bool) ([]byte, error) {
	if hasPackageClause {
		return format.Source(piece)
	}
	const clause = "package p\n"
	formatted, err := format.Source(append([]byte(clause), piece...))
	return bytes.TrimPrefix(formatted, []byte(clause)), err
}
