package ods

import (
	"strings"

	"github.com/mlirgo/mlirgo/gen/internal/cpp"
)

// property fills in a member from its property record. A property is known by
// the attribute that MLIR converts it to in an op's generic form.
func (r *reader) property(m *Member, rec *record, scope string) {
	m.Role = Property
	storage := r.cpp(rec, "storageType")
	held, boxed := templateArgument(storage, "optional")
	if !boxed {
		held = storage
	}
	t := r.propertyType(rec, held, scope)
	if t.Kind == AttrAny || t.Kind == AttrUnit && boxed {
		t, boxed = AttrType{Kind: AttrAny}, false
	}
	t.Boxed, t.Storage = boxed, storage
	m.Attr = &t

	value := strings.TrimSpace(r.text(rec, "defaultValue"))
	switch {
	case boxed || t.Kind == AttrUnit:
		m.Arity = Optional
	case value != "":
		m.setDefault(cpp.Parse(value))
	}
}

var propertyScalars = map[string]AttrType{
	"bool":        {Kind: AttrBool},
	"int32_t":     {Kind: AttrInt, Scalar: "i32"},
	"int64_t":     {Kind: AttrInt, Scalar: "i64"},
	"std::string": {Kind: AttrString},
}

func (r *reader) propertyType(rec *record, storage, scope string) AttrType {
	// Wrappers keep no reference to what they wrap, but do repeat its code.
	convert := r.text(rec, "convertToAttribute")
	byOverload := strings.Contains(convert, "convertToAttribute($_ctxt")

	if element, ok := templateArgument(storage, "SmallVector"); ok {
		elem := r.propertyType(rec, element, scope)
		switch {
		case !elem.IsScalar():
			return AttrType{Kind: AttrAny}
		case strings.Contains(convert, "elems.push_back"):
			return AttrType{Kind: AttrArray, Elem: &elem}
		case byOverload && elem.Kind == AttrInt:
			return AttrType{Kind: AttrDenseArray, Elem: &elem}
		}
		return AttrType{Kind: AttrAny}
	}
	if storage == "bool" && strings.Contains(convert, "UnitAttr::get") {
		return AttrType{Kind: AttrUnit}
	}
	if t, ok := propertyScalars[storage]; ok && byOverload {
		return t
	}
	if e := r.enumNamed(scope, storage); e != nil {
		if strings.Contains(convert, "IntegerAttr::get") {
			return enumAsInteger(e)
		}
		for _, link := range r.chain(rec, "baseProperty") {
			if form := r.ref(link, "attrForm"); form != nil && r.flag(link, "storeInCustomAttribute") {
				return *r.attrType(form, scope, 0)
			}
		}
	}
	return AttrType{Kind: AttrAny}
}
