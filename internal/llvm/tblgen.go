package llvm

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	tblgenjson "github.com/mlirgo/mlirgo/tblgen-json"
)

// DumpCommand returns the command that prints the JSON dump of a .td file.
// Includes are searched for in includeDirs, the file's own folder and the
// install, in that order.
func (in *Install) DumpCommand(ctx context.Context, file string, includeDirs ...string) (*exec.Cmd, error) {
	tblgen, err := in.Tool("llvm-tblgen")
	if err != nil {
		return nil, err
	}
	args := []string{"--dump-json"}
	for _, dir := range slices.Concat(includeDirs, []string{filepath.Dir(file)}, in.includeDirs) {
		args = append(args, "-I", asArgument(dir))
	}
	return exec.CommandContext(ctx, tblgen, append(args, asArgument(file))...), nil
}

// asArgument keeps LLVM from taking a path for an option or a response file.
func asArgument(path string) string {
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		return "./" + path
	}
	return path
}

// Dump runs [Install.DumpCommand] and reads its output.
func (in *Install) Dump(ctx context.Context, file string, includeDirs ...string) (*tblgenjson.Dump, error) {
	cmd, err := in.DumpCommand(ctx, file, includeDirs...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	dump, readErr := tblgenjson.Read(file, stdout)
	stdout.Close() // ends a run whose output is over the size limit
	err = cmd.Wait()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && (stderr.Len() > 0 || readErr == nil):
		return nil, tblgenError(file, err, stderr.String())
	case err != nil:
		return nil, fmt.Errorf("%w (llvm-tblgen: %v)", readErr, err)
	}
	return dump, readErr
}

func tblgenError(file string, exit error, stderr string) error {
	if strings.Contains(stderr, "PLEASE submit a bug report") || strings.Contains(stderr, "Stack dump:") {
		return fmt.Errorf("%s: llvm-tblgen crashed (%v); look for an include or a class that refers to itself", file, exit)
	}
	for _, mark := range []string{"\ufeff", "\xff\xfe", "\xfe\xff"} {
		// llvm-tblgen quotes the line at fault, where the mark is invisible.
		if before, _, ok := strings.Cut(stderr, "nexpected character\n"+mark); ok {
			marked, _, _ := strings.Cut(before[strings.LastIndexByte(before, '\n')+1:], ": error:")
			return fmt.Errorf("%s: llvm-tblgen cannot read the byte order mark at %s; save that file as plain UTF-8", file, marked)
		}
	}
	// Whatever follows a missing include is only its consequence.
	for line := range strings.Lines(stderr) {
		if strings.Contains(strings.ToLower(line), "could not find include file") {
			return fmt.Errorf("%s: llvm-tblgen failed: %s; add the folder it is under with -I", file, strings.TrimSpace(line))
		}
	}
	return fmt.Errorf("%s: llvm-tblgen failed (%v):\n%s", file, exit, strings.TrimSpace(stderr))
}
