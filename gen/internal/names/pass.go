package names

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// A Pass is a pass with its Go names. They come from its name in a pipeline,
// which is the one that users know, and which changes less than its C++ class.
type Pass struct {
	*ods.Pass
	Func   string
	Opts   string
	Fields []*PassOption
}

// A PassOption is a field of a pass's options.
type PassOption struct {
	*ods.PassOption
	Field  string
	Enum   string   // the type of its cases, if it has any
	Consts []string // for each of Cases
}

// passWords are the words of pass names that are not written with just a first capital.
var passWords = [...]string{
	"ABI", "ACC", "AMDGPU", "AMX", "APFloat", "API", "CF", "CSE", "DCE", "DebugInfo", "EmitC", "FMA", "GL", "GPU", "ID", "IR",
	"LLVM", "Mem2Reg", "MemRef", "MemRefs", "MLProgram", "MPI", "NVGPU", "NVVM", "OMP", "OpenACC", "OpenMP", "PDL", "ROCDL",
	"SCCP", "SCF", "SME", "SPIRV", "SPV", "SROA", "SVE", "UB", "VCE", "WebGPU", "XeGPU", "XeVM",
}

func passCamel(name string) string {
	var b strings.Builder
	for word := range strings.SplitSeq(identChars(name), "_") {
		if i := slices.IndexFunc(passWords[:], func(w string) bool { return strings.EqualFold(w, word) }); i >= 0 {
			word = passWords[i]
		}
		if text := b.String(); text != "" && word != "" && isDigit(text[len(text)-1]) && isDigit(word[0]) {
			b.WriteByte('_') // as in the version 1.0
		}
		b.WriteString(upperFirst(word))
	}
	return b.String()
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// ResolvePasses names passes, and reports those whose names clash.
func ResolvePasses(passes []*ods.Pass) ([]*Pass, error) {
	var named []*Pass
	var errs []error
	owners := map[string]string{}
	for _, source := range passes {
		claim := func(name, owner string) string {
			if earlier, taken := owners[name]; taken {
				errs = append(errs, fmt.Errorf("%s: %s and %s would both be %s in Go", source.Source, earlier, owner, name))
			}
			owners[name] = owner
			return name
		}
		owner := fmt.Sprintf("pass %q", source.Name)
		p := &Pass{Pass: source, Func: claim(exported(passCamel(source.Name)), owner)}
		if len(source.Options) > 0 {
			p.Opts = claim(p.Func+"Opts", "the options of "+owner)
		}
		for _, option := range source.Options {
			owner := fmt.Sprintf("option %q of %s", option.Name, owner)
			o := &PassOption{PassOption: option, Field: exported(passCamel(option.Name))}
			claim(p.Opts+"."+o.Field, owner)
			if len(option.Cases) > 0 {
				o.Enum = claim(p.Func+o.Field, owner)
			}
			for _, value := range option.Cases {
				o.Consts = append(o.Consts, claim(o.Enum+passCamel(value), fmt.Sprintf("value %q of %s", value, owner)))
			}
			p.Fields = append(p.Fields, o)
		}
		named = append(named, p)
	}
	return named, errors.Join(errs...)
}
