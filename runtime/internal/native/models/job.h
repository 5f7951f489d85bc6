// What the C++ of this package asks of Go.
#ifndef MLIRGO_JOB_H
#define MLIRGO_JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The kinds of job, with the arguments a and b and the answer of each.
typedef enum {
  // For a dialect.
  MLIRGO_LOAD,                // a: the new dialect, to fill
  MLIRGO_UNLOAD,              // its context is being destroyed
  MLIRGO_PARSE_OWN_TYPE,          // a: parser. Answer: type
  MLIRGO_PARSE_OWN_ATTR,          // a: parser, b: the type after it. Answer: attribute
  MLIRGO_PRINT_OWN_TYPE,          // a: printer, b: type
  MLIRGO_PRINT_OWN_ATTR,          // a: printer, b: attribute
  MLIRGO_TYPE_ALIAS,          // a: type. Answer: identifier
  MLIRGO_ATTR_ALIAS,          // a: attribute. Answer: identifier
  MLIRGO_CONSTANT,            // op: a module to build in, a: attribute, b: type. Answer: op
  MLIRGO_CAST_FOR_CALL,       // op: a module to build in, a: value, b: type. Answer: op
  MLIRGO_VERIFY_OP_ATTR,      // list: name and value
  MLIRGO_VERIFY_ARGUMENT_ATTR, // list: name and value, a: index
  MLIRGO_VERIFY_RESULT_ATTR,  // likewise
  MLIRGO_PATTERN,             // member: which one, a: rewriter, b: the op that bounds its changes

  // For one of its ops.
  MLIRGO_PARSE,             // a: parser, b: OperationState, list: its Trail, if it has scripts. Answer: see below
  MLIRGO_PRINT,             // a: printer
  MLIRGO_SCRIPT,            // Answer: see script.hpp
  MLIRGO_CHECK,             // what follows from the op's key (see keys.hpp)
  MLIRGO_VERIFY,            //
  MLIRGO_VERIFY_REGIONS,    //
  MLIRGO_VERIFY_SYMBOLS,    // a: SymbolTableCollection
  MLIRGO_FOLD,              // list: operands, then their constants. Out: results
  MLIRGO_INFER,             // a: whether to emit errors. Out: types
  MLIRGO_EFFECTS,           // Out: a kind and a value for each
  MLIRGO_SPECULATABLE,      //
  MLIRGO_IS_DECLARATION,    //
  MLIRGO_CAN_DISCARD,       //
  MLIRGO_CAN_INLINE,        //
  MLIRGO_SIGNATURE,         // Answer: function type
  MLIRGO_SUCCESSOR,         // list: as for a fold. Answer: block
  MLIRGO_RESULT_NAMES,      // Out: identifiers
  MLIRGO_ARGUMENT_NAMES,    // a: region. Out: identifiers
  MLIRGO_CONVERT_PROPERTY,  // a: slot, b: attribute. Answer: attribute
  MLIRGO_READ_PROPERTY,     // a: slot, b: bytecode reader. Answer: attribute
  MLIRGO_WRITE_PROPERTY,    // a: slot, b: bytecode writer, list: its attribute
} MlirgoJobKind;

enum {
  MLIRGO_INLINE_ANSWERS = 4,
  MLIRGO_MOST_SLOTS = 255,          // MLIR keeps their number in a byte
  MLIRGO_MOST_INFERRING_OPS = 2048, // in one process
};

// MlirgoJob is one call of Go. Its answer is 0 for no or failure.
typedef struct {
  uint32_t kind;
  uint32_t dialect, member; // indexes into Go's tables
  uintptr_t context, op, a, b;
  uintptr_t list; // the address of count words
  size_t count;
  // What a hook is likely to ask of op first. An operand is 0 past the last.
  uintptr_t name, location, operands[4];

  // Where the job comes from.
  bool nested;   // another job's Go code led to it
  bool mayExit;  // its goroutine may exit, since the C between it and its Go caller can be abandoned
  bool threaded; // the context's threads are on

  uintptr_t answer;
  // A list comes back in out if it fits, and else in memory from malloc.
  size_t outCount;
  uintptr_t out[MLIRGO_INLINE_ANSWERS], longOut;
  bool abandon; // a hook failed where MLIR cannot be told, so stop the pass if possible
} MlirgoJob;

// The answers of MLIRGO_PARSE. Go has peeked if it has read the text itself, and not only through steps.
enum { MLIRGO_PARSED = 1, MLIRGO_PARSED_BY_PEEKING };

// The flags of an op's model.
enum {
  MLIRGO_OPTIONAL_SYMBOL = 1 << 0,
  MLIRGO_DECLARED_IF_EMPTY = 1 << 1,
  MLIRGO_OWN_BODY_CHECK = 1 << 2,
  MLIRGO_BOUND_TO_PARENT = 1 << 3, // it may lie only in certain ops
  MLIRGO_RETURNS = 1 << 4,         // it ends a function, with its operands as the results
  MLIRGO_JUMPS = 1 << 5,           // it is a branch that passes all its operands to its one successor
  MLIRGO_INFERS_FROM_KEY = 1 << 6, // ODS alone tells its result types
};

// What a slot of an op's properties holds.
enum {
  MLIRGO_SLOT_REQUIRED = 1 << 0,
  MLIRGO_SLOT_PROPERTY = 1 << 1, // no attribute to MLIR
  MLIRGO_SLOT_SEGMENTS = 1 << 2,
  MLIRGO_SLOT_BY_KIND = 1 << 3, // checks see its class and type, but not its value
  MLIRGO_SLOT_CONSTANT = 1 << 4, // the op folds to it
};

// These have the values of the Go tables.
enum { MLIRGO_SINGLE, MLIRGO_OPTIONAL, MLIRGO_VARIADIC, MLIRGO_NESTED };
enum { MLIRGO_ON_OP, MLIRGO_ON_OPERAND, MLIRGO_ON_RESULT, MLIRGO_ON_ATTR };
enum { MLIRGO_ALLOCATE, MLIRGO_FREE, MLIRGO_READ, MLIRGO_WRITE };

// What a parameter of a type or attribute holds, inside any lists.
enum { MLIRGO_HOLDS_DATA, MLIRGO_HOLDS_TYPES, MLIRGO_HOLDS_ATTRS };

#endif
