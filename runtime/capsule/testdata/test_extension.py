"""Tests package capsule from Python's side. "make test-python" builds testext and runs this."""

import ctypes
import faulthandler
import gc
import importlib.util
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import warnings
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import testext as go
from mlir import ir
from mlir.passmanager import PassManager

TEXT = """
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  %unused = arith.muli %x, %x : i32
  return %sum : i32
^dead:
  %twice = arith.addi %x, %x : i32
  return %twice : i32
}
func.func private @g()
"""
INVALID = "operation has been invalidated"


def parse() -> Any:
    return ir.Module.parse(TEXT, ir.Context())


def ops_of(module: Any, block: int = 0) -> list[Any]:
    return list(module.body.operations[0].regions[0].blocks[block].operations)


def live_contexts() -> tuple[int, int]:
    gc.collect()
    return ir.Context._get_live_count(), go.live_contexts()


def python(source: str, path: str = "") -> str:
    env = dict(os.environ, PYTHONPATH=os.environ["PYTHONPATH"] + os.pathsep + path)
    command = [sys.executable, "-c", source]
    return subprocess.check_output(command, env=env, text=True, timeout=120)


class Case(unittest.TestCase):
    def tearDown(self) -> None:
        go.forget()
        gc.collect()
        self.assertEqual(live_contexts()[1], 0)


class Conversions(Case):
    def test_every_kind_round_trips(self) -> None:
        module = parse()
        add = ops_of(module)[1]
        entry, dead = module.body.operations[0].regions[0].blocks
        with module.context:
            d0 = ir.AffineDimExpr.get(0)
            cases = [
                (go.module, module),
                (go.operation, add),
                (go.operation, add.operation),
                (go.addi, add),
                (go.block, dead),
                (go.value, add.result),
                (go.value, entry.arguments[0]),
                (go.type, ir.Type.parse("memref<?xf32>")),
                (go.integer_type, ir.IntegerType.get_signless(7)),
                (go.attribute, ir.Attribute.parse("dense<1> : tensor<2xi8>")),
                (go.location, ir.Location.file("a.py", 1, 2)),
                (go.affine_expr, d0 + 3),
                (go.affine_map, ir.AffineMap.get_permutation([1, 0])),
                (go.integer_set, ir.IntegerSet.get(1, 0, [d0], [False])),
            ]
        for echo, obj in cases:
            for sent in obj, obj._CAPIPtr, SimpleNamespace(_CAPIPtr=obj._CAPIPtr):
                with self.subTest(echo.__name__, sent=type(sent).__name__):
                    back, printed = echo(sent)
                    self.assertEqual(back, obj)
                    if echo not in (go.value, go.block):  # Python adds to these
                        self.assertEqual(printed.strip(), str(obj).strip())
        self.assertIs(go.module(module)[0], module)
        self.assertIs(go.context(module.context), module.context)
        self.assertIs(go.context(module.context._CAPIPtr), module.context)
        self.assertIsInstance(go.type(add.result.type)[0], ir.IntegerType)

    def test_one_context_has_one_go_value(self) -> None:
        a, other = parse(), parse()
        self.assertTrue(go.same_context(a, ir.Module.parse(TEXT, a.context)))
        self.assertFalse(go.same_context(a, other))

    def test_plain_values(self) -> None:
        values = (True, -128, 2**64 - 1, 0.5, "é\0\udcff", b"\0\xff")
        self.assertEqual(go.plain(*values), values)
        self.assertEqual(go.nested({"a": (1, 2), "b": []}), {"a": [1, 2], "b": []})
        self.assertEqual(go.join("-", "a", "b"), "a-b")
        self.assertEqual(go.join("-"), "")
        self.assertIs(go.object(self), self)
        self.assertEqual(go.VERSION, 19)

    def test_wrong_arguments(self) -> None:
        module = parse()
        zero = ops_of(module)[0]
        cases: list[tuple[Any, tuple[Any, ...], str]] = [
            (go.module, (3,), r"module\(\) argument 1: expected mlir.ir.Module .* int"),
            (go.module, (None,), "but got NoneType"),
            (go.module, (zero,), 'named "mlir.ir.Module._CAPIPtr", .*ir.Operation'),
            (go.type, (zero.result._CAPIPtr,), "but got .mlir.ir.Value._CAPIPtr"),
            (go.module, (SimpleNamespace(_CAPIPtr=1),), "is not a capsule, but int"),
            (go.addi, (zero,), "expected arith.AddIOp, but got 'arith.constant'"),
            (go.integer_type, (ir.F32Type.get(module.context),), "but got f32"),
            (go.module, (), "got 0 arguments, but takes 1"),
            (go.join, (), "takes at least 1"),
            (go.join, ("", "a", 1), "argument 3: expected str, but got int"),
            (go.nested, ({"a": [1, 1.5]},), 'key "a": element 1: .*float'),
            (go.plain, (1, 0, 0, 0, "", b""), "expected bool"),
            (go.plain, (True, 0, 0, 0, "", 5), "argument 6"),
        ]
        for function, args, message in cases:
            with self.subTest(message), self.assertRaisesRegex(TypeError, message):
                function(*args)
        for numbers in (128, 0, 0), (0, -1, 0), (0, 2**64, 0), (0, 0, 1e300):
            with self.subTest(numbers), self.assertRaises(OverflowError):
                go.plain(True, *numbers, "", b"")

    def test_erased_in_python(self) -> None:
        module = parse()
        unused = ops_of(module)[2]
        result = unused.result
        unused.operation.erase()
        for echo, stale in (go.operation, unused), (go.value, result):
            with self.assertRaisesRegex(RuntimeError, INVALID):
                echo(stale)

    def test_unconvertible_function_fails_the_import(self) -> None:
        spec = importlib.util.spec_from_file_location("unconvertible", go.__file__)
        assert spec
        with self.assertRaisesRegex(TypeError, "unconvertible.bad: .* chan int"):
            importlib.util.module_from_spec(spec)

    def test_follows_allow_unregistered_dialects(self) -> None:
        context = ir.Context()
        with self.assertRaisesRegex(RuntimeError, "unregistered|not found|unknown"):
            go.parse(context, '"x.y"() : () -> ()')
        context.allow_unregistered_dialects = True
        self.assertIn("x.y", str(go.parse(context, '"x.y"() : () -> ()')))


class Errors(Case):
    def test_error_panic_and_goexit(self) -> None:
        module = parse()
        with self.assertRaisesRegex(RuntimeError, "^100% wrong$"):
            go.fail("100% wrong")
        with self.assertRaisesRegex(RuntimeError, "(?s)Go panic: on purpose.*main.go"):
            go.panic(module)
        with self.assertRaisesRegex(RuntimeError, r"goexit\(\) called runtime.Goexit"):
            go.goexit(module)
        with self.assertRaisesRegex(RuntimeError, ":1:1: .*nonsense"):
            go.parse(module.context, "nonsense")
        self.assertIs(go.module(module)[0], module)

    def test_exception_passes_through_go(self) -> None:
        error = KeyError("mine")

        def callback(op: Any) -> None:
            raise error

        with self.assertRaises(KeyError) as caught:
            go.visit(parse(), callback)
        self.assertIs(caught.exception, error)
        with self.assertRaises(RuntimeError) as wrapped:
            go.visit_by_pass(parse(), callback)
        self.assertIs(wrapped.exception.__cause__, error)

    def test_contexts_do_not_mix(self) -> None:
        a, b = parse(), parse()
        with self.assertRaisesRegex(RuntimeError, "belongs to another Context"):
            go.move_to_end(a.body.operations[1], b.body)

    def test_forked_child(self) -> None:
        go.module(parse())
        with warnings.catch_warnings(action="ignore"):
            child = os.fork()
        if child == 0:
            try:
                gc.collect()
                go.live_contexts()
            except RuntimeError as error:
                os._exit(7 if "forked child" in str(error) else 1)
            os._exit(2)
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), 7)


class Ownership(Case):
    def test_go_never_frees_what_python_owns(self) -> None:
        module = parse()
        detached = ir.Operation.parse("func.func private @h()", context=module.context)
        before = str(module)
        for function, args in [
            (go.close_module, (module,)),
            (go.erase, (module.operation,)),
            (go.erase, (detached,)),
            (go.move_to_end, (detached, module.body)),
        ]:
            with self.assertRaisesRegex(RuntimeError, "such as Python, owns it"):
                function(*args)
        with self.assertRaisesRegex(RuntimeError, "cannot close a Context from inside"):
            go.close_context(module.context)
        gc.collect()
        self.assertEqual(str(module), before)

    def test_arguments_expire(self) -> None:
        module = parse()
        go.keep(ops_of(module)[0])
        with self.assertRaisesRegex(RuntimeError, "callback that has returned"):
            go.kept()
        go.keep_object(module)
        with self.assertRaisesRegex(ValueError, "stale Object"):
            go.kept_object()
        go.retain_object(module)
        self.assertIs(go.kept_object(), module)

    def test_retaining_holds_the_owner(self) -> None:
        module = parse()
        owner = weakref.ref(module)
        go.retain(ops_of(module)[1])
        del module
        gc.collect()
        self.assertIn("arith.addi", go.kept())
        go.release()
        self.assertIsNone(owner())
        with self.assertRaisesRegex(RuntimeError, "stale Operation"):
            go.kept()

    def test_retaining_holds_a_detached_module_op(self) -> None:
        top = ir.Operation.parse(f"module {{ {TEXT} }}", context=ir.Context())
        go.retain(top.regions[0].blocks[0].operations[1])
        self.assertEqual(top.context._get_live_module_count(), 0)
        del top
        gc.collect()
        self.assertIn("@g", go.kept())

    def test_every_order_of_letting_go(self) -> None:
        for order in itertools.permutations(["context", "module", "op", "go"]):
            start = live_contexts()
            held = {"context": ir.Context()}
            held["module"] = go.parse(held["context"], TEXT)
            held["op"] = go.first(held["module"])
            go.retain(held["op"])
            held["go"] = None
            for name in order:
                del held[name]
                if name == "go":
                    go.forget()
                gc.collect()
                for left in held.keys() - {"context"}:
                    self.assertIn("@f", go.kept() if left == "go" else str(held[left]))
            self.assertEqual(live_contexts(), start, order)

    def test_module_is_handed_over_once(self) -> None:
        context = ir.Context()
        module, again, op = go.hand_over_all(context, TEXT)
        self.assertIs(module, again)
        with self.assertRaisesRegex(RuntimeError, "stale Operation"):
            go.kept()
        del module, again
        gc.collect()
        self.assertIn("@f", str(op))
        del op
        gc.collect()
        self.assertEqual(context._get_live_module_count(), 0)

    def test_detached_op_is_handed_over(self) -> None:
        module = parse()
        inserted, dropped = (go.clone(module.body.operations[1]) for _ in range(2))
        module.body.append(inserted)
        del inserted, dropped
        gc.collect()
        self.assertEqual([op.name.value for op in module.body], ["f", "g", "g"])

    def test_lent_op_keeps_its_go_module(self) -> None:
        op = go.lend(ir.Context(), TEXT)
        go.forget()
        self.assertEqual(live_contexts()[1], 1)
        self.assertIn("@f", str(op))

    def test_context_made_in_go(self) -> None:
        module = go.parse_alone(TEXT)
        self.assertEqual(live_contexts()[1], 0)  # Python alone has it now
        with module.context, ir.Location.unknown(), ir.InsertionPoint(module.body):
            ir.Operation.create("ub.poison", results=[ir.IndexType.get()])
        self.assertIs(go.module(module)[0], module)
        self.assertIn("ub.poison : index", str(module))

    def test_contexts_made_in_go_are_destroyed(self) -> None:
        class Mallinfo(ctypes.Structure):
            _fields_ = [("counts", ctypes.c_size_t * 10)]

        mallinfo = ctypes.CDLL(None).mallinfo2
        mallinfo.restype = Mallinfo

        def allocated() -> int:
            gc.collect()
            return int(mallinfo().counts[7])

        go.parse_alone(TEXT)
        start = allocated()
        modules = [go.parse_alone(TEXT) for _ in range(10)]
        full = allocated()
        modules.clear()
        self.assertLess(allocated() - start, (full - start) / 10)

    def test_ten_thousand_exchanges(self) -> None:
        start = live_contexts()
        most = 0
        for _ in range(200):
            context = ir.Context()
            for _ in range(25):
                module = go.parse(context, "func.func private @g()")
                self.assertIs(go.module(module)[0], module)
            del module
            self.assertEqual(context._get_live_module_count(), 0)
            most = max(most, ir.Context._get_live_count())
        del context
        self.assertLess(most - start[0], 50)
        self.assertEqual(live_contexts(), start)

    def test_exit_while_both_sides_hold_ir(self) -> None:
        source = f"""
import testext as go
from mlir import ir
made_in_go = go.parse_alone({TEXT!r})
lent = go.lend(ir.Context(), {TEXT!r})
go.retain(made_in_go.operation)
print(go.call_from_many(abs, 3))
"""
        self.assertEqual(python(source), "[0, 1, 2]\n")


class StaleWrappers(Case):
    def assert_invalid(self, *ops: Any) -> None:
        for op in ops:
            with self.assertRaisesRegex(RuntimeError, INVALID):
                str(op)

    def test_erasing_an_op_spares_the_others(self) -> None:
        module = parse()
        zero, add, unused, _ = ops_of(module)
        go.erase(unused)
        self.assert_invalid(unused)
        self.assertEqual(ops_of(module)[:2], [zero, add])
        self.assertTrue(module.operation.verify())

    def test_erasing_a_parent(self) -> None:
        module = parse()
        f, g = module.body.operations
        inner = ops_of(module)
        go.erase(f)
        self.assert_invalid(f, *inner)
        self.assertIn("@g", str(g))

    def test_erasing_a_block(self) -> None:
        module = parse()
        live, dead = ops_of(module), ops_of(module, 1)
        go.erase_block(module.body.operations[0].regions[0].blocks[1])
        self.assert_invalid(*dead)
        self.assertEqual(ops_of(module), live)

    def test_running_passes(self) -> None:
        module = parse()
        top, ops = module.operation, ops_of(module)
        go.run_passes(module, "canonicalize")
        self.assert_invalid(*ops)
        self.assertNotIn("arith", str(top))


class Threads(Case):
    def test_threads_share_contexts(self) -> None:
        contexts = [ir.Context(), ir.Context()]
        contexts[1].enable_multithreading(False)
        expected = go.visit(parse(), id)

        def work(n: int) -> None:
            module = go.parse(contexts[n % 2], TEXT)
            # Sleeping lets the others into Go while this call is under way.
            self.assertEqual(go.visit(module, lambda _: time.sleep(0.0001)), expected)
            go.erase(ops_of(module)[2])
            self.assertNotIn("muli", go.module(module)[1])

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(work, range(200)))

    def test_goroutines_call_back(self) -> None:
        self.assertEqual(go.call_from_many(lambda i: i * i, 50)[-1], 49 * 49)
        nested = go.call_from_many(lambda i: sum(go.call_from_many(abs, i)), 5)
        self.assertEqual(nested, [0, 0, 1, 3, 6])

    def test_goroutines_lose_the_gil_in_callbacks(self) -> None:
        def slow(i: int) -> int:
            time.sleep(0.005 * (i + 1))
            return i

        self.assertEqual(go.call_from_many(slow, 8), list(range(8)))

    def test_callbacks_run_on_the_calling_thread(self) -> None:
        module = parse()
        with module.context:
            go.visit(
                module, lambda _: self.assertIs(ir.Context.current, module.context)
            )

    def test_go_pass_in_a_threaded_context(self) -> None:
        module = ir.Module.parse(
            "".join(f"func.func private @f{i}()\n" for i in range(100)), ir.Context()
        )
        names: list[str] = []
        go.visit_by_pass(module, lambda op: names.append(op.opview.name.value))
        self.assertEqual(names, [f"f{i}" for i in range(100)])


class Movables(Case):
    def test_pass_manager(self) -> None:
        module = parse()
        manager, again = go.pass_manager(module.context, "canonicalize", False)
        self.assertIsInstance(manager, PassManager)
        self.assertIn("handed over", again)
        gc.collect()
        manager.run(module.operation)
        self.assertNotIn("arith", str(module))
        del module
        gc.collect()
        self.assertIn("canonicalize", str(manager))

    def test_engine(self) -> None:
        text = """
        func.func @square(%x: i32) -> i32 attributes {llvm.emit_c_interface} {
          %square = arith.muli %x, %x : i32
          return %square : i32
        }"""
        engine, again = go.engine(ir.Module.parse(text, ir.Context()))
        self.assertIn("handed over", again)
        gc.collect()
        x, square = (ctypes.c_int32 * 1)(7), (ctypes.c_int32 * 1)()
        engine.invoke("square", x, square)
        self.assertEqual(square[0], 49)

    def test_go_passes_stay_in_go(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "Go pass"):
            go.pass_manager(ir.Context(), "cse", True)


class OtherInstalls(unittest.TestCase):
    def test_second_copy(self) -> None:
        name, other = "libMLIRPythonCAPI.so.19.1", "libMLIRSecondCAPI.so.19.1"
        library = Path(ir.__file__).parent / "_mlir_libs" / name
        with tempfile.TemporaryDirectory() as folder:
            for file, copy in (library, other), (Path(go.__file__), "testext.so"):
                code = file.read_bytes().replace(name.encode(), other.encode())
                Path(folder, copy).write_bytes(code)
            source = f"""
import ctypes, sys
from mlir import ir
ctypes.CDLL({folder!r} + "/{other}")
sys.path.insert(0, {folder!r})
import testext as go
try:
    go.module(ir.Module.parse("", ir.Context()))
except ImportError as error:
    print(error)
print(go.join("-", "text", "crosses"))
"""
            self.assertRegex(
                python(source),
                f"two copies .*{other}, .*libMLIRPythonCAPI.*env --python .*\ntext-crosses",
            )

    def test_prefix(self) -> None:
        # Renames a copy of the bindings, as building with another prefix would.
        with tempfile.TemporaryDirectory() as folder:
            package = Path(folder, "vndr")
            shutil.copytree(Path(ir.__file__).parent, package, copy_function=os.symlink)
            for extension in package.glob("_mlir_libs/_mlir*.so"):
                code = extension.read_bytes().replace(b"mlir.ir", b"vndr.ir")
                extension.unlink()
                extension.write_bytes(code.replace(b"mlir.dialects", b"vndr.dialects"))
            source = """
import testext as go
from vndr import ir
module = ir.Module.parse("", ir.Context())
try:
    go.module(module)
except TypeError as error:
    print(error)
go.set_prefix("vndr")
print(go.module(module)[0] is module)
"""
            self.assertRegex(python(source, folder), r'SetPrefix\("vndr"\)\nTrue')


if __name__ == "__main__":
    faulthandler.dump_traceback_later(300, exit=True)  # a deadlock must fail
    unittest.main()
