package linkage

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/internal/llvm"
)

// registerTypeID is mlir::detail::FallbackTypeIDResolver::registerImplicitTypeID, in front of which the runtime puts itself.
const registerTypeID = "_ZN4mlir6detail22FallbackTypeIDResolver22registerImplicitTypeIDEN4llvm9StringRefE"

// linkInstall links the install's own MLIR and LLVM.
func (l *Linkage) linkInstall(ctx context.Context, p *project, opts Options) error {
	in := l.Install
	capi := in.Components("MLIRCAPI")
	if len(capi) == 0 {
		return in.Lacks("libMLIRCAPI*.a")
	}
	mlirLibraries, err := librariesOf(in, "MLIR", opts.Static)
	if err != nil {
		return err
	}
	llvmLibraries, err := librariesOf(in, "LLVM", opts.Static)
	if err != nil {
		return err
	}
	mlirIsArchives, searched := isArchive(mlirLibraries[0]), capi
	if mlirIsArchives {
		searched = mlirLibraries
	} else if len(mlirLibraries) == 1 {
		// libMLIR.so has neither the C API nor the JIT.
		mlirLibraries = slices.Concat(capi, slices.DeleteFunc([]string{in.Archive("MLIRExecutionEngine")}, isEmpty), mlirLibraries)
	}
	have, err := symbolsOf(searched...)
	if err != nil {
		return err
	}
	if opts.Lean {
		cppFlags, ldFlags := leanFlags(have, p, opts.AlwaysLinked)
		l.CPPFlags, l.LDFlags = append(l.CPPFlags, cppFlags...), ldFlags
	} else {
		l.register(have, p)
	}

	libraries := slices.Concat(p.libraries, mlirLibraries, llvmLibraries)
	l.LDFlags = append(l.LDFlags, searchFlags(libraries)...)
	if mlirIsArchives {
		// Without these, a program keeps all of each object that it takes from an archive.
		l.CPPFlags = append(l.CPPFlags, "-DMLIRGO_ARCHIVES", "-ffunction-sections", "-fdata-sections")
		l.LDFlags = append(l.LDFlags, "-Wl,--gc-sections,--wrap="+registerTypeID)
		// With --gc-sections, Go's own linker cannot link a program that only imports net, as the generator does. Go
		// leaves linking to the C compiler if it meets a flag that it does not know, and looks for one only here.
		l.CFlags = []string{"-ffunction-sections"}
	}
	if builder := builderOf(capi); builder != "" {
		l.CPPFlags = append(l.CPPFlags, "-DMLIRGO_BUILT_BY_"+builder)
		if builder == "GCC" {
			// A new GNU assembler, such as conda-forge's, lets the linker shorten the push of an address.
			// An older GNU linker takes that for a call, and the program crashes.
			l.LDFlags = append(l.LDFlags, "-Wl,--no-relax")
		}
	}
	if opts.Static || len(llvmLibraries) > 1 {
		l.LDFlags = append(l.LDFlags, "-Wl,--as-needed")
	}
	l.LDFlags = append(l.LDFlags, libraryFlags(libraries)...)
	if isArchive(llvmLibraries[0]) {
		if err := l.linkCompression(ctx, opts.Static); err != nil {
			return err
		}
	}
	if !opts.Static {
		l.LDFlags = append(l.LDFlags, "-lstdc++", "-lm")
		return nil
	}
	l.LDFlags = append(l.LDFlags, "-l:libstdc++.a", "-static-libstdc++", "-static-libgcc", "-lm")
	if i := slices.IndexFunc(p.libraries, func(path string) bool { return !isArchive(path) }); i >= 0 {
		l.Notes = append(l.Notes, p.libraries[i]+" is shared, so programs that use it will need it; it must not link MLIR itself")
	}
	return nil
}

func isEmpty(s string) bool { return s == "" }

// librariesOf returns the one shared library of "MLIR" or "LLVM" if there is one that will do, and else its many parts.
func librariesOf(in *llvm.Install, project string, static bool) ([]string, error) {
	if whole := in.SharedLibrary(project); whole != "" && !static {
		return []string{whole}, nil
	}
	parts := in.Components(project)
	hasBase := slices.ContainsFunc(parts, func(path string) bool { return strings.HasPrefix(filepath.Base(path), "lib"+project+"Support.") })
	switch {
	case !hasBase && static:
		return nil, in.Lacks("lib" + project + "Support.a, which --static needs")
	case !hasBase:
		return nil, in.Lacks(fmt.Sprintf("lib%s.so, nor lib%[1]sSupport.a", project))
	case static && !isArchive(parts[0]):
		return nil, fmt.Errorf("%s has no archives of %s, which --static needs; build it without BUILD_SHARED_LIBS", in.LibDir(), project)
	}
	return parts, nil
}

// builderOf returns "CLANG" or "GCC" by how the C API's library spells a trait, or "" if it cannot tell.
func builderOf(capi []string) string {
	for _, path := range capi {
		if !strings.HasPrefix(filepath.Base(path), "libMLIRCAPIIR.") {
			continue
		}
		switch content, _ := os.ReadFile(path); {
		case bytes.Contains(content, []byte("IsTerminator>()::Empty>")):
			return "GCC"
		case bytes.Contains(content, []byte("IsTerminator<Empty>")):
			return "CLANG"
		}
	}
	return ""
}

// linkCompression adds the libraries that LLVM's archives call. MLIR's packages do not bring their archives.
func (l *Linkage) linkCompression(ctx context.Context, static bool) error {
	for _, c := range []struct{ option, name, pkg string }{{"ZLIB", "z", "zlib1g-dev"}, {"ZSTD", "zstd", "libzstd-dev"}} {
		if !l.Install.Uses(c.option) {
			continue
		}
		archive := cmp.Or(l.Install.Archive(c.name), systemLibrary(ctx, "lib"+c.name+".a"))
		own := l.Install.SharedLibrary(c.name)
		switch shared := cmp.Or(own, systemLibrary(ctx, "lib"+c.name+".so.1")); {
		case archive != "" && (static || shared == ""):
			l.LDFlags = append(l.LDFlags, "-l:"+filepath.Base(archive))
		case shared != "":
			if own != "" {
				l.LDFlags = append(l.LDFlags, searchFlags([]string{own})...)
			}
			l.LDFlags = append(l.LDFlags, "-l:"+filepath.Base(shared))
			if static && !l.Lean {
				l.Notes = append(l.Notes, fmt.Sprintf("there is no lib%s.a, so programs will need %s; on Debian or Ubuntu, %s has it", c.name, filepath.Base(shared), c.pkg))
			}
		default:
			return fmt.Errorf("the LLVM in %s needs lib%s, which the C compiler does not find; on Debian or Ubuntu, install %s", l.Install.Dir, c.name, c.pkg)
		}
	}
	return nil
}

// systemLibrary returns where the C compiler finds a file, or "".
func systemLibrary(ctx context.Context, file string) string {
	compiler := append(splitFlags(os.Getenv("CC")), "gcc")[0]
	out, _ := exec.CommandContext(ctx, compiler, "-print-file-name="+file).Output()
	if path := strings.TrimSpace(string(out)); filepath.IsAbs(path) {
		return path
	}
	return ""
}
