//go:build ignore

// The C++ that Rules.td asks for. hooks.go has the same in Go.
#include "twin.h"

#include <mlir/Dialect/Arith/IR/Arith.h>

using namespace mlir;

#include "Dialect.h.inc"
#include "Enums.h.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.h.inc"
#define GET_OP_CLASSES
#include "Ops.h.inc"

#include "Dialect.cpp.inc"
#include "Enums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "Attrs.cpp.inc"
#define GET_OP_CLASSES
#include "Ops.cpp.inc"

namespace {

bool isWide(Type type) { return type.isSignlessInteger(64); }

bool isOdd(Attribute tag) { return isa<IntegerAttr>(tag) && cast<IntegerAttr>(tag).getInt() % 2 != 0; }

bool related(Value x, Attribute tag) { return cast<TypedAttr>(tag).getType() == x.getType(); }

Attribute scaled(Builder &b, Attribute tag, double factor) {
  return b.getI64IntegerAttr(static_cast<int64_t>(static_cast<double>(cast<IntegerAttr>(tag).getInt()) * factor));
}

Attribute doubled(Builder &b, Attribute tag) { return b.getArrayAttr({tag, tag}); }

void mark(Value old, Value fresh) { fresh.getDefiningOp()->setAttr("was", TypeAttr::get(old.getType())); }

SmallVector<Value> twins(OpBuilder &b, Location loc, Value y) { return {rules::Same::create(b, loc, y), rules::Size::create(b, loc, y)}; }

Attribute places(Builder &b, Value x) {
  SmallVector<Attribute> all;
  for (Operation &op : *x.getParentBlock())
    all.push_back(LocationAttr(op.getLoc()));
  return b.getArrayAttr(all);
}

LogicalResult throughSame(Operation *op, Value &y) {
  if (!isa<rules::Same>(op))
    return failure();
  y = op->getOperand(0);
  return success();
}

struct Forward : RewritePattern {
  explicit Forward(MLIRContext *context) : RewritePattern(MatchAnyOpTypeTag(), 3, context) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    if (!op->hasAttr("forward"))
      return failure();
    rewriter.replaceOp(op, op->getOperand(0));
    return success();
  }
};

#include "Rewriters.inc"

} // namespace

void rules::RulesDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "Ops.cpp.inc"
      >();
  addAttributes<rules::SideAttr>();
}

void rules::RulesDialect::getCanonicalizationPatterns(RewritePatternSet &patterns) const {
  populateWithGenerated(patterns);
  patterns.add<Forward>(getContext());
}

TWIN_MAIN(rules::RulesDialect)
