// Apidiff lists the changes between two copies of a module that would break its
// users, and exits with 1 if there are any.
//
// Usage:
//
//	apidiff OLD_DIR NEW_DIR
//
// It is golang.org/x/exp/apidiff, except that it looks behind aliases of
// internal types. Users know such a type only by its alias, so it may move or
// be renamed, but must keep its fields and methods.
package main

import (
	"cmp"
	"fmt"
	"go/types"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: apidiff OLD_DIR NEW_DIR")
	}
	before, after := load(os.Args[1]), load(os.Args[2])
	declared := adoptAliased(before, nil)
	adoptAliased(after, declared)
	breaks := 0
	for _, change := range apidiff.ModuleChanges(before, after).Changes {
		if !change.Compatible {
			fmt.Println(change.Message)
			breaks++
		}
	}
	os.Exit(min(breaks, 1))
}

// load returns the packages of the module in dir that others can import.
func load(dir string) *apidiff.Module {
	config := &packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes | packages.NeedModule, Env: append(os.Environ(), "GOWORK=off")}
	loaded, err := packages.Load(config, "./...")
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		log.Fatalf("%s: cannot load its packages: %v", dir, err)
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return cmp.Compare(a.PkgPath, b.PkgPath) })
	module := &apidiff.Module{Path: loaded[0].Module.Path}
	for _, p := range loaded {
		if p.Name != "main" && !isInternal(p.Types) {
			module.Packages = append(module.Packages, p.Types)
		}
	}
	return module
}

func isInternal(p *types.Package) bool {
	return p != nil && strings.Contains(p.Path()+"/", "/internal/")
}

// adoptAliased makes each internal type that has an exported alias look as if
// it were declared there, which is where apidiff compares members. Of several
// aliases, one in preferred wins. It returns the names that now declare a type.
func adoptAliased(module *apidiff.Module, preferred map[string]bool) map[string]bool {
	declared := map[string]bool{}
	for _, wanted := range []bool{true, false} {
		for _, p := range module.Packages {
			for _, name := range p.Scope().Names() {
				object, isType := p.Scope().Lookup(name).(*types.TypeName)
				if !isType || !object.Exported() || preferred[p.Path()+"."+name] != wanted {
					continue
				}
				named, isNamed := types.Unalias(object.Type()).(*types.Named)
				if isNamed && isInternal(named.Obj().Pkg()) {
					*named.Obj() = *types.NewTypeName(object.Pos(), p, name, named.Origin())
				}
				declared[p.Path()+"."+name] = isNamed && named.Obj().Pkg() == p && named.Obj().Name() == name
			}
		}
	}
	return declared
}
