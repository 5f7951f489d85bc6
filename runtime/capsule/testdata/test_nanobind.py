"""Tests bridge.py's keep-alives on jaxlib's classes, which nanobind made."""

import gc
import pathlib
import types
import unittest
import weakref
from collections.abc import Callable, Iterator
from typing import Any

from jaxlib.mlir import ir

bridge = types.ModuleType("bridge")
vars(bridge)["enter"] = lambda *args: None
exec((pathlib.Path(__file__).parent.parent / "bridge.py").read_text(), vars(bridge))  # noqa: S102
bridge.start()


class Held:
    module: object


def holders() -> Iterator[Callable[[], tuple[object, object]]]:
    """Yields a function for each class, which makes an object and what it needs to stay valid."""

    def module() -> Any:
        context = ir.Context()
        context.allow_unregistered_dialects = True
        return ir.Module.parse('%0 = "a.b"() : () -> i32', context)

    def first(m: Any) -> Any:
        return m.body.operations[0].operation

    yield lambda: (ir.Context(), None)
    yield lambda: (first(m := module()), m)
    yield lambda: (first(m := module()).results[0], m)
    yield lambda: ((m := module()).body, m)


class KeepTest(unittest.TestCase):
    def test_some_of_these_classes_take_no_weak_reference(self) -> None:
        with self.assertRaises(TypeError):
            for make in holders():
                weakref.ref(make()[0])

    def test_held_lives_exactly_as_long_as_its_holder(self) -> None:
        for make in holders():
            holder, module = make()
            with self.subTest(type(holder).__name__):
                held = Held()
                held.module = module
                watch = weakref.ref(held)
                bridge.keep(holder, held)
                del held, module
                gc.collect()
                self.assertIsNotNone(watch())
                del holder
                gc.collect()
                self.assertIsNone(watch())

    def test_contexts_do_not_pile_up_without_the_collector(self) -> None:
        gc.disable()
        self.addCleanup(gc.enable)
        before = ir.Context._get_live_count()
        for _ in range(200):
            bridge.keep(ir.Context(), Held())
        self.assertLess(ir.Context._get_live_count() - before, 20)


if __name__ == "__main__":
    unittest.main()
