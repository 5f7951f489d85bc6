// Answers that Go has given before. Most ops are like an earlier one in all that
// ODS looks at, which is their key, and then need no call of Go.

using Key = SmallVector<uintptr_t, 24>;

class Answers {
  struct Info : llvm::DenseMapInfo<ArrayRef<uintptr_t>> {
    static unsigned getHashValue(ArrayRef<uintptr_t> key) {
      uint64_t hash = 0;
      for (uint64_t part : key)
        hash = (hash ^ part) * 0x9E3779B97F4A7C15 + (hash >> 32);
      return hash >> 32;
    }
  };
  static constexpr size_t mostBytes = 64 << 20;

  MLIRContext *context;
  std::mutex mutex;
  llvm::BumpPtrAllocator keys;
  DenseMap<ArrayRef<uintptr_t>, uintptr_t, Info> known;

  std::unique_lock<std::mutex> lock() {
    return context->isMultithreadingEnabled() ? std::unique_lock(mutex) : std::unique_lock<std::mutex>();
  }

public:
  explicit Answers(MLIRContext *context) : context(context) {}

  // get returns what ask answered for this key. A failure, which is 0, is not kept.
  uintptr_t get(ArrayRef<uintptr_t> key, function_ref<uintptr_t()> ask) {
    if (auto held = lock(); uintptr_t answer = known.lookup(key))
      return answer;
    uintptr_t answer = ask();
    if (auto held = lock(); answer) {
      if (keys.getBytesAllocated() > mostBytes) {
        known.clear();
        keys.Reset();
      }
      known.try_emplace(key.copy(keys), answer);
    }
    return answer;
  }
};

template <typename Values> void addTypes(Key &key, Values values) {
  key.push_back(values.size());
  for (Value value : values)
    key.push_back(word(value.getType()));
}

// kindOf returns what all attributes of one class and type have in common, for
// the classes that ops hold in great variety, and else the attribute itself.
uintptr_t kindOf(Attribute attr) {
  if (auto number = dyn_cast<IntegerAttr>(attr))
    return word(number.getType()) | 1;
  if (auto number = dyn_cast<FloatAttr>(attr))
    return word(number.getType()) | 2;
  if (auto text = dyn_cast<StringAttr>(attr))
    return word(text.getType()) | 3;
  if (auto elements = dyn_cast<DenseIntOrFPElementsAttr>(attr))
    return word(elements.getType()) | (elements.isSplat() ? 4 : 5);
  return isa<FlatSymbolRefAttr>(attr) ? 6 : word(attr);
}
