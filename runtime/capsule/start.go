package capsule

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	cpython "github.com/mlirgo/mlirgo/runtime/internal/native/python"
)

// locatePython prints the interpreter's path, and that of its shared library if it has one.
const locatePython = `
import os, sys, sysconfig
var = sysconfig.get_config_var
names = [f"libpython{var('LDVERSION')}{end}" for end in (".so.1.0", ".so", ".dylib")]
paths = [os.path.join(folder, name) for folder in (var("LIBDIR") or "", sys.base_prefix + "/lib") for name in names]
sys.stdout.buffer.write(os.fsencode(sys.executable + "\0" + next(filter(os.path.exists, paths), "")))
`

var starting sync.Mutex

// Start loads a Python interpreter into this process, with the packages that the
// program python has. python is a path, or a name to look up in $PATH. The
// interpreter runs until the process exits, and leaves signals to Go.
//
// Start does nothing if that interpreter is running already, as it is in an
// extension, and fails if another one is.
func Start(python string) error {
	executable, library, err := locate(python)
	if err != nil {
		return err
	}
	starting.Lock()
	defer starting.Unlock()
	if isRunning() {
		return checkRunning(executable)
	}
	if library == "" {
		return diag.Errorf("cannot start %s: it has no shared libpython; install that, or use a Python built with --enable-shared", python)
	}
	if err := cpython.Load(library); err != nil {
		return diag.Errorf("cannot start %s: %s", python, err)
	}
	first := request{func(f *frame) {
		f.method(bridge, "unbuffer")
		f.guardImports()
	}, make(chan error)}
	waiter <- struct{}{}
	go func() {
		// The first worker is Python's main thread.
		runtime.LockOSThread()
		py("Py_SetProgramName", py("Py_DecodeLocale", cpython.Constant(executable), 0))
		py("Py_InitializeEx", 0)
		runWorker(first)
	}()
	return <-first.done
}

func locate(python string) (executable, library string, err error) {
	cmd := exec.Command(python, "-c", locatePython)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", "", diag.New(err, strings.TrimSpace("cannot start "+python+": "+err.Error()+"\n"+stderr.String()))
	}
	executable, library, ok := strings.Cut(string(out), "\x00")
	if !ok {
		return "", "", diag.Errorf("cannot start %s: it is not Python", python)
	}
	return executable, library, nil
}

func checkRunning(executable string) error {
	return withPython(func(f *frame) {
		running := f.text(f.attr(f.importModule("sys"), "executable"))
		// python and python3 of one environment lie side by side.
		if filepath.Dir(running) != filepath.Dir(executable) {
			fail("RuntimeError", "cannot start %s: %s is running already, and a process can have only one", executable, running)
		}
	})
}
