// A view of one batch, for the C++ that runs it.
#ifndef MLIRGO_ASM_BATCH_H
#define MLIRGO_ASM_BATCH_H

#include <cstdlib>
#include <cstring>

#include "mlir/IR/DialectImplementation.h"

#include "steps.h"

namespace mlirgo::syntax {

using namespace mlir;

template <typename T> T *pointerAt(uintptr_t address) { return reinterpret_cast<T *>(address); }

template <typename T> T handleAt(uintptr_t address) { return T::getFromOpaquePointer(pointerAt<void>(address)); }

class Batch {
public:
  explicit Batch(uintptr_t address) : raw(*pointerAt<MlirgoBatch>(address)) { raw.length = 0; }

  MutableArrayRef<MlirgoStep> steps() const { return {pointerAt<MlirgoStep>(raw.steps), raw.count}; }
  StringRef bytes(MlirgoSpan span) const { return {pointerAt<char>(raw.bytes) + span.start, span.end - span.start}; }
  ArrayRef<uintptr_t> words(MlirgoSpan span) const { return {pointerAt<uintptr_t>(raw.words) + span.start, span.end - span.start}; }

  uint32_t length() const { return raw.length; }
  void stopAt(SMLoc position) { raw.at = reinterpret_cast<uintptr_t>(position.getPointer()); }

  void putWord(uintptr_t word) { *reserve(1) = word; }
  void put(const void *pointer) { putWord(reinterpret_cast<uintptr_t>(pointer)); }
  void put(Type type) { put(type.getAsOpaquePointer()); }
  void put(Attribute attribute) { put(attribute.getAsOpaquePointer()); }
  void put(Value value) { put(value.getAsOpaquePointer()); }
  void put(StringRef string) {
    putWord(string.size());
    if (!string.empty())
      std::memcpy(reserve(llvm::divideCeil(string.size(), sizeof(uintptr_t))), string.data(), string.size());
  }
  void put(const OpAsmParser::UnresolvedOperand &operand) {
    put(static_cast<const void *>(operand.location.getPointer()));
    put(static_cast<const void *>(operand.name.data()));
    putWord(operand.name.size());
    putWord(operand.number);
  }
  template <typename Range> void putAll(const Range &range) {
    for (const auto &element : range)
      put(element);
  }

private:
  uintptr_t *reserve(size_t count) {
    if (raw.length + count > raw.capacity)
      grow(2 * (raw.length + count));
    raw.length += count;
    return pointerAt<uintptr_t>(raw.out) + raw.length - count;
  }

  LLVM_ATTRIBUTE_NOINLINE void grow(size_t capacity) {
    void *memory = llvm::safe_malloc(capacity * sizeof(uintptr_t));
    if (raw.length > 0)
      std::memcpy(memory, pointerAt<void>(raw.out), raw.length * sizeof(uintptr_t));
    if (grown)
      std::free(pointerAt<void>(raw.out));
    grown = true;
    raw.out = reinterpret_cast<uintptr_t>(memory);
    raw.capacity = capacity;
  }

  MlirgoBatch &raw;
  bool grown = false;
};

// OpSyntax reaches what MLIR offers only to the classes of ops.
struct OpSyntax : OpState {
  using OpState::genericParseProperties;
  using OpState::genericPrintProperties;
};

} // namespace mlirgo::syntax

#endif
