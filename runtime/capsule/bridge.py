"""The Python half of package capsule, which embeds this file."""

import atexit
import gc
import glob
import importlib
import os
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

# Go sets this. Its first argument is a pin's key, or one of the verbs below.
enter: Callable[..., Any] = globals()["enter"]
UNPIN, COLLECT, EXIT = -1, -2, -3

_pid = os.getpid()
# Each holder, with what it keeps alive, by its id.
_kept: dict[int, tuple[object, object]] = {}
_sweep_at = 0
_immortal: list[object] = []


def _notify(*args: int) -> None:
    # Go's threads do not survive a fork.
    if os.getpid() == _pid:
        enter(*args)


def _on_gc(phase: str, info: dict[str, int]) -> None:
    if phase == "stop" and info["generation"] == 2:
        sweep()
        _notify(COLLECT)


def start() -> None:
    # Python waits at exit for the thread that imported this, so no worker of Go's may.
    importlib.import_module("threading")
    gc.callbacks.append(_on_gc)
    atexit.register(_notify, EXIT)


class Pin:
    """Keeps a Go value alive."""

    def __init__(self, key: int) -> None:
        self.key = key

    def __del__(self) -> None:
        _notify(UNPIN, self.key)


def function(name: str, doc: str, pin: Pin) -> Callable[..., Any]:
    def call(*args: Any) -> Any:
        if os.getpid() != _pid:
            raise RuntimeError(
                f"{name}() cannot run in a forked child, where Go would hang: "
                "use multiprocessing's 'spawn' start method"
            )
        return enter(pin.key, *args)

    call.__name__ = call.__qualname__ = name
    call.__doc__ = doc
    return call


def keep(holder: object, held: object) -> None:
    """Keeps held alive as long as holder is in use.

    Most of nanobind's classes take no weak reference and no attribute. So this
    holds both, and sweep lets them go once nothing else refers to holder.
    """
    if holder is not held:
        _kept[id(holder)] = holder, held
    if len(_kept) >= _sweep_at:
        sweep()


def _references(entry: tuple[object, object]) -> int:
    return sys.getrefcount(entry[0])


_UNUSED = _references((object(), None))


def sweep() -> None:
    global _sweep_at
    # What one holder kept may be another, so this goes on until none is unused.
    while unused := [k for k, e in _kept.copy().items() if _references(e) <= _UNUSED]:
        for key in unused:
            # Letting go runs Python code, which may have found a holder again.
            if key in _kept and _references(_kept[key]) <= _UNUSED:
                _release(key)
    _sweep_at = 2 * len(_kept) + 8


def _release(key: int) -> None:
    holder, held = _kept.pop(key)
    del holder  # first, since it may use held as it goes
    del held


def adopt(package: str, context: Any, destroyer: Pin) -> None:
    """Makes a context of Go's behave as one that Python created."""
    keep(context, destroyer)
    libs = importlib.import_module(package + "._mlir_libs")
    context.append_dialect_registry(libs.get_dialect_registry())
    context.load_all_available_dialects()
    if everything := getattr(libs, "_mlirRegisterEverything", None):
        everything.register_llvm_translations(context)


def check_not_erased(ir: Any, obj: Any) -> None:
    # Only an op's wrapper knows that it was erased, and then raises.
    op = obj
    while isinstance(op, (ir.Value, ir.Block)):
        op = op.owner
    if op is not obj:
        _ = op._CAPIPtr


def owner_of(ir: Any, context: Any, op_capsule: Any, module_capsule: Any) -> Any:
    """Returns the object that frees the tree under an op, as far as it can be found."""
    op = ir.Operation._CAPICreate(op_capsule)
    if op is not ir.Operation._CAPICreate(op_capsule):
        return None  # these bindings keep no table of their wrappers
    try:
        _ = op.parent
    except ValueError:
        return op  # it is detached, and so owns itself
    if op.name != "builtin.module":
        return None
    count = context._get_live_module_count()
    module = ir.Module._CAPICreate(module_capsule)
    if context._get_live_module_count() > count:
        _immortal.append(module)  # it was not Python's, so Python must not free it
    return module


def wrapped_ops(context: Any) -> list[Any]:
    if not hasattr(context, "_get_live_operation_objects"):
        return []
    return [op._CAPIPtr for op in context._get_live_operation_objects()]


def block_of(op: Any, region: int, block: int) -> Any:
    return op.regions[region].blocks[block]


def create(package: str, qualified: str, capsule: Any) -> Any:
    module, _, name = qualified.partition(".")
    cls = getattr(importlib.import_module(f"{package}.{module}"), name)
    made = cls._CAPICreate(capsule)
    if name == "ExecutionEngine" and not isinstance(made, cls):
        # invoke and its like are methods of a subclass that no capsule can make.
        methods = {k: v for k, v in vars(cls).items() if not k.startswith("__")}
        methods["__getattr__"] = lambda self, attr: getattr(self._engine, attr)
        engine, made = made, type(name, (), methods)()
        made._engine = engine
    return made.maybe_downcast() if hasattr(made, "maybe_downcast") else made


def execute(name: str, source: str) -> types.ModuleType:
    module = types.ModuleType(name)
    code = compile(source, f"<{name}>", "exec")
    sys.modules[name] = module
    exec(code, vars(module))  # noqa: S102
    return module


def describe(error: BaseException) -> tuple[str, str]:
    return str(error), "".join(traceback.format_exception(error))


def guard_imports(ours: str, message: str, placeholder: str) -> None:
    """Refuses to load bindings whose library of MLIR is not the file ours."""

    def find_spec(name: str, path: list[str] | None, target: object = None) -> None:
        if not name.endswith("._mlir_libs._mlir"):
            return
        for folder in path or []:
            theirs = sorted(glob.glob(glob.escape(folder) + "/lib*CAPI*.so*"))
            if theirs and not any(os.path.samefile(ours, file) for file in theirs):
                raise ImportError(message.replace(placeholder, theirs[0]))

    finder: Any = types.SimpleNamespace(find_spec=find_spec)
    sys.meta_path.insert(0, finder)


def unbuffer() -> None:
    """An embedded interpreter is never finalized, so it would lose buffered output."""
    for stream in sys.stdout, sys.stderr:
        if stream is not None and hasattr(stream, "reconfigure"):
            stream.reconfigure(line_buffering=True)
