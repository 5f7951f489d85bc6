#include "direct.h"

#if MLIRGO_HAS_CXX

#include "generation.h"
#include "guard.h"
#include "tree.h"

#include <mlir/CAPI/IR.h>
#include <mlir/Interfaces/InferTypeOpInterface.h>

using namespace mlir;

namespace {

// Most of the time to create an op goes into looking up its name, and turning its
// attributes into properties. A prototype is a bare op for which that is done, so
// that new ops only copy its properties.
struct Prototype {
  static constexpr size_t mostAttrs = 8;

  Operation *op = nullptr;
  size_t numAttrs = 0;
  MlirNamedAttribute attrs[mostAttrs] = {};

  bool hasNames(ArrayRef<MlirNamedAttribute> wanted) const {
    return op && wanted.size() == numAttrs &&
           std::equal(wanted.begin(), wanted.end(), attrs, [](auto a, auto b) { return a.name.ptr == b.name.ptr; });
  }

  void clear() {
    if (op)
      op->destroy();
    *this = {};
  }

  // set reports whether the op has kept the attribute. MLIR drops one of the wrong kind.
  bool set(size_t index, MlirNamedAttribute attr) {
    attrs[index] = attr;
    op->setAttr(unwrap(attr.name), unwrap(attr.attribute));
    return op->getAttr(unwrap(attr.name)) == unwrap(attr.attribute);
  }
};

// Prototypes has one for each set of attribute names that ops of one name were last built with.
struct Prototypes {
  OperationName name;
  InferTypeOpInterface::Concept *inference;
  Prototype recent[4] = {};
  size_t oldest = 0;

  Prototype &withNames(ArrayRef<MlirNamedAttribute> attrs) {
    for (Prototype &p : recent)
      if (p.hasNames(attrs))
        return p;
    Prototype &p = recent[oldest++ % std::size(recent)];
    p.clear();
    p.op = Operation::create(UnknownLoc::get(name.getContext()), name, {}, {}, NamedAttrList(), nullptr, {}, 0);
    p.numAttrs = attrs.size();
    return p;
  }

  Operation *with(ArrayRef<MlirNamedAttribute> attrs) {
    if (attrs.size() > Prototype::mostAttrs)
      return nullptr;
    Prototype &p = withNames(attrs);
    for (size_t i = 0; i < attrs.size(); i++)
      if (p.attrs[i].attribute.ptr != attrs[i].attribute.ptr && !p.set(i, attrs[i])) {
        p.clear();
        return nullptr;
      }
    return p.op;
  }
};

Prototypes *prototypesAt(uintptr_t address) { return reinterpret_cast<Prototypes *>(address); } // NOLINT(performance-no-int-to-ptr)

// MLIR gives properties only as a dictionary, which it makes anew on each call. This
// keeps recent ones, each with a bare op that has the properties which it was made from.
struct PropertyCache {
  struct Entry {
    Operation *like = nullptr;
    size_t hash = 0;
    DictionaryAttr dictionary;
  };
  Entry entries[256];

  DictionaryAttr dictionaryOf(Operation *op) {
    OperationName name = op->getName();
    // The hash tells apart some values that compare equal, such as 0.0 and -0.0.
    size_t hash = op->hashProperties();
    Entry &e = entries[mlirgoMix(hash, reinterpret_cast<uintptr_t>(name.getAsOpaquePointer())) % std::size(entries)];
    if (e.like && e.hash == hash && e.like->getName() == name &&
        name.compareOpProperties(e.like->getPropertiesStorage(), op->getPropertiesStorage()))
      return e.dictionary;
    if (e.like)
      e.like->destroy();
    e = {Operation::create(op->getLoc(), name, {}, {}, NamedAttrList(), op->getPropertiesStorage(), {}, 0), hash,
         dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute())};
    return e.dictionary;
  }
};

PropertyCache *propertyCacheAt(uintptr_t address) {
  return reinterpret_cast<PropertyCache *>(address);
} // NOLINT(performance-no-int-to-ptr)

// infer may crash on inputs that only hash like familiar ones.
__attribute__((noinline)) bool infer(Prototypes &prototypes, Operation *prototype, Location location, ValueRange operands,
                                     SmallVectorImpl<Type> &types) {
  bool crashed;
  volatile bool inferred = false;
  GUARDED(crashed, inferred = succeeded(prototypes.inference->inferReturnTypes(prototypes.name.getContext(), location, operands,
                                                                               prototype->getRawDictionaryAttrs(),
                                                                               prototype->getPropertiesStorage(), {}, types)));
  return !crashed && inferred;
}

// erase frees an op whose references are dropped. Going from the inside out spares
// each region and block the pass in which it would drop them once more.
void erase(Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : llvm::reverse(region))
      while (!block.empty())
        erase(&block.back());
  op->erase();
}

} // namespace

uintptr_t mlirgoNewPrototypes(MlirContext context, MlirStringRef name) {
  OperationName op(StringRef(name.data, name.length), unwrap(context));
  return reinterpret_cast<uintptr_t>(new Prototypes{op, op.getInterface<InferTypeOpInterface>()});
}

void mlirgoFreePrototypes(uintptr_t prototypes) {
  Prototypes *all = prototypesAt(prototypes);
  for (Prototype &p : all->recent)
    p.clear();
  delete all;
}

bool mlirgoBuildDirectly(MlirgoRequest *request, MlirValue *operands, uintptr_t *results, MlirBlock *successors, MlirNamedAttribute *attrs,
                         MlirgoBuildCache *cache) {
  Prototypes &prototypes = *prototypesAt(request->prototypes);
  Operation *prototype = prototypes.with({attrs, request->numAttrs});
  if (!prototype)
    return false;
  // The C API's handles are these C++ values, each wrapped in a struct.
  ArrayRef<Value> values(reinterpret_cast<Value *>(operands), request->numOperands);
  ArrayRef<Block *> blocks(reinterpret_cast<Block **>(successors), request->numSuccessors);
  Location location = unwrap(request->location);

  SmallVector<Type, 4> types;
  if (request->inference == MLIRGO_TYPES_GIVEN) {
    for (uintptr_t *result = results; result < results + 2 * request->numResults; result += 2)
      types.push_back(result[0] == MLIRGO_RESULT_LIKE_OPERAND ? values[result[1]].getType()
                                                              : unwrap(mlirgoResultType(result, operands, attrs)));
  } else {
    uint64_t hash = mlirgoHashOpening(request, attrs);
    for (Value value : values)
      hash = mlirgoMix(hash, ADDRESS(wrap(value.getType())));
    uint64_t *familiar = mlirgoFamiliar(cache, &hash);
    if (*familiar != hash || request->numRegions || !prototypes.inference || !infer(prototypes, prototype, location, values, types))
      return false;
  }

  Operation *op = Operation::create(location, prototypes.name, ArrayRef<Type>(types), values, prototype->getRawDictionaryAttrs(),
                                    prototype->getPropertiesStorage(), blocks, request->numRegions);
  mlirgoPrefetchGeneration(ADDRESS(wrap(op))); // Go reads it next
  if (Block *block = unwrap(request->block))
    block->getOperations().insert(request->before.ptr ? unwrap(request->before)->getIterator() : block->end(), op);
  request->op = wrap(op);
  request->firstResult = types.empty() ? MlirValue{} : wrap(Value(op->getResult(0)));
  for (size_t i = 0; i < std::size(request->firstRegions) && request->numRegions; i++)
    request->firstRegions[i] = wrap(i < request->numRegions ? &op->getRegion(i) : nullptr);
  return true;
}

uintptr_t mlirgoNewPropertyCache(void) { return reinterpret_cast<uintptr_t>(new PropertyCache); }

void mlirgoFreePropertyCache(uintptr_t cache) {
  for (PropertyCache::Entry &e : propertyCacheAt(cache)->entries)
    if (e.like)
      e.like->destroy();
  delete propertyCacheAt(cache);
}

MlirAttribute mlirgoCachedProperty(uintptr_t cache, MlirOperation op, MlirStringRef name) {
  Operation *it = unwrap(op);
  // An unregistered op holds the dictionary itself.
  DictionaryAttr all = it->isRegistered() && it->getPropertiesStorageSize()
                           ? propertyCacheAt(cache)->dictionaryOf(it)
                           : dyn_cast_if_present<DictionaryAttr>(it->getPropertiesAsAttribute());
  return wrap(all ? all.get(StringRef(name.data, name.length)) : Attribute());
}

MlirStringRef mlirgoAttributeClassName(MlirAttribute attr) {
  StringRef name = unwrap(attr).getAbstractAttribute().getName();
  return {name.data(), name.size()};
}

MlirStringRef mlirgoTypeClassName(MlirType type) {
  StringRef name = unwrap(type).getAbstractType().getName();
  return {name.data(), name.size()};
}

// The rest replace functions of tree.c and generation.c.

void mlirgoDestroyTogether(size_t count, const MlirOperation *ops) {
  for (MlirOperation op : ArrayRef(ops, count))
    unwrap(op)->dropAllReferences();
  for (MlirOperation op : ArrayRef(ops, count))
    erase(unwrap(op));
}

void mlirgoExpireBlock(MlirBlock block) {
  mlirgoExpire(ADDRESS(block));
  for (Value argument : unwrap(block)->getArguments())
    mlirgoExpire(ADDRESS(wrap(argument)));
  for (Operation &op : *unwrap(block))
    mlirgoExpireOp(wrap(&op));
}

void mlirgoExpireOp(MlirOperation op) {
  mlirgoExpire(ADDRESS(op));
  for (unsigned i = unwrap(op)->getNumResults(); i--;)
    mlirgoExpire(ADDRESS(wrap(Value(unwrap(op)->getResult(i)))));
  for (Region &region : unwrap(op)->getRegions()) {
    mlirgoExpire(ADDRESS(wrap(&region)));
    for (Block &block : region)
      mlirgoExpireBlock(wrap(&block));
  }
}

#endif
