// The steps that only the parser of an op can take.
#ifndef MLIRGO_ASM_OP_PARSER_H
#define MLIRGO_ASM_OP_PARSER_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

#include "parser.h"

namespace mlirgo::syntax {

class OpParser : Parser {
public:
  OpParser(AsmParser &parser, OperationState *state, Batch &batch) : Parser(parser, batch), state(state) {}

  OptionalParseResult take(const MlirgoStep &step) {
    if (step.what < MLIRGO_PARSE_OPERAND)
      return Parser::take(step);
    ArrayRef<uintptr_t> words = batch.words(step.words);
    switch (step.what) {
    case MLIRGO_PARSE_OPERAND: {
      Operand operand = {};
      return put(step.optional ? ops().parseOptionalOperand(operand) : ops().parseOperand(operand), operand);
    }
    case MLIRGO_PARSE_OPERANDS: {
      SmallVector<Operand> operands;
      ParseResult result = ops().parseOperandList(operands);
      batch.putAll(operands);
      return result;
    }
    case MLIRGO_PARSE_ARGUMENT:
      return argument();
    case MLIRGO_PARSE_REGION:
      return region(step.optional, words);
    case MLIRGO_PARSE_SUCCESSOR: {
      Block *block = nullptr;
      return put(step.optional ? ops().parseOptionalSuccessor(block) : ops().parseSuccessor(block), block);
    }
    case MLIRGO_PARSE_ATTR_DICT:
      return attrDict(step.arg);
    case MLIRGO_PARSE_PROP_DICT: {
      Attribute properties;
      return put(OpSyntax::genericParseProperties(ops(), properties), properties);
    }
    case MLIRGO_PARSE_INDEX_LIST:
      return indexList(static_cast<char>(step.arg));
    case MLIRGO_PARSE_FUNCTION:
      return function();
    case MLIRGO_PARSE_NEW_MODULE:
      return put(success(), ModuleOp::create(state->location).getOperation());
    case MLIRGO_PARSE_TAKE_BODY: {
      auto taken = std::make_unique<Region>();
      taken->takeBody(pointerAt<Operation>(step.a)->getRegion(0));
      return put(success(), taken.release());
    }
    case MLIRGO_PARSE_ENSURE_BLOCK:
      ensureBlock(*pointerAt<Region>(step.a), batch.bytes(step.text));
      return success();
    case MLIRGO_PARSE_ADD_OPERANDS:
      for (; !words.empty(); words = words.drop_front(operandWords + 1))
        if (ops().resolveOperand(operandAt(words), handleAt<Type>(words[operandWords]), state->operands))
          return failure();
      return success();
    case MLIRGO_PARSE_ADD_TYPES:
      for (uintptr_t type : words)
        state->types.push_back(handleAt<Type>(type));
      return success();
    case MLIRGO_PARSE_ADD_ATTRIBUTE:
      if (auto name = handleAt<StringAttr>(words[0]); !state->attributes.get(name))
        state->attributes.append(name, handleAt<Attribute>(step.a));
      return success();
    case MLIRGO_PARSE_ADD_REGION:
      state->regions.emplace_back(step.a ? pointerAt<Region>(step.a) : new Region);
      return success();
    case MLIRGO_PARSE_ADD_SUCCESSORS:
      for (uintptr_t block : words)
        state->successors.push_back(pointerAt<Block>(block));
      return success();
    default:
      return inferTypes();
    }
  }

private:
  using Operand = OpAsmParser::UnresolvedOperand;
  static constexpr size_t operandWords = 4;

  static Operand operandAt(ArrayRef<uintptr_t> words) {
    return {SMLoc::getFromPointer(pointerAt<char>(words[0])), StringRef(pointerAt<char>(words[1]), words[2]),
            static_cast<unsigned>(words[3])};
  }

  OpAsmParser &ops() { return static_cast<OpAsmParser &>(parser); }

  ParseResult argument() {
    OpAsmParser::Argument parsed = {};
    if (ops().parseArgument(parsed, /*allowType=*/true))
      return failure();
    batch.put(parsed.ssaName);
    batch.put(parsed.type);
    batch.put(parsed.sourceLoc ? parsed.sourceLoc->getAsOpaquePointer() : nullptr);
    return success();
  }

  OptionalParseResult region(bool optional, ArrayRef<uintptr_t> words) {
    SmallVector<OpAsmParser::Argument> arguments;
    for (; !words.empty(); words = words.drop_front(operandWords + 2)) {
      arguments.push_back({operandAt(words), handleAt<Type>(words[operandWords]), {}, {}});
      if (uintptr_t location = words[operandWords + 1])
        arguments.back().sourceLoc = handleAt<Location>(location);
    }
    auto parsed = std::make_unique<Region>();
    OptionalParseResult result = optional ? ops().parseOptionalRegion(*parsed, arguments) : ops().parseRegion(*parsed, arguments);
    if (result.has_value() && succeeded(*result)) {
      bool hasBlock = !parsed->empty();
      batch.put(parsed.release());
      batch.putWord(hasBlock);
    }
    return result;
  }

  ParseResult attrDict(bool withKeyword) {
    if (withKeyword ? parser.parseOptionalAttrDictWithKeyword(state->attributes) : parser.parseOptionalAttrDict(state->attributes))
      return failure();
    for (NamedAttribute attribute : state->attributes) {
      batch.put(attribute.getName());
      batch.put(attribute.getValue());
    }
    return success();
  }

  ParseResult indexList(char open) {
    using Delimiter = AsmParser::Delimiter;
    Delimiter delimiter = open == '['   ? Delimiter::Square
                          : open == '(' ? Delimiter::Paren
                          : open == '<' ? Delimiter::LessGreater
                          : open == '{' ? Delimiter::Braces
                                        : Delimiter::None;
    SmallVector<Operand> operands;
    DenseI64ArrayAttr integers;
    DenseBoolArrayAttr scalable;
    if (parseDynamicIndexList(ops(), operands, integers, scalable, nullptr, delimiter))
      return failure();
    batch.put(integers);
    batch.put(scalable);
    batch.putAll(operands);
    return success();
  }

  ParseResult function() {
    Builder &builder = parser.getBuilder();
    auto makeType = [](Builder &b, ArrayRef<Type> inputs, ArrayRef<Type> results, function_interface_impl::VariadicFlag,
                       std::string &) -> Type { return b.getFunctionType(inputs, results); };
    return function_interface_impl::parseFunctionOp(ops(), *state, /*allowVariadic=*/false, builder.getStringAttr("function_type"),
                                                    makeType, builder.getStringAttr("arg_attrs"), builder.getStringAttr("res_attrs"));
  }

  void ensureBlock(Region &region, StringRef terminator) {
    if (!terminator.empty()) {
      impl::ensureRegionTerminator(region, parser.getBuilder(), state->location, [&](OpBuilder &, Location location) {
        parser.getContext()->getOrLoadDialect(terminator.split('.').first);
        return Operation::create(OperationState(location, terminator));
      });
    } else if (region.empty()) {
      region.emplaceBlock();
    }
  }

  ParseResult inferTypes() {
    auto *inference = state->name.getInterface<InferTypeOpInterface>();
    if (!inference)
      return parser.emitError(parser.getNameLoc(), "cannot infer its result types");
    MLIRContext *context = parser.getContext();
    SmallVector<Type> types;
    if (failed(inference->inferReturnTypes(context, state->location, state->operands, state->attributes.getDictionary(context),
                                           state->getRawProperties(), state->regions, types)))
      return failure();
    state->addTypes(types);
    return success();
  }

  OperationState *state;
};

} // namespace mlirgo::syntax

#endif
