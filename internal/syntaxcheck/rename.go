package main

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/mlirgo/mlirgo/internal/llvm"
	"github.com/mlirgo/mlirgo/internal/syntaxcheck/job"
)

// A format is an op's assemblyFormat.
type format struct {
	text string
	// overrides says that the op also has hasCustomAssemblyFormat, which mlir-tblgen then ignores.
	overrides bool
}

// renamedDump returns the dump of a .td file with a new name for each dialect but
// builtin. It adds the assembly format of each of one dialect's ops to formats.
func renamedDump(ctx context.Context, install *llvm.Install, file, dialect string, formats map[string]format) ([]byte, error) {
	cmd, err := install.DumpCommand(ctx, file)
	if err != nil {
		return nil, err
	}
	text, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	var records map[string]json.RawMessage
	var classes map[string][]string
	if err := json.Unmarshal(text, &records); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(records["!instanceof"], &classes); err != nil {
		return nil, err
	}
	names := map[string]string{}
	for _, record := range classes["Dialect"] {
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(records[record], &fields); err != nil {
			return nil, err
		}
		if names[record] = strings.Trim(string(fields["name"]), `"`); names[record] != "builtin" {
			fields["name"] = json.RawMessage(`"` + job.Prefix + names[record] + `"`)
		}
		if records[record], err = json.Marshal(fields); err != nil {
			return nil, err
		}
	}
	for _, record := range classes["Op"] {
		var op struct {
			OpDialect               struct{ Def string }
			OpName, AssemblyFormat  string
			HasCustomAssemblyFormat int
		}
		if err := json.Unmarshal(records[record], &op); err != nil {
			return nil, err
		}
		if names[op.OpDialect.Def] == dialect && op.AssemblyFormat != "" {
			formats[dialect+"."+op.OpName] = format{op.AssemblyFormat, op.HasCustomAssemblyFormat != 0}
		}
		// The C++ of getDefaultDialect names the dialect too.
		records[record] = bytes.ReplaceAll(records[record], []byte(`return \"`+dialect+`\";`), []byte(`return \"`+job.Prefix+dialect+`\";`))
	}
	return json.Marshal(records)
}
