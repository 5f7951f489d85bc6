package printer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/names"
	"github.com/mlirgo/mlirgo/gen/internal/ods"
)

// prose adds what ODS says, if the docs are to have it.
func (f *file) prose(d *doc, from ods.Doc) *doc {
	if f.Prose {
		d.paragraphf("%s", sentence(from.Summary))
		d.markdown(from.Description)
	}
	return d
}

func (f *file) packageDoc() *doc {
	d := f.prose(docf("Package %s builds and inspects the MLIR dialect %q.", f.pkg.GoName, f.pkg.Name), f.pkg.Doc)
	switch f.pkg.Link {
	case names.LinkNone:
		d.paragraphf("The dialect's C++ is not linked. Its ops print in generic form, and Go checks them.")
	case names.LinkGo:
		d.paragraphf("Importing it registers the dialect with MLIR. It needs no C++.")
	case names.LinkHandle:
		d.paragraphf("A program that imports it must link the library that defines %s.", f.Handle)
	}
	if page := f.page(); page != "" {
		d.paragraphf("See %s.", page)
	}
	return d
}

func (f *file) viewDoc(op *names.Op) *doc {
	d := f.prose(docf("%s is a typed view of the op %q. %s", op.View, op.Name(), howToBuild(op)), op.Doc)
	for _, group := range []struct {
		title   string
		members []*ods.Member
	}{
		{"Operands", op.Operands}, {"Attributes", op.Attrs}, {"Results", op.Results},
		{"Regions", op.Regions}, {"Successors", op.Successors},
	} {
		var items []string
		for _, m := range group.members {
			items = append(items, cmp.Or(m.Name, "unnamed")+f.qualifiers(m)+describe(m))
		}
		d.list(group.title, items)
	}
	for _, fact := range []struct {
		title string
		names []string
	}{
		{"Derived attributes, which only C++ can compute", op.Derived},
		{"Traits", op.Traits}, {"Interfaces", op.Interfaces},
	} {
		if len(fact.names) > 0 {
			d.paragraphf("%s: %s.", fact.title, strings.Join(fact.names, ", "))
		}
	}
	if page := f.page(); page != "" {
		d.paragraphf("See %s#%s.", page, anchor(op.Op))
	}
	return d
}

func howToBuild(op *names.Op) string {
	builders, related := []string{op.New}, op.Helpers
	if len(related) > 0 && related[0] == op.Stem {
		builders, related = []string{op.Stem, op.New}, related[1:]
	} else if op.Short != "" {
		builders = []string{op.Short, op.New}
	}
	text := "Build one with " + links(builders, "or") + "."
	if len(related) > 0 {
		text += " See also " + links(related, "and") + "."
	}
	return text
}

// links joins names as doc links.
func links(names []string, conjunction string) string {
	last := len(names) - 1
	if last == 0 {
		return "[" + names[0] + "]"
	}
	return "[" + strings.Join(names[:last], "], [") + "] " + conjunction + " [" + names[last] + "]"
}

func builderDoc(op *names.Op) *doc {
	text := fmt.Sprintf("%s builds the op %q at b's insertion point.", op.New, op.Name())
	var fixed []string
	for _, m := range op.Results {
		switch t := op.Fixed[m]; {
		case t == nil:
		case t.Constant != "":
			fixed = append(fixed, fmt.Sprintf("%s has the type %s.", op.Methods[m].Get, t.Constant))
		default:
			fixed = append(fixed, fmt.Sprintf("%s takes its type from %s.", op.Methods[m].Get, noun(t.SameAs)))
		}
	}
	if op.Inference {
		fixed = []string{"MLIR infers the result types."}
	}
	if len(op.Regions) > 0 {
		fixed = append(fixed, "Its regions start without blocks.")
	}
	if slices.Contains(op.Helpers, op.Stem) {
		fixed = append(fixed, "["+op.Stem+"] also fills them in.")
	}
	return docf("%s %s", text, strings.Join(fixed, " "))
}
