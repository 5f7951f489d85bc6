// No code here may name a trait's template: see traits.c. Go asks for traits by name.

#include "queries.h"

#if MLIRGO_HAS_CXX

#include <mlir/CAPI/IR.h>
#include <mlir/CAPI/Support.h>
#include <mlir/IR/Dominance.h>
#include <mlir/IR/SymbolTable.h>
#include <mlir/Interfaces/CallInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

namespace {

using namespace mlir;

template <typename T> uintptr_t word(T *pointer) { return reinterpret_cast<uintptr_t>(pointer); }
template <typename T> uintptr_t word(T object) { return word(object.getAsOpaquePointer()); }

// An Answer is written as queries.h says.
class Answer {
  SmallPtrSet<void *, 16> known;
  SmallVector<uintptr_t, 32> words = {true};
  size_t length = 0; // the index of the last list's

public:
  // allow lets the answer have the operands, results and entry arguments of op.
  void allow(Operation *op) {
    auto add = [this](ValueRange values) {
      for (Value value : values)
        known.insert(value.getAsOpaquePointer());
    };
    add(op->getOperands());
    add(op->getResults());
    for (Region &region : op->getRegions())
      add(region.getArguments());
  }

  void startList() {
    length = words.size();
    words.push_back(0);
  }

  void add(std::initializer_list<uintptr_t> more) {
    words.append(more);
    words[length] += more.size();
  }

  // addValue reports whether the answer is still sound.
  bool addValue(Value value, bool optional = false) {
    words[0] &= (optional && !value) || known.contains(value.getAsOpaquePointer());
    add({word(value)});
    return words[0];
  }

  void addList(ValueRange values) {
    startList();
    for (Value value : values)
      if (!addValue(value))
        return;
  }

  void addList(MutableArrayRef<OpOperand> operands) {
    addList(ValueRange(OperandRange(operands.data(), static_cast<ptrdiff_t>(operands.size()))));
  }

  void addBounds(const std::optional<SmallVector<OpFoldResult>> &bounds) {
    startList();
    for (OpFoldResult bound : bounds ? ArrayRef(*bounds) : ArrayRef<OpFoldResult>()) {
      auto constant = dyn_cast_if_present<Attribute>(bound);
      addValue(dyn_cast_if_present<Value>(bound), static_cast<bool>(constant));
      add({word(constant)});
    }
  }

  void addTypes(ArrayRef<Type> types) {
    startList();
    for (Type type : types)
      add({word(type)});
  }

  void send(MlirStringCallback write, void *data) {
    write({reinterpret_cast<const char *>(words.data()), words.size() * sizeof(uintptr_t)}, data);
  }
};

MlirgoEffectKind kindOf(MemoryEffects::Effect *effect) {
  if (isa<MemoryEffects::Allocate>(effect))
    return MLIRGO_ALLOCATE;
  if (isa<MemoryEffects::Free>(effect))
    return MLIRGO_FREE;
  return isa<MemoryEffects::Read>(effect) ? MLIRGO_READ : MLIRGO_WRITE;
}

using SymbolUses = DenseMap<Operation *, SmallVector<SymbolTable::SymbolUse, 1>>;

struct Memo {
  DominanceInfo dominance;
  PostDominanceInfo postDominance;
  SymbolTableCollection tables;
  unsigned calleesFound = 0;
  DenseMap<Operation *, std::optional<SymbolUses>> usesByTop;

  // This is MLIR's SymbolUserMap, but for keeping the references, and surviving unknown ops.
  std::optional<SymbolUses> findUses(Operation *top) {
    std::optional<SymbolUses> all = SymbolUses();
    SymbolTable::walkSymbolTables(top, false, [&](Operation *table, bool) {
      std::optional<SymbolTable::UseRange> uses = SymbolTable::getSymbolUses(&table->getRegion(0));
      if (!uses)
        all.reset();
      if (!all)
        return;
      for (const SymbolTable::SymbolUse &use : *uses) {
        SmallVector<Operation *, 4> path;
        (void)tables.lookupSymbolIn(table, use.getSymbolRef(), path);
        for (Operation *symbol : path)
          (*all)[symbol].push_back(use);
      }
    });
    return all;
  }
};

Memo &memoOf(MlirgoMemo memo) { return *static_cast<Memo *>(memo.ptr); }

} // namespace

MlirTypeID mlirgoIdentityOf(MlirStringRef name) {
  struct Registry : detail::FallbackTypeIDResolver {
    using FallbackTypeIDResolver::registerImplicitTypeID;
  };
  void *kept = memcpy(mlirgoAllocate(name.length + 1), name.data, name.length);
  return wrap(Registry::registerImplicitTypeID({static_cast<char *>(kept), name.length}));
}

bool mlirgoHasTrait(MlirOperation op, MlirTypeID trait) { return unwrap(op)->getName().hasTrait(unwrap(trait)); }

bool mlirgoHasInterface(MlirOperation op, MlirTypeID interface) { return unwrap(op)->getName().hasInterface(unwrap(interface)); }

void mlirgoShapesOf(MlirOperation root, MlirTypeID trait, MlirTypeID sameTrait, MlirStringCallback write, void *data) {
  unwrap(root)->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto sizes = [&](StringRef name) { return word(op->getAttr(name)); };
    MlirgoShapedOp shaped = {wrap(op),
                             {word(op->getName()), op->getNumOperands(), op->getNumResults(), op->getNumRegions(), op->getNumSuccessors(),
                              sizes("operandSegmentSizes"), sizes("resultSegmentSizes")}};
    write(BYTES_OF(shaped), data);
    bool enter = op->getNumRegions() > 0 && (mlirgoHasTrait(shaped.op, trait) || mlirgoHasTrait(shaped.op, sameTrait));
    return enter ? WalkResult::advance() : WalkResult::skip();
  });
}

bool mlirgoVerifyAlone(MlirOperation op) {
  return !unwrap(op)->isRegistered() || succeeded(unwrap(op)->getName().verifyInvariants(unwrap(op)));
}

bool mlirgoHasQuality(MlirOperation op, intptr_t quality) {
  if (quality == MLIRGO_IS_SPECULATABLE)
    return isSpeculatable(unwrap(op));
  return quality == MLIRGO_IS_PURE ? isPure(unwrap(op)) : isOpTriviallyDead(unwrap(op));
}

MlirAttribute mlirgoConstantOf(MlirOperation op) {
  SmallVector<OpFoldResult, 1> folded;
  if (unwrap(op)->getNumOperands() > 0 || failed(unwrap(op)->fold({}, folded)) || folded.size() != 1)
    return {nullptr};
  return wrap(dyn_cast_if_present<Attribute>(folded[0]));
}

bool mlirgoAreEquivalent(MlirOperation a, MlirOperation b) {
  return OperationEquivalence::isEquivalentTo(unwrap(a), unwrap(b), OperationEquivalence::IgnoreLocations);
}

uintptr_t mlirgoHashOf(MlirOperation op) {
  return OperationEquivalence::computeHash(unwrap(op), OperationEquivalence::directHashValue, OperationEquivalence::ignoreHashValue,
                                           OperationEquivalence::IgnoreLocations);
}

void mlirgoEffectsOf(MlirOperation op, MlirStringCallback write, void *data) {
  auto effects = getEffectsRecursively(unwrap(op));
  if (!effects)
    return;
  Answer answer;
  if (!effects->empty())
    unwrap(op)->walk([&](Operation *inner) { answer.allow(inner); });
  answer.startList();
  for (const MemoryEffects::EffectInstance &effect : *effects) {
    StringRef resource = effect.getResource()->getName();
    answer.add({kindOf(effect.getEffect())});
    answer.addValue(effect.getValue(), true);
    answer.add({word(effect.getSymbolRef()), word(resource.data()), resource.size(), static_cast<uintptr_t>(effect.getStage()),
                effect.getEffectOnFullRegion()});
  }
  answer.send(write, data);
}

void mlirgoLoopOf(MlirOperation op, MlirStringCallback write, void *data) {
  auto loop = dyn_cast<LoopLikeOpInterface>(unwrap(op));
  if (!loop)
    return;
  Answer answer;
  answer.allow(loop);
  for (Region &region : loop->getRegions())
    for (Block &block : region)
      if (!block.empty())
        answer.allow(&block.back());
  answer.startList();
  for (Region *region : loop.getLoopRegions())
    if (llvm::any_of(loop->getRegions(), [&](Region &own) { return &own == region; }))
      answer.add({word(region)});
  answer.addList(ValueRange(loop.getLoopInductionVars().value_or(SmallVector<Value>())));
  answer.addList(loop.getInitsMutable());
  answer.addList(ValueRange(loop.getRegionIterArgs()));
  answer.addList(loop.getYieldedValuesMutable().value_or(MutableArrayRef<OpOperand>()));
  std::optional<ResultRange> results = loop.getLoopResults();
  answer.addList(results ? ValueRange(*results) : ValueRange());
  answer.addBounds(loop.getLoopLowerBounds());
  answer.addBounds(loop.getLoopUpperBounds());
  answer.addBounds(loop.getLoopSteps());
  answer.send(write, data);
}

void mlirgoCallOf(MlirOperation op, MlirStringCallback write, void *data) {
  auto call = dyn_cast<CallOpInterface>(unwrap(op));
  if (!call)
    return;
  Answer answer;
  answer.allow(call);
  CallInterfaceCallable callee = call.getCallableForCallee();
  auto symbol = dyn_cast_if_present<SymbolRefAttr>(callee);
  answer.startList();
  answer.add({word(symbol)});
  answer.addValue(dyn_cast_if_present<Value>(callee), static_cast<bool>(symbol));
  answer.addList(ValueRange(call.getArgOperands()));
  answer.send(write, data);
}

void mlirgoCallableOf(MlirOperation op, MlirStringCallback write, void *data) {
  auto callable = dyn_cast<CallableOpInterface>(unwrap(op));
  if (!callable)
    return;
  Answer answer;
  answer.startList();
  answer.add({callable->getNumRegions() > 0 ? word(callable.getCallableRegion()) : 0});
  answer.addTypes(callable.getArgumentTypes());
  answer.addTypes(callable.getResultTypes());
  answer.send(write, data);
}

MlirgoMemo mlirgoNewMemo() { return {new Memo}; }

void mlirgoFreeMemo(MlirgoMemo memo) { delete &memoOf(memo); }

bool mlirgoOpDominates(MlirgoMemo memo, MlirOperation first, MlirOperation second, bool post) {
  Operation *a = unwrap(first), *b = unwrap(second);
  // MLIR takes for granted that both lie in a block.
  if (!a->getBlock() || !b->getBlock())
    return a->isAncestor(b);
  return post ? memoOf(memo).postDominance.postDominates(a, b) : memoOf(memo).dominance.dominates(a, b);
}

bool mlirgoBlockDominates(MlirgoMemo memo, MlirBlock a, MlirBlock b, bool post) {
  return post ? memoOf(memo).postDominance.postDominates(unwrap(a), unwrap(b)) : memoOf(memo).dominance.dominates(unwrap(a), unwrap(b));
}

bool mlirgoValueDominates(MlirgoMemo memo, MlirValue value, MlirOperation user) {
  return unwrap(value).getParentBlock() && unwrap(user)->getBlock() &&
         memoOf(memo).dominance.properlyDominates(unwrap(value), unwrap(user));
}

MlirBlock mlirgoCommonDominator(MlirgoMemo memo, MlirBlock first, MlirBlock second) {
  DominanceInfo &dominance = memoOf(memo).dominance;
  // MLIR's trees have no node for an unreachable block, and it would read through that.
  Block *a = unwrap(first), *b = unwrap(second);
  for (Block *block : {a, b})
    for (; block && a != b; block = block->getParentOp()->getBlock())
      if (!dominance.isReachableFromEntry(block))
        return {nullptr};
  return wrap(dominance.findNearestCommonDominator(a, b));
}

bool mlirgoIsReachable(MlirgoMemo memo, MlirBlock block) { return memoOf(memo).dominance.isReachableFromEntry(unwrap(block)); }

MlirOperation mlirgoCalleeOf(MlirgoMemo handle, MlirOperation op) {
  // An index costs as much as several searches, and is lost at the next edit.
  constexpr unsigned searchesBeforeIndex = 8;
  Memo &memo = memoOf(handle);
  auto call = cast<CallOpInterface>(unwrap(op));
  return wrap(memo.calleesFound++ < searchesBeforeIndex ? call.resolveCallable() : call.resolveCallableInTable(&memo.tables));
}

void mlirgoUsesOfSymbol(MlirgoMemo handle, MlirOperation symbol, MlirOperation top, MlirStringCallback write, void *data) {
  Memo &memo = memoOf(handle);
  auto [entry, isNew] = memo.usesByTop.try_emplace(unwrap(top));
  std::optional<SymbolUses> &all = entry->second;
  if (isNew)
    all = memo.findUses(unwrap(top));
  if (!all)
    return;
  Answer answer;
  answer.startList();
  for (const SymbolTable::SymbolUse &use : (*all)[unwrap(symbol)])
    answer.add({word(use.getUser()), word(use.getSymbolRef())});
  answer.send(write, data);
}

#endif
