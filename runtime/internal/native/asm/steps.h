// Batches of calls to MLIR's AsmParser and AsmPrinter. Go decides what to call,
// and puts many calls into one batch, since each crossing into C has its price.
#ifndef MLIRGO_ASM_STEPS_H
#define MLIRGO_ASM_STEPS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// What a parser's step does, with what it takes -> what it puts out. An operand
// is four words. A string is its length and then its bytes.
enum MlirgoParse {
  MLIRGO_PARSE_TOKEN,              // arg: the punctuation's first byte, or MLIRGO_ARROW
  MLIRGO_PARSE_KEYWORD,            // text
  MLIRGO_PARSE_ANY_KEYWORD,        // -> string
  MLIRGO_PARSE_STRING,             // -> string
  MLIRGO_PARSE_SYMBOL_NAME,        // -> StringAttr
  MLIRGO_PARSE_INTEGER,            // arg: bits, plus MLIRGO_SIGNED -> value
  MLIRGO_PARSE_BIG_INTEGER,        // -> string, in decimal
  MLIRGO_PARSE_FLOAT,              // -> the bits of a double
  MLIRGO_PARSE_DIMENSIONS,         // arg: whether an "x" ends them -> sizes
  MLIRGO_PARSE_AFFINE_MAP,         // -> AffineMapAttr
  MLIRGO_PARSE_TYPE,               // -> type
  MLIRGO_PARSE_TYPES,              // -> types
  MLIRGO_PARSE_ARROW_TYPES,        // -> types
  MLIRGO_PARSE_STRIPPED_TYPE,      // text: "dialect.mnemonic" -> type
  MLIRGO_PARSE_ATTRIBUTE,          // a: its type; arg: the byte that an optional one starts with, or 0 -> attribute
  MLIRGO_PARSE_STRIPPED_ATTRIBUTE, // a: its type; text: "dialect.mnemonic" -> attribute
  MLIRGO_PARSE_DENSE_ARRAY,        // arg: bits, plus MLIRGO_FLOAT -> attribute
  MLIRGO_PARSE_SPEC_END,           // of a DialectAsmParser -> where its text ends, or 0 if that is stripped
  MLIRGO_PARSE_OPAQUE,             // reads nothing. arg: whether it is a type; a: an attribute's type; text: "dialect.text" -> type or attribute
  MLIRGO_PARSE_ERROR,              // a: position, or 0 for the name; text
  // These need an OpAsmParser.
  MLIRGO_PARSE_OPERAND,        // -> operand
  MLIRGO_PARSE_OPERANDS,       // -> operands
  MLIRGO_PARSE_ARGUMENT,       // -> operand, type, location
  MLIRGO_PARSE_REGION,         // words: arguments as above -> a new Region, whether it has a block
  MLIRGO_PARSE_SUCCESSOR,      // -> block
  MLIRGO_PARSE_ATTR_DICT,      // arg: whether it has a keyword -> each name and attribute that the op has so far
  MLIRGO_PARSE_PROP_DICT,      // -> attribute
  MLIRGO_PARSE_INDEX_LIST,     // arg: the opening bracket -> integers, flags, operands
  MLIRGO_PARSE_FUNCTION,       //
  MLIRGO_PARSE_NEW_MODULE,     // reads nothing -> an empty module at the op's location
  MLIRGO_PARSE_TAKE_BODY,      // reads nothing. a: that module -> a new Region with its blocks
  MLIRGO_PARSE_ENSURE_BLOCK,   // a: region; text: the terminator's name, if it gets one
  MLIRGO_PARSE_ADD_OPERANDS,   // words: each operand and its type
  MLIRGO_PARSE_ADD_TYPES,      // words
  MLIRGO_PARSE_ADD_ATTRIBUTE,  // a: attribute; words: its name. The op's dictionary goes first
  MLIRGO_PARSE_ADD_REGION,     // a: a region to own, or 0 for an empty one
  MLIRGO_PARSE_ADD_SUCCESSORS, // words
  MLIRGO_PARSE_INFER_TYPES,    //
};

// What a printer's step does.
enum MlirgoPrint {
  MLIRGO_PRINT_NOTHING,
  MLIRGO_PRINT_NEWLINE,
  MLIRGO_PRINT_FLOAT,                  // a: the bits of a double; arg: 32 or 64
  MLIRGO_PRINT_TYPE,                   // a
  MLIRGO_PRINT_STRIPPED_TYPE,          // a; text: "dialect.mnemonic"
  MLIRGO_PRINT_ATTRIBUTE,              // a
  MLIRGO_PRINT_ATTRIBUTE_WITHOUT_TYPE, // a
  MLIRGO_PRINT_STRIPPED_ATTRIBUTE,     // a; text: "dialect.mnemonic"
  MLIRGO_PRINT_DENSE_ARRAY,            // a
  MLIRGO_PRINT_ARROW_TYPES,            // words
  // These need an OpAsmPrinter.
  MLIRGO_PRINT_OPERAND,   // a
  MLIRGO_PRINT_ARGUMENT,  // a
  MLIRGO_PRINT_SUCCESSOR, // a
  MLIRGO_PRINT_REGION,    // a; arg: MLIRGO_ARGUMENTS, MLIRGO_TERMINATOR
  MLIRGO_PRINT_ATTR_DICT, // a: op; arg: MLIRGO_KEYWORD, MLIRGO_INHERENT; text: the names to leave out, each ended by a zero
  MLIRGO_PRINT_PROP_DICT, // a: op; text: likewise
  MLIRGO_PRINT_FUNCTION,  // a: op
};

// The bits of a step's arg, and of what mlirgoDescribeOp says of a region.
enum {
  MLIRGO_ARROW = 1,
  MLIRGO_SIGNED = 1 << 8,
  MLIRGO_FLOAT = 1 << 9,
  MLIRGO_ARGUMENTS = 1,
  MLIRGO_TERMINATOR = 2,
  MLIRGO_KEYWORD = 1,
  MLIRGO_INHERENT = 2,
  MLIRGO_HAS_BLOCK = 1,
  MLIRGO_BARE_END = 2, // its first block ends in an op without operands, results or attributes
};

// A part of a batch's bytes or words.
typedef struct {
  uint32_t start, end;
} MlirgoSpan;

typedef struct {
  uint8_t what;
  bool optional; // what it parses may be absent
  bool done;     // set if it has parsed something
  uint32_t arg;
  uintptr_t a;
  MlirgoSpan text, words;
  MlirgoSpan out; // a printer writes these bytes first; a parser sets it to the words that it put out
  uintptr_t at;   // set to the parser's position before the step
} MlirgoStep;

// The addresses in a batch are of Go's memory, and are valid during one call.
typedef struct {
  uintptr_t steps, count, bytes, words;
  uintptr_t out, capacity; // if the words do not fit, out is set to memory from malloc
  uintptr_t length;        // set to how many were put out
  uintptr_t at;            // set to the parser's position after the last step
} MlirgoBatch;

// mlirgoRunParser stops at the first step that fails, and then returns false.
// state is the OperationState, if an op is being parsed.
bool mlirgoRunParser(uintptr_t parser, uintptr_t state, uintptr_t batch);

void mlirgoRunPrinter(uintptr_t printer, uintptr_t batch);

// mlirgoDescribeOp puts out how many operands, results, regions and successors
// the op has; then its first slots of properties, its operands, their types, its
// results' types, each region with its bits, and its successors.
void mlirgoDescribeOp(uintptr_t op, uintptr_t slots, uintptr_t batch);

void mlirgoDeleteRegion(uintptr_t region);

#ifdef __cplusplus
}
#endif

#endif
