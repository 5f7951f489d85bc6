// The way from C++ to Go.

// insideJob is set while this thread runs Go code for a job.
thread_local bool insideJob;

template <typename T> uintptr_t word(T *pointer) { return reinterpret_cast<uintptr_t>(pointer); }
template <typename T> uintptr_t word(T object) { return word(object.getAsOpaquePointer()); }
template <typename T> T &at(uintptr_t address) { return *reinterpret_cast<T *>(address); }
template <typename T> T as(uintptr_t address) { return T::getFromOpaquePointer(reinterpret_cast<void *>(address)); }
StringAttr asName(uintptr_t address) { return cast_if_present<StringAttr>(as<Attribute>(address)); }

struct Job : MlirgoJob {
  Job(MlirgoJobKind what, MLIRContext *in, uint32_t dialectIndex, uint32_t memberIndex = 0, Operation *on = nullptr) : MlirgoJob{} {
    kind = what;
    dialect = dialectIndex;
    member = memberIndex;
    context = word(in);
    op = word(on);
    threaded = what != MLIRGO_UNLOAD && in->isMultithreadingEnabled();
    if (!on)
      return;
    name = word(on->getName().getIdentifier());
    location = word(on->getLoc());
    mlirgoPrefetchGeneration(op); // Go is about to make handles
    for (size_t i = 0; i < std::min<size_t>(on->getNumOperands(), std::size(operands)); i++) {
      operands[i] = word(on->getOperand(i));
      mlirgoPrefetchGeneration(operands[i]);
    }
  }
  Job(const Job &) = delete;
  ~Job() { free(reinterpret_cast<void *>(longOut)); }

  Job &with(ArrayRef<uintptr_t> words) {
    list = word(words.data());
    count = words.size();
    return *this;
  }

  uintptr_t run(uintptr_t first = 0, uintptr_t second = 0) {
    a = first;
    b = second;
    caller = mlirgoLeaveCall();
    mayExit = !caller.holdsLock && (caller.context || mlirgoInFiber());
    mlirgoOnThreadStack(enterGo, this);
    if (abandon)
      mlirgoInterruptFiber();
    mlirgoReenterCall(caller);
    return answer;
  }

  ArrayRef<uintptr_t> results() const { return {longOut ? &at<uintptr_t>(longOut) : out, outCount}; }

  // abandonCaller does what the C frames between two of Go's will never get to.
  void abandonCaller() const {
    insideJob = nested;
    if (caller.context)
      mlirgoEndReport(caller.context, caller.report, true);
  }

private:
  MlirgoCall caller = {};

  static void enterGo(void *data) {
    auto *job = static_cast<Job *>(data);
    job->nested = insideJob;
    job->mayExit |= job->nested && !job->caller.holdsLock;
    insideJob = true;
    mlirgoDoJob(word<MlirgoJob>(job));
    insideJob = job->nested;
  }
};

// Pool runs in line what a job's Go code starts. Go does one job of a context at
// a time, so a job that waited for other threads could wait for ever.
class Pool final : public llvm::ThreadPoolInterface {
  llvm::DefaultThreadPool threads;

  void asyncEnqueue(llvm::unique_function<void()> task, llvm::ThreadPoolTaskGroup *group) override {
    if (insideJob)
      task();
    else if (group)
      threads.async(*group, std::move(task));
    else
      threads.async(std::move(task));
  }

public:
  void wait() override { threads.wait(); }
  void wait(llvm::ThreadPoolTaskGroup &group) override {
    if (!insideJob)
      threads.wait(group);
  }
  unsigned getMaxConcurrency() const override { return threads.getMaxConcurrency(); }

  static void give(MLIRContext *context) {
    static Pool &pool = *new Pool;
    bool enabled = context->isMultithreadingEnabled();
    context->disableMultithreading();
    context->setThreadPool(pool);
    context->enableMultithreading(enabled);
  }
};

// Thunks makes plain functions that call target with a word in front. MLIR tells
// the static methods of an interface nothing of their op, so each needs its own.
template <size_t Capacity, auto target> class Thunks;

template <size_t Capacity, typename Result, typename... Args, Result (*target)(uintptr_t, Args...)> class Thunks<Capacity, target> {
  using Function = Result (*)(Args...);
  static inline uintptr_t words[Capacity];

  template <size_t I> static Result thunk(Args... args) { return target(words[I], args...); }

  template <size_t... I> static Function thunkAt(size_t index, std::index_sequence<I...>) {
    static constexpr Function all[] = {thunk<I>...};
    return all[index];
  }

public:
  // bind returns null if all are taken.
  static Function bind(uintptr_t bound) {
    static std::mutex mutex;
    static size_t used;
    std::lock_guard lock(mutex);
    size_t index = std::find(words, words + used, bound) - words;
    if (index == Capacity)
      return nullptr;
    if (index == used)
      words[used++] = bound;
    return thunkAt(index, std::make_index_sequence<Capacity>());
  }
};
