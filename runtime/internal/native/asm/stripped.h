// A format shows a type or attribute without its dialect and mnemonic. C++ does that
// through the value's own class, which is out of reach here. So the dialect gets
// a parser that supplies the mnemonic, and a printer that swallows it.
#ifndef MLIRGO_ASM_STRIPPED_H
#define MLIRGO_ASM_STRIPPED_H

#include "batch.h"

namespace mlirgo::syntax {

// These make pointers to protected methods, which can be called on any parser or printer.
struct ParserAccess : AsmParser {
  using AsmParser::codeCompleteExpectedTokens;
  using AsmParser::parseKeywordOrCompletion;
  using AsmParser::popCyclicParsing;
  using AsmParser::pushCyclicParsing;
  static auto resourceParser() -> FailureOr<AsmDialectResourceHandle> (AsmParser::*)(Dialect *) {
    return &ParserAccess::parseResourceHandle;
  }
  using AsmParser::parseResourceHandle;
};

struct PrinterAccess : AsmPrinter {
  using AsmPrinter::popCyclicPrinting;
  using AsmPrinter::pushCyclicPrinting;
};

class StrippedParser final : public DialectAsmParser {
public:
  StrippedParser(AsmParser &real, StringRef mnemonic) : real(real), mnemonic(mnemonic) {}

  StringRef getFullSymbolSpec() const override { return {}; }

  ParseResult parseKeyword(StringRef keyword, const Twine &message) override {
    return supply(keyword) ? success() : real.parseKeyword(keyword, message);
  }
  ParseResult parseOptionalKeyword(StringRef keyword) override {
    return mnemonic.empty() ? real.parseOptionalKeyword(keyword) : ParseResult(success(supply(keyword)));
  }
  ParseResult parseOptionalKeyword(StringRef *keyword) override { return supply(keyword) ? success() : real.parseOptionalKeyword(keyword); }
  ParseResult parseOptionalKeyword(StringRef *keyword, ArrayRef<StringRef> allowed) override {
    return mnemonic.empty() ? real.parseOptionalKeyword(keyword, allowed)
                            : ParseResult(success(llvm::is_contained(allowed, mnemonic) && supply(keyword)));
  }
  ParseResult parseKeywordOrCompletion(StringRef *keyword) override {
    return supply(keyword) ? success() : (real.*&ParserAccess::parseKeywordOrCompletion)(keyword);
  }
  OptionalParseResult parseOptionalType(Type &type) override { return mnemonic.empty() ? real.parseOptionalType(type) : std::nullopt; }

  FailureOr<AsmDialectResourceHandle> parseResourceHandle(Dialect *dialect) override {
    return (real.*ParserAccess::resourceParser())(dialect);
  }
  LogicalResult pushCyclicParsing(const void *value) override { return (real.*&ParserAccess::pushCyclicParsing)(value); }
  void popCyclicParsing() override { (real.*&ParserAccess::popCyclicParsing)(); }
  void codeCompleteExpectedTokens(ArrayRef<StringRef> tokens) override { (real.*&ParserAccess::codeCompleteExpectedTokens)(tokens); }

  SMLoc getNameLoc() const override { return real.getNameLoc(); }
  Builder &getBuilder() const override { return real.getBuilder(); }
  SMLoc getCurrentLocation() override { return real.getCurrentLocation(); }
  ParseResult parseXInDimensionList() override { return real.parseXInDimensionList(); }

  // clang-format off
#define TOKEN(name) \
  ParseResult parse##name() override { return real.parse##name(); } \
  ParseResult parseOptional##name() override { return real.parseOptional##name(); }
#define FORWARD1(result, name, A) result name(A a) override { return real.name(a); }
#define FORWARD2(result, name, A, B) result name(A a, B b) override { return real.name(a, b); }
#define FORWARD3(result, name, A, B, C) result name(A a, B b, C c) override { return real.name(a, b, c); }
  using Symbols = ArrayRef<std::pair<StringRef, AffineExpr>>;
  using AttributeParser = function_ref<ParseResult(Attribute &, Type)>;
  TOKEN(Arrow) TOKEN(LBrace) TOKEN(RBrace) TOKEN(Colon) TOKEN(Comma) TOKEN(Equal) TOKEN(Less) TOKEN(Greater) TOKEN(Question) TOKEN(Plus)
  TOKEN(Slash) TOKEN(Minus) TOKEN(Star) TOKEN(VerticalBar) TOKEN(LParen) TOKEN(RParen) TOKEN(LSquare) TOKEN(RSquare) TOKEN(Ellipsis)
  FORWARD2(InFlightDiagnostic, emitError, SMLoc, const Twine &)
  FORWARD1(Location, getEncodedSourceLoc, SMLoc)
  FORWARD1(ParseResult, parseOptionalString, std::string *)
  FORWARD1(ParseResult, parseOptionalKeywordOrString, std::string *)
  FORWARD1(ParseResult, parseBase64Bytes, std::vector<char> *)
  FORWARD1(ParseResult, parseFloat, double &)
  FORWARD2(ParseResult, parseFloat, const llvm::fltSemantics &, APFloat &)
  FORWARD1(OptionalParseResult, parseOptionalInteger, APInt &)
  FORWARD1(OptionalParseResult, parseOptionalDecimalInteger, APInt &)
  FORWARD3(ParseResult, parseCommaSeparatedList, Delimiter, function_ref<ParseResult()>, StringRef)
  FORWARD2(ParseResult, parseAttribute, Attribute &, Type)
  FORWARD3(ParseResult, parseCustomAttributeWithFallback, Attribute &, Type, AttributeParser)
  FORWARD2(OptionalParseResult, parseOptionalAttribute, Attribute &, Type)
  FORWARD2(OptionalParseResult, parseOptionalAttribute, ArrayAttr &, Type)
  FORWARD2(OptionalParseResult, parseOptionalAttribute, StringAttr &, Type)
  FORWARD2(OptionalParseResult, parseOptionalAttribute, SymbolRefAttr &, Type)
  FORWARD1(ParseResult, parseOptionalAttrDict, NamedAttrList &)
  FORWARD1(ParseResult, parseOptionalAttrDictWithKeyword, NamedAttrList &)
  FORWARD1(ParseResult, parseAffineMap, AffineMap &)
  FORWARD2(ParseResult, parseAffineExpr, Symbols, AffineExpr &)
  FORWARD1(ParseResult, parseIntegerSet, IntegerSet &)
  FORWARD1(ParseResult, parseOptionalSymbolName, StringAttr &)
  FORWARD1(ParseResult, parseType, Type &)
  FORWARD2(ParseResult, parseCustomTypeWithFallback, Type &, function_ref<ParseResult(Type &)>)
  FORWARD1(ParseResult, parseArrowTypeList, SmallVectorImpl<Type> &)
  FORWARD1(ParseResult, parseOptionalArrowTypeList, SmallVectorImpl<Type> &)
  FORWARD1(ParseResult, parseColonType, Type &)
  FORWARD1(ParseResult, parseColonTypeList, SmallVectorImpl<Type> &)
  FORWARD1(ParseResult, parseOptionalColonTypeList, SmallVectorImpl<Type> &)
  FORWARD3(ParseResult, parseDimensionList, SmallVectorImpl<int64_t> &, bool, bool)
    // clang-format on

    private : bool supply(StringRef *keyword) {
    return !mnemonic.empty() && !(*keyword = std::exchange(mnemonic, {})).empty();
  }
  bool supply(StringRef wanted) { return wanted == mnemonic && supply(&wanted); }

  AsmParser &real;
  StringRef mnemonic; // empty once it is supplied
};

class StrippedPrinter final : public DialectAsmPrinter {
public:
  StrippedPrinter(AsmPrinter &real, StringRef mnemonic) : real(real), stream(real.getStream(), mnemonic) {}

  raw_ostream &getStream() const override { return stream; }
  void printNewline() override { real.printNewline(); }
  void increaseIndent() override { real.increaseIndent(); }
  void decreaseIndent() override { real.decreaseIndent(); }
  LogicalResult pushCyclicPrinting(const void *value) override { return (real.*&PrinterAccess::pushCyclicPrinting)(value); }
  void popCyclicPrinting() override { (real.*&PrinterAccess::popCyclicPrinting)(); }
  // clang-format off
  FORWARD1(void, printFloat, const APFloat &)
  FORWARD1(void, printType, Type)
  FORWARD1(void, printAttribute, Attribute)
  FORWARD1(void, printAttributeWithoutType, Attribute)
  FORWARD1(void, printNamedAttribute, NamedAttribute)
  FORWARD1(LogicalResult, printAlias, Attribute)
  FORWARD1(LogicalResult, printAlias, Type)
  FORWARD1(void, printKeywordOrString, StringRef)
  FORWARD1(void, printString, StringRef)
  FORWARD1(void, printSymbolName, StringRef)
  FORWARD1(void, printResourceHandle, const AsmDialectResourceHandle &)
#undef TOKEN
#undef FORWARD1
#undef FORWARD2
#undef FORWARD3
  // clang-format on

private:
  class Stream final : public raw_ostream {
  public:
    Stream(raw_ostream &real, StringRef swallowed) : raw_ostream(/*unbuffered=*/true), real(real), swallowed(swallowed) {}

  private:
    void write_impl(const char *data, size_t size) override {
      StringRef text(data, size);
      size_t common = std::min(size, swallowed.size());
      if (text.consume_front(swallowed.take_front(common)))
        swallowed = swallowed.drop_front(common);
      else
        swallowed = {};
      real << text;
    }
    uint64_t current_pos() const override { return real.tell(); }

    raw_ostream &real;
    StringRef swallowed;
  };

  AsmPrinter &real;
  mutable Stream stream;
};

} // namespace mlirgo::syntax

#endif
