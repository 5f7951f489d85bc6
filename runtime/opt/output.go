package opt

import (
	"cmp"
	"os"
)

// An output is where the IR goes. It keeps its first error.
type output struct {
	file *os.File
	err  error
}

func create(path string) (*output, error) {
	if path == "-" {
		return &output{file: os.Stdout}, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, fileError("cannot open output file", path, err)
	}
	return &output{file: file}, nil
}

func (o *output) write(text string) {
	if o.err == nil && text != "" {
		_, o.err = o.file.WriteString(text)
	}
}

// close removes a file that is not complete, so that a build does not take it for a result.
func (o *output) close(complete bool) error {
	if o.file != os.Stdout {
		o.err = cmp.Or(o.err, o.file.Close())
		if info, err := os.Lstat(o.file.Name()); (!complete || o.err != nil) && err == nil && info.Mode().IsRegular() {
			o.err = cmp.Or(o.err, os.Remove(o.file.Name()))
		}
	}
	if o.err != nil {
		return fileError("cannot write output file", o.file.Name(), o.err)
	}
	return nil
}
