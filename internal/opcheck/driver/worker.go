package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// MLIR's own parsers and verifiers crash on some invalid files. So files are
// rebuilt in a second process, which is replaced when it dies.

// An outcome is how one module's text fared.
type outcome struct {
	ParseError, Mismatch string
	Seen                 opNames
}

// serve is the second process. It answers each text with the result of parsing it, and then of rebuilding it.
func serve(all catalog) error {
	in, out, r := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout), newRebuilder(all)
	for {
		var text string
		if err := in.Decode(&text); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := answer(r, text, out); err != nil {
			return err
		}
	}
}

func answer(r *rebuilder, text string, out *gob.Encoder) error {
	ctx := mlir.NewContext()
	defer ctx.Close()
	ctx.AllowUnregisteredDialects(true)
	m, err := ctx.ParseModule(text)
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return out.Encode(outcome{ParseError: reason})
	}
	if err := out.Encode(outcome{}); err != nil {
		return err
	}
	var result outcome
	if err := r.check(m); err != nil {
		result.Mismatch = err.Error()
	}
	result.Seen = r.seen
	return out.Encode(result)
}

// A worker is the first process's end. Its zero value starts the second when it is needed.
type worker struct {
	cmd    *exec.Cmd
	stdin  io.Closer
	in     *gob.Encoder
	out    *gob.Decoder
	stderr bytes.Buffer
}

func (w *worker) start() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, "serve")
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	cmd.Stderr = &w.stderr
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	w.cmd, w.stdin, w.in, w.out = cmd, stdin, gob.NewEncoder(stdin), gob.NewDecoder(stdout)
	return nil
}

// stop ends the second process, and returns the start of what it wrote to stderr.
func (w *worker) stop() string {
	if w.cmd == nil {
		return ""
	}
	w.stdin.Close()
	w.cmd.Wait()
	complaint, _, _ := strings.Cut(w.stderr.String(), "\n\ngoroutine 2 ")
	*w = worker{}
	return complaint
}

func (w *worker) rebuild(text string) (result outcome, err error) {
	if w.cmd == nil {
		if err := w.start(); err != nil {
			return result, err
		}
	}
	if err := w.in.Encode(text); err != nil {
		return result, errors.Join(err, errors.New(w.stop()))
	}
	if w.out.Decode(&result) != nil {
		signal, _, _ := strings.Cut(w.stop(), "\n")
		return outcome{ParseError: "MLIR crashed on it: " + signal}, nil
	}
	if result.ParseError == "" && w.out.Decode(&result) != nil {
		return outcome{Mismatch: "rebuilding it crashed: " + w.stop()}, nil
	}
	return result, nil
}
