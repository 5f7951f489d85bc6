package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mlirgo/mlirgo/internal/llvm"
	"github.com/mlirgo/mlirgo/internal/mlirtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"mlir-go-gen": main})
}

// TestScripts runs each script in a folder that has ToyOps.td and its dump,
// toy.json.
func TestScripts(t *testing.T) {
	install := mlirtest.Install(t)
	toy := mlirtest.Path(t, "testdata/user/installed/toy/ToyOps.td")
	source, err := os.ReadFile(toy)
	if err != nil {
		t.Fatal(err)
	}
	dump := mlirtest.DumpJSON(t, toy)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv(llvm.DirVariable, install.Dir)
			return errors.Join(
				os.WriteFile(env.WorkDir+"/ToyOps.td", source, 0o666),
				os.WriteFile(env.WorkDir+"/toy.json", []byte(dump), 0o666))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"fails":   fails,
			"notepad": notepad,
			"replace": replace,
			"respell": respell,
		},
	})
}

// fails STATUS ARG... runs the command, which must exit with STATUS and no stack trace.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("mlir-go-gen", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
	if stderr := ts.ReadFile("stderr"); !strings.HasPrefix(stderr, "mlir-go-gen: ") || strings.Contains(stderr, "goroutine ") {
		ts.Fatalf("standard error is not a plain message")
	}
}

// replace FROM TO OLD NEW copies a file, replacing every OLD with NEW.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[2]) {
		ts.Fatalf("%s lacks %q", args[0], args[2])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(strings.ReplaceAll(text, args[2], args[3])), 0o666))
}

// notepad FROM TO copies a text, with a byte order mark and CRLF.
func notepad(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte("\ufeff"+strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")), 0o666))
}

// respell FROM TO copies a dump as PowerShell would save it once it was
// pretty-printed: with CRLF, in UTF-16 with a byte order mark.
func respell(ts *testscript.TestScript, _ bool, args []string) {
	var indented bytes.Buffer
	ts.Check(json.Indent(&indented, []byte(ts.ReadFile(args[0])), "", "  "))
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(indented.String(), "\n", "\r\n"))) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), data, 0o666))
}

func TestStatusLine(t *testing.T) {
	var terminal strings.Builder
	s := statusLine{terminal: &terminal, from: time.Now().Add(time.Hour)}
	s.show("too early")
	s.clear()
	s.from = time.Time{}
	s.show("longer")
	s.show("short")
	s.clear()
	if got, want := terminal.String(), "\rmlir-go-gen: longer\rmlir-go-gen: short \r"+strings.Repeat(" ", 18)+"\r"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
