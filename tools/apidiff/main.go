// Apidiff lists the changes between two copies of a module that would break its
// users, and exits with 1 if there are any.
//
// Usage:
//
//	apidiff OLD_DIR NEW_DIR
//
// It is golang.org/x/exp/apidiff, except that it looks behind aliases of
// internal types. Users know such a type only by its alias, so it may move or
// be renamed, but must keep its fields and methods. The same holds for an
// internal type that has no alias, and that users meet only as that of a field,
// a constant or the like.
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
	adoptNameless(before)
	adoptNameless(after)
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

// adoptNameless makes each internal type that is still reachable look like an
// unexported type of the first package that reaches it. apidiff pairs those by
// where they are used, and compares their members.
func adoptNameless(module *apidiff.Module) {
	for _, p := range module.Packages {
		seen := map[types.Type]bool{}
		var visit func(types.Type)
		visitExported := func(object types.Object) {
			if object.Exported() {
				visit(object.Type())
			}
		}
		visit = func(t types.Type) {
			if t = types.Unalias(t); seen[t] {
				return
			}
			seen[t] = true
			switch t := t.(type) {
			case *types.Named:
				if name := t.Obj(); isInternal(name.Pkg()) {
					*name = *types.NewTypeName(name.Pos(), p, "internal"+name.Name(), t.Origin())
				}
				if t.Obj().Pkg() == p {
					visit(t.Underlying())
					for method := range t.Methods() {
						visitExported(method)
					}
				}
			case *types.Struct:
				for field := range t.Fields() {
					visitExported(field)
				}
			case *types.Signature:
				visit(t.Params())
				visit(t.Results())
			case *types.Tuple:
				for v := range t.Variables() {
					visit(v.Type())
				}
			case interface{ Elem() types.Type }:
				visit(t.Elem())
			}
		}
		for _, name := range p.Scope().Names() {
			visitExported(p.Scope().Lookup(name))
		}
	}
}
