// The steps of a printer.
#ifndef MLIRGO_ASM_PRINTER_H
#define MLIRGO_ASM_PRINTER_H

#include "mlir/Interfaces/FunctionImplementation.h"

#include "stripped.h"

namespace mlirgo::syntax {

class Printer {
public:
  Printer(AsmPrinter &printer, Batch &batch) : printer(printer), batch(batch) {}

  void take(const MlirgoStep &step) {
    switch (step.what) {
    case MLIRGO_PRINT_NEWLINE:
      return printer.printNewline();
    case MLIRGO_PRINT_FLOAT: {
      auto value = llvm::bit_cast<double>(uint64_t{step.a});
      return printer.printFloat(step.arg == 32 ? APFloat(static_cast<float>(value)) : APFloat(value));
    }
    case MLIRGO_PRINT_TYPE:
      return printer.printType(handleAt<Type>(step.a));
    case MLIRGO_PRINT_STRIPPED_TYPE:
      return stripped(handleAt<Type>(step.a), batch.bytes(step.text), &Dialect::printType);
    case MLIRGO_PRINT_ATTRIBUTE:
      return printer.printAttribute(handleAt<Attribute>(step.a));
    case MLIRGO_PRINT_ATTRIBUTE_WITHOUT_TYPE:
      return printer.printAttributeWithoutType(handleAt<Attribute>(step.a));
    case MLIRGO_PRINT_STRIPPED_ATTRIBUTE:
      return stripped(handleAt<Attribute>(step.a), batch.bytes(step.text), &Dialect::printAttribute);
    case MLIRGO_PRINT_DENSE_ARRAY:
      return denseArray<DenseI64ArrayAttr, DenseI32ArrayAttr, DenseBoolArrayAttr, DenseI8ArrayAttr, DenseI16ArrayAttr, DenseF32ArrayAttr,
                        DenseF64ArrayAttr>(handleAt<Attribute>(step.a));
    case MLIRGO_PRINT_ARROW_TYPES:
      return printer.printArrowTypeList(llvm::map_range(batch.words(step.words), handleAt<Type>));
    case MLIRGO_PRINT_OPERAND:
      return ops().printOperand(handleAt<Value>(step.a));
    case MLIRGO_PRINT_ARGUMENT:
      return ops().printRegionArgument(llvm::cast<BlockArgument>(handleAt<Value>(step.a)));
    case MLIRGO_PRINT_SUCCESSOR:
      return ops().printSuccessor(pointerAt<Block>(step.a));
    case MLIRGO_PRINT_REGION:
      return ops().printRegion(*pointerAt<Region>(step.a), step.arg & MLIRGO_ARGUMENTS, step.arg & MLIRGO_TERMINATOR);
    case MLIRGO_PRINT_ATTR_DICT:
      return attrDict(pointerAt<Operation>(step.a), step);
    case MLIRGO_PRINT_PROP_DICT:
      return OpSyntax::genericPrintProperties(ops(), pointerAt<Operation>(step.a)->getPropertiesAsAttribute(), names(step));
    case MLIRGO_PRINT_FUNCTION:
      return function(pointerAt<Operation>(step.a));
    default:
      return;
    }
  }

private:
  OpAsmPrinter &ops() { return static_cast<OpAsmPrinter &>(printer); }

  template <typename T> void stripped(T value, StringRef name, void (Dialect::*print)(T, DialectAsmPrinter &) const) {
    if (value.getDialect().getNamespace() == name.split('.').first) {
      if (succeeded(printer.printAlias(value)))
        return;
      uint64_t before = printer.getStream().tell();
      StrippedPrinter body(printer, name.split('.').second);
      (value.getDialect().*print)(value, body);
      if (printer.getStream().tell() != before)
        return;
    }
    printer << value;
  }

  template <typename T, typename... Others> void denseArray(Attribute attribute) {
    if (auto array = llvm::dyn_cast<T>(attribute))
      printer.printStrippedAttrOrType(array);
    else if constexpr (sizeof...(Others) > 0)
      denseArray<Others...>(attribute);
    else
      printer.printAttribute(attribute);
  }

  SmallVector<StringRef, 8> names(const MlirgoStep &step) {
    SmallVector<StringRef, 8> list;
    batch.bytes(step.text).split(list, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
    return list;
  }

  void attrDict(Operation *op, const MlirgoStep &step) {
    ArrayRef<NamedAttribute> attributes = step.arg & MLIRGO_INHERENT ? op->getAttrs() : op->getRawDictionaryAttrs().getValue();
    if (attributes.empty())
      return;
    if (step.arg & MLIRGO_KEYWORD)
      ops().printOptionalAttrDictWithKeyword(attributes, names(step));
    else
      ops().printOptionalAttrDict(attributes, names(step));
  }

  void function(Operation *op) {
    Builder builder(op->getContext());
    function_interface_impl::printFunctionOp(ops(), llvm::cast<FunctionOpInterface>(op), /*isVariadic=*/false, "function_type",
                                             builder.getStringAttr("arg_attrs"), builder.getStringAttr("res_attrs"));
  }

  AsmPrinter &printer;
  Batch &batch;
};

} // namespace mlirgo::syntax

#endif
