package linkage

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file tells runtime/internal/native/registry.c, through macros, which functions register dialects and passes.

const (
	allDialects   = "mlirRegisterAllDialects"
	allPasses     = "mlirRegisterAllPasses"
	corePasses    = "mlirRegisterTransformsPasses"
	takesRegistry = "ERNS_15DialectRegistryE" // ends the C++ name of mlir::x::f(DialectRegistry &)
)

var (
	handleSymbol    = regexp.MustCompile(`^mlirGetDialectHandle__(\w+)__$`)
	passGroupSymbol = regexp.MustCompile(`^mlirRegister\w+Passes$`)
)

// coreExtensions are the functions, in a dialect's C++ namespace, that attach the interfaces
// that the core passes ask for. Without them those passes would quietly do less.
var coreExtensions = []string{
	"registerCastOpInterfaceExternalModels",
	"registerInlinerExtension",
	"registerInlinerInterface",
	"registerMemorySlotExternalModels",
	"registerRuntimeVerifiableOpInterfaceExternalModels",
	"registerSubsetOpInterfaceExternalModels",
	"registerValueBoundsOpInterfaceExternalModels",
}

// A registration lists the C functions that a program calls when it starts to use MLIR.
type registration struct {
	handles    []string // each returns an MlirDialectHandle
	extensions []string // each takes an MlirDialectRegistry
	passGroups []string
}

// registrationIn returns what registers all that some libraries have.
func registrationIn(have symbols) registration {
	var r registration
	switch {
	case !have[allDialects]:
		r.handles = have.matching(handleSymbol)
		for _, dialect := range append(have.dialects(), "builtin") {
			r.extensions = append(r.extensions, have.extensionsOf(dialect)...)
		}
	case have[handleOf("vcix")]: // which mlirRegisterAllDialects leaves out
		r.handles = []string{handleOf("vcix")}
		fallthrough
	default:
		r.extensions = []string{allDialects}
	}
	if r.passGroups = []string{allPasses}; !have[allPasses] {
		r.passGroups = have.matching(passGroupSymbol)
	}
	return r
}

func (r registration) defines() []string {
	flags := []string{"-DMLIRGO_LISTED"}
	for _, list := range []struct {
		macro string
		names []string
	}{{"HANDLES", r.handles}, {"EXTENSIONS", r.extensions}, {"PASS_GROUPS", r.passGroups}} {
		if len(list.names) > 0 {
			flags = append(flags, listMacro(list.macro, list.names))
		}
	}
	return flags
}

func listMacro(macro string, names []string) string {
	return fmt.Sprintf("-DMLIRGO_%s=%s", macro, strings.Join(names, ","))
}

// leanFlags makes the runtime call only those functions that something else has linked.
// A generated package links the ones in its dialect's macro; always lists more dialects to link.
func leanFlags(have symbols, p *project, always []string) (cppFlags, ldFlags []string) {
	r := registration{handles: have.matching(handleSymbol), extensions: have.extensionsOf("builtin")}
	for _, dialect := range have.dialects() {
		r.extensions = append(r.extensions, have.extensionsOf(dialect)...)
		needs := append([]string{handleOf(dialect)}, have.extensionsOf(dialect)...)
		cppFlags = append(cppFlags, listMacro("SYMBOLS_OF_"+dialect, needs))
		if slices.Contains(always, dialect) {
			ldFlags = append(ldFlags, "-Wl,-u,"+strings.Join(needs, ",-u,"))
		}
	}
	if have[corePasses] {
		r.passGroups = []string{corePasses}
	}
	r.passGroups = append(r.passGroups, p.symbols.matching(passGroupSymbol)...)
	if builtin := have.extensionsOf("builtin"); len(builtin) > 0 {
		ldFlags = append(ldFlags, "-Wl,-u,"+strings.Join(builtin, ",-u,"))
	}
	return slices.Concat([]string{"-DMLIRGO_LEAN"}, r.defines(), cppFlags), ldFlags
}

func handleOf(dialect string) string { return "mlirGetDialectHandle__" + dialect + "__" }

func (s symbols) matching(pattern *regexp.Regexp) []string {
	names := slices.DeleteFunc(slices.Collect(maps.Keys(s)), func(name string) bool {
		return !strings.HasPrefix(name, "mlir") || !pattern.MatchString(name)
	})
	slices.Sort(names)
	return names
}

// dialects returns the names of those that have a handle.
func (s symbols) dialects() []string {
	names := s.matching(handleSymbol)
	for i, handle := range names {
		names[i] = handleSymbol.FindStringSubmatch(handle)[1]
	}
	return names
}

// extensionsOf returns the symbols of a dialect's coreExtensions. Its namespace is its name, in some cases in capitals.
func (s symbols) extensionsOf(dialect string) []string {
	mangled := func(name string) string { return strconv.Itoa(len(name)) + name }
	var found []string
	for _, namespace := range []string{dialect, strings.ToUpper(dialect)} {
		for _, function := range coreExtensions {
			if name := "_ZN4mlir" + mangled(namespace) + mangled(function) + takesRegistry; s[name] {
				found = append(found, name)
			}
		}
	}
	return found
}
