//go:build ignore

// The C++ that Forms.td asks for. hooks.go has the same in Go.
#include "twin.h"

#include <mlir/Dialect/Async/IR/Async.h>
#include <mlir/Dialect/Ptr/IR/PtrAttrs.h>
#include <mlir/Dialect/Ptr/IR/PtrDialect.h>

using namespace mlir;

#include "Dialect.h.inc"
#include "Enums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.h.inc"

namespace forms {
class YieldOp;
static Type twiceAsWide(Type type) { return IntegerType::get(type.getContext(), 2 * type.getIntOrFloatBitWidth()); }
} // namespace forms

#define GET_OP_CLASSES
#include "Ops.h.inc"

namespace forms {

using Operand = OpAsmParser::UnresolvedOperand;

static ParseResult parseShape(AsmParser &p, SmallVector<int64_t> &shape, Type &element) {
  return failure(p.parseDimensionList(shape) || p.parseType(element));
}

static void printShape(AsmPrinter &p, ArrayRef<int64_t> shape, Type element) {
  p.printDimensionList(shape);
  p << (shape.empty() ? "" : "x") << element;
}

static ParseResult parseNote(AsmParser &p, StringAttr &note, ArrayRef<int64_t> shape, StringRef keyword) {
  if (p.parseOptionalComma())
    return success();
  if (shape.empty())
    return p.emitError(p.getCurrentLocation(), "a grid without a shape has no note");
  std::string text;
  if (p.parseKeyword(keyword) || p.parseString(&text))
    return failure();
  note = p.getBuilder().getStringAttr(text);
  return success();
}

static void printNote(AsmPrinter &p, StringAttr note, ArrayRef<int64_t>, StringRef keyword) {
  if (!note)
    return;
  p << ", " << keyword << ' ';
  p.printString(note);
}

static ParseResult parseLevel(AsmParser &p, int64_t &level) { return failure(p.parsePlus() || p.parseInteger(level)); }
static void printLevel(AsmPrinter &p, int64_t level) { p << '+' << level; }

static ParseResult parseTyped(OpAsmParser &p, Operand &one, Type &type) { return failure(p.parseOperand(one) || p.parseColonType(type)); }
static void printTyped(OpAsmPrinter &p, Operation *, Value one, Type type) { p << one << " : " << type; }

static ParseResult parseMaybe(OpAsmParser &p, std::optional<Operand> &maybe, Type &type) {
  return succeeded(p.parseOptionalKeyword("nothing")) ? success() : parseTyped(p, maybe.emplace(), type);
}

static void printMaybe(OpAsmPrinter &p, Operation *op, Value maybe, Type type) {
  if (maybe)
    printTyped(p, op, maybe, type);
  else
    p << "nothing";
}

static ParseResult parseGroups(OpAsmParser &p, SmallVectorImpl<SmallVector<Operand>> &groups) {
  return p.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                   [&] { return p.parseOperandList(groups.emplace_back(), AsmParser::Delimiter::Square); });
}

static void printGroups(OpAsmPrinter &p, Operation *, OperandRangeRange groups) {
  p << '<';
  llvm::interleaveComma(groups, p, [&](OperandRange group) { p << '[' << group << ']'; });
  p << '>';
}

static OptionalParseResult parseTag(OpAsmParser &p, StringAttr &tag) {
  if (p.parseOptionalSymbolName(tag))
    return std::nullopt;
  return success();
}

static void printTag(OpAsmPrinter &p, Operation *, StringAttr tag) { p.printSymbolName(tag); }

static ParseResult parseRepeat(OpAsmParser &p, IntegerAttr count, Type type, SmallVectorImpl<Type> &outputs) {
  outputs.assign(count.getInt(), type);
  return p.parseKeyword("times");
}

static void printRepeat(OpAsmPrinter &p, Operation *, IntegerAttr, Type, TypeRange) { p << "times"; }

static ParseResult parseExtras(OpAsmParser &p, NamedAttrList &attributes) {
  return failure(p.parseKeyword("end") || p.parseOptionalAttrDict(attributes));
}

static void printExtras(OpAsmPrinter &p, Operation *, DictionaryAttr attributes) {
  p << "end";
  p.printOptionalAttrDict(attributes.getValue(), {"count", "tag", "sizes", "operandSegmentSizes"});
}

static ParseResult parseArms(OpAsmParser &p, Region &body, Block *&next) {
  return failure(p.parseRegion(body) || p.parseKeyword("then") || p.parseSuccessor(next));
}

static void printArms(OpAsmPrinter &p, Operation *, Region &body, Block *next) {
  p.printRegion(body);
  p << " then " << next;
}

template <typename... Types> static ParseResult parseOneOrAll(OpAsmParser &p, Types &...types) {
  SMLoc start = p.getCurrentLocation();
  SmallVector<Type> list;
  if (p.parseTypeList(list))
    return failure();
  if (list.size() != 1 && list.size() != sizeof...(types))
    return p.emitError(start, "expected one type or all");
  size_t i = 0;
  ((types = list[i++ % list.size()]), ...);
  return success();
}

template <typename... Types> static void printOneOrAll(OpAsmPrinter &p, Operation *, Types... types) {
  SmallVector<Type> list = {types...};
  llvm::interleaveComma(ArrayRef(list).take_front(llvm::all_equal(list) ? 1 : list.size()), p);
}

static ParseResult parseWindow(OpAsmParser &p, DenseI64ArrayAttr &steps, RangeAttr &range, Type &type) {
  auto field = [&]() -> ParseResult {
    SMLoc start = p.getCurrentLocation();
    if (!steps && succeeded(p.parseOptionalKeyword("steps")))
      return failure(p.parseEqual() || !(steps = cast_or_null<DenseI64ArrayAttr>(DenseI64ArrayAttr::parse(p, {}))));
    if (!range && succeeded(p.parseOptionalKeyword("range")))
      return failure(p.parseEqual() || p.parseCustomAttributeWithFallback(range));
    return p.emitError(start, "an unknown or repeated field");
  };
  BoxType box;
  if (p.parseCommaSeparatedList(AsmParser::Delimiter::Paren, field) || p.parseCustomTypeWithFallback(box))
    return failure();
  type = box;
  return success();
}

static void printWindow(OpAsmPrinter &p, Operation *, DenseI64ArrayAttr steps, RangeAttr range, BoxType box) {
  p << '(';
  if (steps) {
    p << "steps = ";
    steps.print(p);
  }
  if (range) {
    p << (steps ? ", " : "") << "range = ";
    p.printStrippedAttrOrType(range);
  }
  p << ") ";
  p.printStrippedAttrOrType(box);
}

} // namespace forms

#include "Dialect.cpp.inc"
#include "Enums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

namespace forms {

void FormsDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "Attrs.cpp.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "Types.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "Ops.cpp.inc"
      >();
}

Type HandType::parse(AsmParser &p) {
  StringRef name;
  SmallVector<Type> fields;
  if (p.parseLess() || p.parseKeyword(&name) || p.parseOptionalArrowTypeList(fields) || p.parseGreater())
    return {};
  return p.getChecked<HandType>(p.getCurrentLocation(), p.getContext(), name, fields);
}

void HandType::print(AsmPrinter &p) const {
  p << '<' << getName();
  p.printOptionalArrowTypeList(getFields());
  p << '>';
}

LogicalResult HandType::verify(function_ref<InFlightDiagnostic()> emitError, StringRef, ArrayRef<Type> fields) {
  return fields.size() > 5 ? emitError() << "a hand has at most five fields" : success();
}

Attribute RangeAttr::parse(AsmParser &p, Type) {
  int64_t low, high;
  if (p.parseLess())
    return {};
  SMLoc start = p.getCurrentLocation();
  if (p.parseInteger(low) || p.parseKeyword("to") || p.parseInteger(high) || p.parseGreater())
    return {};
  if (low > high) {
    p.emitError(start, "the range is empty");
    return {};
  }
  return get(p.getContext(), low, high);
}

void RangeAttr::print(AsmPrinter &p) const { p << '<' << getLow() << " to " << getHigh() << '>'; }

LogicalResult InferOp::inferReturnTypes(MLIRContext *, std::optional<Location> location, ValueRange operands, DictionaryAttr attributes,
                                        OpaqueProperties properties, RegionRange regions, SmallVectorImpl<Type> &types) {
  Adaptor op(operands, attributes, properties, regions);
  if (op.getCountAttr().getInt() < 0)
    return emitOptionalError(location, "the count is negative");
  types.assign(op.getCount(), op.getInput().getType());
  return success();
}

ParseResult LoopOp::parse(OpAsmParser &p, OperationState &state) {
  SmallVector<OpAsmParser::Argument> arguments(1);
  Operand limit;
  arguments[0].type = p.getBuilder().getIndexType();
  if (p.parseOperand(arguments[0].ssaName) || p.parseKeyword("to") || p.parseOperand(limit) ||
      p.resolveOperand(limit, arguments[0].type, state.operands))
    return failure();
  auto carried = [&] {
    Operand init;
    OpAsmParser::Argument &argument = arguments.emplace_back();
    if (p.parseArgument(argument, /*allowType=*/true) || p.parseEqual() || p.parseOperand(init))
      return failure();
    state.addTypes(argument.type);
    return LogicalResult(p.resolveOperand(init, argument.type, state.operands));
  };
  if (p.parseCommaSeparatedList(AsmParser::Delimiter::Paren, carried))
    return failure();
  if (succeeded(p.parseOptionalKeyword("unroll"))) {
    IntegerAttr unroll;
    if (p.parseAttribute(unroll, p.getBuilder().getI64Type(), "unroll", state.attributes))
      return failure();
  }
  if (p.parseRegion(*state.addRegion(), arguments))
    return failure();
  ensureTerminator(*state.regions[0], p.getBuilder(), state.location);
  return p.parseOptionalAttrDict(state.attributes);
}

void LoopOp::print(OpAsmPrinter &p) {
  p << ' ' << getBody().getArgument(0) << " to " << getLimit() << " (";
  llvm::interleaveComma(llvm::enumerate(getInits()), p, [&](auto init) {
    p.printRegionArgument(getBody().getArgument(init.index() + 1));
    p << " = " << init.value();
  });
  p << ") ";
  if (getUnrollAttr()) {
    p << "unroll ";
    p.printAttributeWithoutType(getUnrollAttr());
    p << ' ';
  }
  Operation &last = getBody().front().back();
  p.printRegion(getBody(), /*printEntryBlockArgs=*/false, last.getNumOperands() > 0 || !last.getAttrs().empty());
  p.printOptionalAttrDict((*this)->getAttrs(), {"unroll"});
}

ParseResult FoldOp::parse(OpAsmParser &p, OperationState &state) {
  Operand input;
  Type type;
  if (parseTyped(p, input, type) || p.resolveOperand(input, type, state.operands))
    return failure();
  OpBuilder b(p.getContext());
  Block *body = b.createBlock(state.addRegion(), {}, {type, type}, {state.location, state.location});
  ScaleOp::create(b, state.location, type, body->getArgument(0), body->getArgument(1));
  ensureTerminator(*state.regions[0], b, state.location);
  return success();
}

void FoldOp::print(OpAsmPrinter &p) { p << ' ' << getInput() << " : " << getInput().getType(); }

ParseResult FuncOp::parse(OpAsmParser &p, OperationState &state) {
  auto makeType = [](Builder &b, ArrayRef<Type> inputs, ArrayRef<Type> results, auto, std::string &) {
    return b.getFunctionType(inputs, results);
  };
  return function_interface_impl::parseFunctionOp(p, state, /*allowVariadic=*/false, getFunctionTypeAttrName(state.name), makeType,
                                                  getArgAttrsAttrName(state.name), getResAttrsAttrName(state.name));
}

void FuncOp::print(OpAsmPrinter &p) {
  function_interface_impl::printFunctionOp(p, *this, /*isVariadic=*/false, getFunctionTypeAttrName(), getArgAttrsAttrName(),
                                           getResAttrsAttrName());
}

} // namespace forms

TWIN_MAIN(forms::FormsDialect)
