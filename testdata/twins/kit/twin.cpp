//go:build ignore

// The C++ that Kit.td asks for. hooks.go has the same in Go.
#include "twin.h"

#include <mlir/Interfaces/LoopLikeInterface.h>

using namespace mlir;

namespace kit {
static bool isEven(Type type) { return type.isInteger() && type.getIntOrFloatBitWidth() % 2 == 0; }
static bool isPalindrome(Attribute attr) {
  auto text = dyn_cast<StringAttr>(attr);
  return text && llvm::equal(text.getValue(), llvm::reverse(text.getValue()));
}
struct Journal : SideEffects::Resource::Base<Journal> {
  StringRef getName() final { return "journal"; }
};
} // namespace kit

#include "Dialect.h.inc"
#include "Enums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.h.inc"
#define GET_OP_CLASSES
#include "Ops.h.inc"

#include "Dialect.cpp.inc"
#include "Enums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "Types.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

namespace kit {

struct Inliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  bool isLegalToInline(Operation *, Operation *, bool) const final { return true; }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final { return true; }
  bool isLegalToInline(Operation *op, Region *, bool, IRMapping &) const final { return !isa<UseOp>(op); }
  void handleTerminator(Operation *op, Block *next) const final {
    if (isa<ReturnOp>(op)) {
      OpBuilder builder(op);
      JumpOp::create(builder, op->getLoc(), op->getOperands(), next);
      op->erase();
    }
  }
  void handleTerminator(Operation *op, ValueRange results) const final {
    for (auto [result, returned] : llvm::zip(results, op->getOperands()))
      result.replaceAllUsesWith(returned);
  }
  Operation *materializeCallConversion(OpBuilder &builder, Value input, Type type, Location location) const final {
    return CastOp::create(builder, location, type, input);
  }
};

void KitDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "Types.cpp.inc"
      >();
  addAttributes<
#define GET_ATTRDEF_LIST
#include "Attrs.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "Ops.cpp.inc"
      >();
  addInterfaces<Inliner>();
}

Operation *KitDialect::materializeConstant(OpBuilder &builder, Attribute value, Type, Location location) {
  return ConstantOp::create(builder, location, cast<TypedAttr>(value));
}

void KitDialect::getCanonicalizationPatterns(RewritePatternSet &patterns) const {
  patterns.add(+[](AbsOp op, PatternRewriter &rewriter) {
    auto negated = op.getInput().getDefiningOp<NegOp>();
    if (negated)
      rewriter.replaceOpWithNewOp<AbsOp>(op, negated.getInput());
    return success(negated);
  });
}

LogicalResult KitDialect::verifyOperationAttribute(Operation *op, NamedAttribute attr) {
  return isa<UnitAttr>(attr.getValue()) ? success() : op->emitOpError("must be a unit attribute");
}

LogicalResult KitDialect::verifyRegionArgAttribute(Operation *op, unsigned, unsigned index, NamedAttribute) {
  return index == 0 ? success() : op->emitOpError("only the first argument may have it");
}

LogicalResult KitDialect::verifyRegionResultAttribute(Operation *op, unsigned, unsigned, NamedAttribute) {
  return op->emitOpError("no result may have it");
}

LogicalResult FixedType::verify(function_ref<InFlightDiagnostic()> emitError, unsigned bits, int64_t) {
  return bits > 0 ? success() : emitError() << "a fixed type needs bits";
}

LogicalResult RangeAttr::verify(function_ref<InFlightDiagnostic()> emitError, int64_t low, int64_t high) {
  return low <= high ? success() : emitError() << "a range must not be empty";
}

OpAsmAliasResult RangeAttr::getAlias(raw_ostream &out) const {
  if (getLow() != getHigh())
    return OpAsmAliasResult::NoAlias;
  out << "point";
  return OpAsmAliasResult::OverridableAlias;
}

static LogicalResult verifyShift(Operation *op) {
  return op->getResult(0).getType().isInteger(1) ? op->emitOpError("cannot shift a bit") : success();
}
LogicalResult LeftOp::verify() { return verifyShift(*this); }
LogicalResult RightOp::verify() { return verifyShift(*this); }

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

OpFoldResult AddOp::fold(FoldAdaptor constants) {
  auto right = dyn_cast_if_present<IntegerAttr>(constants.getRhs());
  if (!right)
    return nullptr;
  if (right.getValue().isZero())
    return getLhs();
  if (auto left = dyn_cast_if_present<IntegerAttr>(constants.getLhs()))
    return IntegerAttr::get(getType(), left.getValue() + right.getValue());
  return nullptr;
}

OpFoldResult MulOp::fold(FoldAdaptor constants) {
  auto right = dyn_cast_if_present<IntegerAttr>(constants.getRhs());
  if (!right)
    return nullptr;
  if (right.getValue().isOne())
    return getLhs();
  if (auto left = dyn_cast_if_present<IntegerAttr>(constants.getLhs()))
    return IntegerAttr::get(getType(), left.getValue() * right.getValue());
  return nullptr;
}

OpFoldResult CmpOp::fold(FoldAdaptor) {
  if (getOrder() != Order::More)
    return nullptr;
  Value left = getLhs(), right = getRhs();
  setOrder(Order::Less);
  getLhsMutable().assign(right);
  getRhsMutable().assign(left);
  return getResult();
}

LogicalResult DivModOp::fold(FoldAdaptor constants, SmallVectorImpl<OpFoldResult> &results) {
  auto right = dyn_cast_if_present<IntegerAttr>(constants.getRhs());
  if (!right || !right.getValue().isOne())
    return failure();
  results.append({getLhs(), IntegerAttr::get(getRemainder().getType(), 0)});
  return success();
}

Speculation::Speculatability DivModOp::getSpeculatability() {
  return getRhs().getDefiningOp<ConstantOp>() ? Speculation::Speculatable : Speculation::NotSpeculatable;
}

LogicalResult SubOp::canonicalize(SubOp op, PatternRewriter &rewriter) {
  auto negated = op.getRhs().getDefiningOp<NegOp>();
  if (!negated)
    return failure();
  rewriter.replaceOpWithNewOp<AddOp>(op, op.getLhs(), negated.getInput());
  return success();
}

void SelectOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(+[](SelectOp op, PatternRewriter &rewriter) {
    if (op.getYes() != op.getNo())
      return failure();
    rewriter.replaceOp(op, op.getYes());
    return success();
  });
}

bool CastOp::areCastCompatible(TypeRange inputs, TypeRange outputs) { return inputs[0].isInteger() && outputs[0].isInteger(); }

LogicalResult PairOp::inferReturnTypes(MLIRContext *context, std::optional<Location> location, ValueRange operands,
                                       DictionaryAttr attributes, OpaqueProperties properties, RegionRange regions,
                                       SmallVectorImpl<Type> &results) {
  SmallVector<Type> types(operands.getTypes());
  if (isa<TupleType>(types[0]))
    return emitOptionalError(location, "cannot start with a pair");
  if ((attributes && attributes.contains("swapped")) || (properties && Adaptor(operands, attributes, properties, regions).getSwapped()))
    std::swap(types[0], types[1]);
  results.push_back(TupleType::get(context, types));
  return success();
}

void PairOp::getAsmResultNames(OpAsmSetValueNameFn name) { name(getPair(), "both"); }

LogicalResult FlatOp::inferReturnTypes(MLIRContext *, std::optional<Location>, Adaptor op, SmallVectorImpl<Type> &results) {
  results.push_back(RankedTensorType::get({ShapedType::kDynamic}, getElementTypeOrSelf(op.getInput())));
  return success();
}

bool FlatOp::isCompatibleReturnTypes(TypeRange inferred, TypeRange actual) {
  auto ranked = dyn_cast<RankedTensorType>(actual[0]);
  return ranked && ranked.getRank() == 1 && ranked.getElementType() == getElementTypeOrSelf(inferred[0]);
}

LogicalResult SplatOp::inferReturnTypeComponents(MLIRContext *, std::optional<Location>, Adaptor op,
                                                 SmallVectorImpl<ShapedTypeComponents> &results) {
  results.emplace_back(SmallVector<int64_t>{static_cast<int64_t>(op.getSize())}, op.getValue().getType());
  return success();
}

static LogicalResult holds(Operation *op, Value cell, Value value) {
  return cast<MemRefType>(cell.getType()).getElementType() == value.getType() ? success()
                                                                              : op->emitOpError("needs a cell of the value's type");
}

LogicalResult LoadOp::verify() { return holds(*this, getCell(), getValue()); }
LogicalResult StoreOp::verify() { return holds(*this, getCell(), getValue()); }

void TouchOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (bitEnumContainsAll(getMode(), Mode::R))
    effects.emplace_back(MemoryEffects::Read::get(), &getCellMutable());
  if (bitEnumContainsAll(getMode(), Mode::W))
    effects.emplace_back(MemoryEffects::Write::get(), &getCellMutable());
}

LogicalResult ScopeOp::verifyRegions() {
  Operation *yield = getBody().front().getTerminator();
  return yield->getNumOperands() == getNumResults() ? success() : yield->emitError("must yield a value for each result");
}

RegionKind MixedOp::getRegionKind(unsigned index) { return index == 1 ? RegionKind::Graph : RegionKind::SSACFG; }

void MixedOp::getAsmBlockArgumentNames(Region &region, OpAsmSetValueNameFn name) {
  for (Value argument : region.getArguments())
    name(argument, "in");
}

MutableOperandRange PassOp::getMutableSuccessorOperands(RegionSuccessor) { return getValuesMutable(); }

CallInterfaceCallable CallOp::getCallableForCallee() { return getCalleeAttr(); }
void CallOp::setCalleeFromCallable(CallInterfaceCallable callee) { setCalleeAttr(cast<FlatSymbolRefAttr>(cast<SymbolRefAttr>(callee))); }
Operation::operand_range CallOp::getArgOperands() { return getInputs(); }
MutableOperandRange CallOp::getArgOperandsMutable() { return getInputsMutable(); }

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return symbols.lookupNearestSymbolFrom<FuncOp>(*this, getCalleeAttr()) ? success() : emitOpError("calls no function");
}

bool GlobalOp::canDiscardOnUseEmpty() { return !getPinned(); }

bool GlobalOp::isDeclaration() { return getForeign(); }

Region *LambdaOp::getCallableRegion() { return &getBody(); }
ArrayRef<Type> LambdaOp::getArgumentTypes() { return getType().getInputs(); }
ArrayRef<Type> LambdaOp::getResultTypes() { return getType().getResults(); }

CallInterfaceCallable ApplyOp::getCallableForCallee() { return getCallee(); }
void ApplyOp::setCalleeFromCallable(CallInterfaceCallable callee) { getCalleeMutable().assign(cast<Value>(callee)); }
Operation::operand_range ApplyOp::getArgOperands() { return getInputs(); }
MutableOperandRange ApplyOp::getArgOperandsMutable() { return getInputsMutable(); }

LogicalResult AddressOp::verifySymbolUses(SymbolTableCollection &symbols) {
  return symbols.lookupNearestSymbolFrom(*this, getGlobal()) ? success() : emitOpError("refers to no symbol");
}

SuccessorOperands JumpOp::getSuccessorOperands(unsigned) { return SuccessorOperands(getDestOperandsMutable()); }

SuccessorOperands SwitchOp::getSuccessorOperands(unsigned index) {
  return SuccessorOperands(index == 0 ? getOtherOperandsMutable() : getCaseOperandsMutable()[index - 1]);
}

Block *SwitchOp::getSuccessorForOperands(ArrayRef<Attribute> constants) {
  auto index = dyn_cast_if_present<IntegerAttr>(constants[0]);
  if (!index)
    return nullptr;
  return index.getValue().ult(getCases().size()) ? getCases()[index.getInt()] : getOther();
}

} // namespace kit

TWIN_MAIN(kit::KitDialect)
