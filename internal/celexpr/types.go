package celexpr

import (
	"maps"
	"slices"

	"cel.dev/cel-go/common/types"
)

// Type is the type of a variable or a result.
type Type struct {
	cel       *types.Type
	fields    Env
	signature string
}

// The simple types. Any is that of an object in its JSON form.
var (
	Any    = Type{cel: types.DynType, signature: "dyn"}
	Bool   = Type{cel: types.BoolType, signature: "bool"}
	Int    = Type{cel: types.IntType, signature: "int"}
	String = Type{cel: types.StringType, signature: "string"}
)

func fromCEL(t *types.Type) Type { return Type{cel: t, signature: t.String()} }

// ListOf is the type of a list.
func ListOf(element Type) Type { return fromCEL(types.NewListType(element.cel)) }

// MapOf is the type of a map with string keys.
func MapOf(value Type) Type { return fromCEL(types.NewMapType(types.StringType, value.cel)) }

// Record is a type with a fixed set of fields, so that a misspelt one fails to compile. Its values
// are maps, or Lazy.
func Record(name string, fields Env) Type {
	return Type{cel: types.NewObjectType(name), fields: maps.Clone(fields), signature: name + "{" + fields.signature() + "}"}
}

// Is reports whether two types are the same.
func (t Type) Is(other Type) bool { return t.signature == other.signature }

// String is the type's name in CEL.
func (t Type) String() string { return t.cel.String() }

// records tells the type checker about the Records of one Env.
type records struct {
	types.Provider
	fields map[string]Env
}

func (r records) collect(env Env) {
	for _, typ := range env {
		if typ.fields != nil {
			r.fields[typ.cel.TypeName()] = typ.fields
			r.collect(typ.fields)
		}
	}
}

func (r records) FindStructType(name string) (*types.Type, bool) {
	if _, ok := r.fields[name]; ok {
		return types.NewTypeTypeWithParam(types.NewObjectType(name)), true
	}
	return r.Provider.FindStructType(name)
}

func (r records) FindStructFieldNames(name string) ([]string, bool) {
	if fields, ok := r.fields[name]; ok {
		return slices.Sorted(maps.Keys(fields)), true
	}
	return r.Provider.FindStructFieldNames(name)
}

func (r records) FindStructFieldType(name, field string) (*types.FieldType, bool) {
	if typ, ok := r.fields[name][field]; ok {
		return &types.FieldType{Type: typ.cel}, true
	}
	return r.Provider.FindStructFieldType(name, field)
}
