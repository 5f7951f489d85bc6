package mlir

import "github.com/mlirgo/mlirgo/runtime/internal/table"

// builtin is the table of this package's types and attributes, as a generated package has one.
var builtin = table.Dialect{
	Name: table.Builtin,
	Types: []table.NodeDef{
		{Mnemonic: "Integer", Zero: IntegerType{}},
		{Mnemonic: "Index", Zero: IndexType{}},
		{Mnemonic: "Float", Zero: FloatType{}},
		{Mnemonic: "None", Zero: NoneType{}},
		{Mnemonic: "Complex", Zero: ComplexType{}},
		{Mnemonic: "Vector", Zero: VectorType{}},
		{Mnemonic: "RankedTensor", Zero: RankedTensorType{}},
		{Mnemonic: "UnrankedTensor", Zero: UnrankedTensorType{}},
		{Mnemonic: "MemRef", Zero: MemRefType{}},
		{Mnemonic: "UnrankedMemRef", Zero: UnrankedMemRefType{}},
		{Mnemonic: "Tuple", Zero: TupleType{}},
		{Mnemonic: "Function", Zero: FunctionType{}},
		{Zero: otherType{}},
	},
	Attrs: []table.NodeDef{
		{Mnemonic: "Integer", Zero: IntegerAttr{}},
		{Mnemonic: "Float", Zero: FloatAttr{}},
		{Mnemonic: "String", Zero: StringAttr{}},
		{Mnemonic: "SymbolRef", Zero: SymbolRefAttr{}},
		{Mnemonic: "Type", Zero: TypeAttr{}},
		{Mnemonic: "Unit", Zero: UnitAttr{}},
		{Mnemonic: "Array", Zero: ArrayAttr{}},
		{Mnemonic: "Dictionary", Zero: DictionaryAttr{}},
		{Mnemonic: "DenseArray", Zero: DenseArrayAttr{}},
		{Mnemonic: "DenseElements", Zero: DenseElementsAttr{}},
		{Mnemonic: "SparseElements", Zero: SparseElementsAttr{}},
		{Mnemonic: "DenseResourceElements", Zero: DenseResourceElementsAttr{}},
		{Mnemonic: "AffineMap", Zero: AffineMapAttr{}},
		{Mnemonic: "IntegerSet", Zero: IntegerSetAttr{}},
		{Mnemonic: "StridedLayout", Zero: StridedLayoutAttr{}},
		{Mnemonic: "Location", Zero: LocationAttr{}},
		{Zero: otherAttr{}},
	},
}

func init() { table.Register(&builtin, nil) }
