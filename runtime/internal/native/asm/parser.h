// The steps that any parser can take.
#ifndef MLIRGO_ASM_PARSER_H
#define MLIRGO_ASM_PARSER_H

#include "llvm/ADT/StringExtras.h"

#include "stripped.h"

namespace mlirgo::syntax {

// A step's result has no value if what is optional is absent.
inline OptionalParseResult ifPresent(ParseResult result) { return succeeded(result) ? OptionalParseResult(success()) : std::nullopt; }

class Parser {
public:
  Parser(AsmParser &parser, Batch &batch) : parser(parser), batch(batch) {}

  OptionalParseResult take(const MlirgoStep &step) {
    Type type;
    Attribute attribute;
    switch (step.what) {
    case MLIRGO_PARSE_TOKEN:
      return token(step);
    case MLIRGO_PARSE_KEYWORD:
      return step.optional ? ifPresent(parser.parseOptionalKeyword(batch.bytes(step.text))) : parser.parseKeyword(batch.bytes(step.text));
    case MLIRGO_PARSE_ANY_KEYWORD: {
      StringRef keyword;
      return put(step.optional ? ifPresent(parser.parseOptionalKeyword(&keyword)) : parser.parseKeyword(&keyword), keyword);
    }
    case MLIRGO_PARSE_STRING: {
      std::string text;
      return put(step.optional ? ifPresent(parser.parseOptionalString(&text)) : parser.parseString(&text), text);
    }
    case MLIRGO_PARSE_SYMBOL_NAME: {
      StringAttr name;
      return put(step.optional ? ifPresent(parser.parseOptionalSymbolName(name)) : parser.parseSymbolName(name), name);
    }
    case MLIRGO_PARSE_INTEGER:
      return integer(step);
    case MLIRGO_PARSE_BIG_INTEGER: {
      APInt value;
      OptionalParseResult result = step.optional ? parser.parseOptionalInteger(value) : parser.parseInteger(value);
      return put(result, llvm::toString(value, 10, /*Signed=*/true));
    }
    case MLIRGO_PARSE_FLOAT: {
      double value = 0;
      ParseResult result = parser.parseFloat(value);
      batch.putWord(llvm::bit_cast<uint64_t>(value));
      return result;
    }
    case MLIRGO_PARSE_DIMENSIONS: {
      SmallVector<int64_t> sizes;
      ParseResult result = parser.parseDimensionList(sizes, /*allowDynamic=*/true, step.arg);
      for (int64_t size : sizes)
        batch.putWord(size);
      return result;
    }
    case MLIRGO_PARSE_AFFINE_MAP: {
      AffineMap map;
      return parser.parseAffineMap(map) ? failure() : put(success(), AffineMapAttr::get(map));
    }
    case MLIRGO_PARSE_TYPE:
      return put(step.optional ? parser.parseOptionalType(type) : parser.parseType(type), type);
    case MLIRGO_PARSE_TYPES:
    case MLIRGO_PARSE_ARROW_TYPES: {
      SmallVector<Type> types;
      ParseResult result = step.what == MLIRGO_PARSE_TYPES ? parser.parseTypeList(types) : parser.parseOptionalArrowTypeList(types);
      batch.putAll(types);
      return result;
    }
    case MLIRGO_PARSE_STRIPPED_TYPE:
      return put(strippedType(batch.bytes(step.text), type), type);
    case MLIRGO_PARSE_ATTRIBUTE:
      return put(anyAttribute(step, attribute), attribute);
    case MLIRGO_PARSE_STRIPPED_ATTRIBUTE:
      return put(strippedAttribute(batch.bytes(step.text), handleAt<Type>(step.a), attribute), attribute);
    case MLIRGO_PARSE_DENSE_ARRAY:
      return put(parser.parseCustomAttributeWithFallback(
                     attribute, Type(), [&](Attribute &result, Type) { return success(bool(result = denseArray(step.arg))); }),
                 attribute);
    case MLIRGO_PARSE_SPEC_END:
      return put(success(), static_cast<const void *>(static_cast<DialectAsmParser &>(parser).getFullSymbolSpec().end()));
    case MLIRGO_PARSE_OPAQUE: {
      auto [dialect, text] = batch.bytes(step.text).split('.');
      StringAttr name = parser.getBuilder().getStringAttr(dialect);
      if (step.arg)
        return put(success(), OpaqueType::get(name, text));
      return put(success(), OpaqueAttr::get(name, text, step.a ? handleAt<Type>(step.a) : NoneType::get(parser.getContext())));
    }
    default:
      return parser.emitError(step.a ? SMLoc::getFromPointer(pointerAt<char>(step.a)) : parser.getNameLoc(), batch.bytes(step.text));
    }
  }

protected:
  // put takes its value by reference, since the call that gives the result also sets the value.
  template <typename T> OptionalParseResult put(OptionalParseResult result, const T &value) {
    if (result.has_value() && succeeded(*result))
      batch.put(value);
    return result;
  }

  AsmParser &parser;
  Batch &batch;

private:
  OptionalParseResult token(const MlirgoStep &step) {
    // clang-format off
#define TOKEN(byte, name) case byte: return step.optional ? ifPresent(parser.parseOptional##name()) : parser.parse##name();
    switch (step.arg) {
      TOKEN('{', LBrace) TOKEN('}', RBrace) TOKEN('(', LParen) TOKEN(')', RParen) TOKEN('[', LSquare) TOKEN(']', RSquare)
      TOKEN('<', Less) TOKEN('>', Greater) TOKEN(':', Colon) TOKEN(',', Comma) TOKEN('=', Equal) TOKEN('?', Question)
      TOKEN('+', Plus) TOKEN('-', Minus) TOKEN('*', Star) TOKEN('/', Slash) TOKEN('|', VerticalBar) TOKEN('.', Ellipsis)
      default: TOKEN(MLIRGO_ARROW, Arrow)
    }
#undef TOKEN
    // clang-format on
  }

  template <typename T> OptionalParseResult integerOf(bool optional) {
    T value = 0;
    OptionalParseResult result = optional ? parser.parseOptionalInteger(value) : parser.parseInteger(value);
    batch.putWord(value);
    return result;
  }

  OptionalParseResult integer(const MlirgoStep &step) {
    switch (step.arg) {
    case 1:
      return integerOf<bool>(step.optional);
    case 8:
      return integerOf<uint8_t>(step.optional);
    case 16:
      return integerOf<uint16_t>(step.optional);
    case 32:
      return integerOf<uint32_t>(step.optional);
    case 64:
      return integerOf<uint64_t>(step.optional);
    case MLIRGO_SIGNED + 8:
      return integerOf<int8_t>(step.optional);
    case MLIRGO_SIGNED + 16:
      return integerOf<int16_t>(step.optional);
    case MLIRGO_SIGNED + 32:
      return integerOf<int32_t>(step.optional);
    default:
      return integerOf<int64_t>(step.optional);
    }
  }

  template <typename T> OptionalParseResult optionalAttribute(Type type, Attribute &attribute) {
    T value;
    OptionalParseResult result = parser.parseOptionalAttribute(value, type);
    attribute = value;
    return result;
  }

  OptionalParseResult anyAttribute(const MlirgoStep &step, Attribute &attribute) {
    Type type = handleAt<Type>(step.a);
    if (!step.optional)
      return parser.parseAttribute(attribute, type);
    switch (step.arg) {
    case '[':
      return optionalAttribute<ArrayAttr>(type, attribute);
    case '"':
      return optionalAttribute<StringAttr>(type, attribute);
    case '@':
      return optionalAttribute<SymbolRefAttr>(type, attribute);
    default:
      return optionalAttribute<Attribute>(type, attribute);
    }
  }

  Attribute denseArray(uint32_t element) {
    switch (element) {
    case 1:
      return DenseBoolArrayAttr::parse(parser, {});
    case 8:
      return DenseI8ArrayAttr::parse(parser, {});
    case 16:
      return DenseI16ArrayAttr::parse(parser, {});
    case 32:
      return DenseI32ArrayAttr::parse(parser, {});
    case 64:
      return DenseI64ArrayAttr::parse(parser, {});
    case MLIRGO_FLOAT + 32:
      return DenseF32ArrayAttr::parse(parser, {});
    default:
      return DenseF64ArrayAttr::parse(parser, {});
    }
  }

  // A dialect that MLIR does not know has only the full form.
  ParseResult strippedType(StringRef name, Type &type) {
    Dialect *dialect = parser.getContext()->getOrLoadDialect(name.split('.').first);
    if (!dialect)
      return parser.parseType(type);
    return parser.parseCustomTypeWithFallback(type, [&](Type &result) {
      StrippedParser stripped(parser, name.split('.').second);
      return success(bool(result = dialect->parseType(stripped)));
    });
  }

  ParseResult strippedAttribute(StringRef name, Type type, Attribute &attribute) {
    Dialect *dialect = parser.getContext()->getOrLoadDialect(name.split('.').first);
    if (!dialect)
      return parser.parseAttribute(attribute, type);
    return parser.parseCustomAttributeWithFallback(attribute, type, [&](Attribute &result, Type) {
      StrippedParser stripped(parser, name.split('.').second);
      return success(bool(result = dialect->parseAttribute(stripped, type)));
    });
  }
};

} // namespace mlirgo::syntax

#endif
