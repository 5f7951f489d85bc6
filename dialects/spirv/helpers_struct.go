package spirv

import (
	"fmt"
	"strings"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/internal/mlirtext"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/mlirimpl"
)

const structName = "!spirv.struct"

// A StructMember is a member of a [StructType].
type StructMember struct {
	Type mlir.Type
	// Offset is its place in bytes. All members of a struct have one, or none.
	Offset      *uint32
	Decorations []StructDecoration
}

// A StructDecoration is a decoration of a struct or of a member. Value is nil if it takes none.
type StructDecoration struct {
	Decoration Decoration
	Value      mlir.Attribute
}

// StructTypeOpts holds what [NewStructType] can do without.
type StructTypeOpts struct {
	// Name identifies the struct. A context has one struct of each name.
	Name string
	// Decorations are those of the whole struct.
	Decorations []StructDecoration
}

// NewStructType returns an !spirv.struct. One that points to itself can only be parsed.
func NewStructType(ctx *mlir.Context, members []StructMember, opts ...StructTypeOpts) StructType {
	o, head := mlirimpl.SoleOpts(opts), ""
	if o.Name != "" {
		if head = o.Name + ", "; !mlirtext.IsKeyword(o.Name) {
			mlirimpl.Fail("cannot make %s: its name %q is no identifier", structName, o.Name)
		}
	}
	texts := make([]string, len(members))
	for i, member := range members {
		var details []string
		if member.Offset != nil {
			details = append(details, fmt.Sprint(*member.Offset))
		}
		if (member.Offset == nil) != (members[0].Offset == nil) {
			mlirimpl.Fail("cannot make %s: only some of its members have an offset", structName)
		}
		texts[i] = helper.Text(ctx, structName, "the type of a member", member.Type)
		if details = append(details, decorationTexts(ctx, member.Decorations)...); len(details) > 0 {
			texts[i] += " [" + strings.Join(details, ", ") + "]"
		}
	}
	if len(members) == 0 && len(o.Decorations) > 0 {
		mlirimpl.Fail("cannot make %s: one without members takes no decorations", structName)
	}
	items := append([]string{"(" + strings.Join(texts, ", ") + ")"}, decorationTexts(ctx, o.Decorations)...)
	return helper.Make(ctx, mlirimpl.ParseType[StructType], structName+"<"+head+strings.Join(items, ", ")+">")
}

func decorationTexts(ctx *mlir.Context, decorations []StructDecoration) []string {
	texts := make([]string, len(decorations))
	for i, d := range decorations {
		if texts[i] = d.Decoration.String(); d.Value != nil {
			texts[i] += "=" + helper.Text(ctx, structName, "a decoration's value", d.Value)
		}
	}
	return texts
}

func readDecorations(r *helper.Reader) (decorations []StructDecoration) {
	for r.Take(","); mlirtext.IsKeyword(r.Peek()); r.Take(",") {
		d := StructDecoration{Decoration: helper.Enum(r, ParseDecoration)}
		if r.Take("=") {
			d.Value = r.Attribute()
		}
		decorations = append(decorations, d)
	}
	return decorations
}

// Name returns the name that identifies the struct, and false if it has none.
func (t StructType) Name() (string, bool) {
	if name := helper.Read(t).Next(); name != "(" {
		return name, true
	}
	return "", false
}

// Members returns the members.
func (t StructType) Members() (members []StructMember) {
	r, bodies := helper.Read(t), namedBodies(t.String())
	r.Until("(")
	r.Expect("(")
	for more := r.Peek() != ")"; more; more = r.Take(",") {
		member := StructMember{Type: helper.Make(t.Context(), (*mlir.Context).ParseType, standalone(r.Span(r.Scanner.Type), bodies))}
		if r.Take("[") {
			if mlirtext.IsNumber(r.Peek()) {
				member.Offset = new(uint32(r.Int()))
			}
			member.Decorations = readDecorations(r)
			r.Expect("]")
		}
		members = append(members, member)
	}
	return members
}

// Decorations returns those of the whole struct.
func (t StructType) Decorations() []StructDecoration {
	r := helper.Read(t)
	r.Until("(")
	r.Item()
	return readDecorations(r)
}

// namedBodies returns what follows the name of each struct that text defines.
func namedBodies(text string) map[string]string {
	bodies := map[string]string{}
	for s := mlirtext.NewScanner(text); s.Peek() != ""; {
		if s.Next() == structName && s.Take("<") && mlirtext.IsKeyword(s.Peek()) {
			if name := s.Next(); s.Peek() == "," && bodies[name] == "" {
				ahead := s
				bodies[name] = ahead.Until(">")
			}
		}
	}
	return bodies
}

// standalone rewrites a part of a type's print so that it parses alone. A struct's
// body must stand wherever it is not inside itself, and nowhere else.
func standalone(text string, bodies map[string]string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, structName+"<")
		if out.WriteString(before); !found {
			return out.String()
		}
		out.WriteString(structName + "<")
		if text = after; mlirtext.KeywordLength(after) == 0 {
			continue
		}
		s := mlirtext.NewScanner(after)
		text = after[len(s.Until(">")):]
		name := after[:mlirtext.KeywordLength(after)]
		body := bodies[name]
		delete(bodies, name)
		out.WriteString(name + standalone(body, bodies))
		bodies[name] = body
	}
}
