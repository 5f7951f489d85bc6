// Package mlir builds, reads and changes MLIR's IR. It has the builtin types and
// attributes. The ops of each dialect are in a generated package, such as
// dialects/arith, and packages pass, rewrite, jit and capsule do the rest.
//
// # Building
//
// Start with [NewContext]. Get a [Module] from [Context.NewModule],
// [Context.ParseModule] or [Context.ParseFile]. [Module.Build] provides a
// [Builder], which every function that makes an op takes first. Building does
// not verify: call [Module.Verify] at the end.
//
// The common types are methods of the context, such as [Context.I32]. Other types,
// attributes and locations come from the functions named New, or from
// [Context.ParseType] and [Context.ParseAttribute].
//
// # Reading and changing
//
// An [Operation] holds regions, a [Region] holds blocks, and a [Block] holds ops.
// A [Value] is an op's result or a block's argument. A list has a count, an index
// and an iterator, as in NumResults, Result and Results. What may be absent comes
// with a bool.
//
// [Operation.Preorder], [Operation.Postorder] and [Operation.Inspect] walk a tree,
// and the loop may change it.
//
// A view, such as arith.AddIOp, gives an op's members their names and Go types.
// [All] finds the ops of one view, [As] tests one op, and [Operation.View] serves a
// type switch. [Operation.Schema] has an op's traits and interfaces. Views and
// schemas exist only for the dialects whose packages the program imports; the other
// upstream dialects still parse, verify and print.
//
// A [Type] or an [Attribute] holds a concrete Go type, so take it apart with a type
// assertion, and compare it with ==.
//
// # Lifetimes
//
// A context owns all its IR, and serves one goroutine at a time. Ops, regions,
// blocks, values and views are handles: small values that work as map keys. A handle
// goes stale when its IR is erased, and also when a pass or a rewrite runs over it,
// so look ops up again afterwards. Types, attributes and locations last as long as
// the context.
//
// # Errors
//
// What depends on input, such as parsing and verifying, returns an [*Error] with
// MLIR's diagnostics. Misuse, such as a stale handle or a bad index, panics with one
// and changes no IR. [Try] and [Module.Build] return that panic as an error.
package mlir
