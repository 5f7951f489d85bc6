// The twin of lowering/lowering.go, as a user of C++ would write it.

template <typename Op> using Adaptor = typename OpConversionPattern<Op>::OneToNOpAdaptor;
using Rewriter = ConversionPatternRewriter;

template <typename Op, LogicalResult (*rewrite)(Op, Adaptor<Op>, Rewriter &, const TypeConverter &)> struct By : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;
  LogicalResult matchAndRewrite(Op op, Adaptor<Op> adaptor, Rewriter &r) const override {
    return rewrite(op, adaptor, r, *this->getTypeConverter());
  }
};

template <typename Op> Value binary(Rewriter &r, Location location, Value lhs, Value rhs) { return Op::create(r, location, lhs, rhs); }

LogicalResult lowerCreate(complex::CreateOp op, Adaptor<complex::CreateOp> a, Rewriter &r, const TypeConverter &) {
  r.replaceOpWithMultiple(op, {{a.getReal()[0], a.getImaginary()[0]}});
  return success();
}

template <typename Op, int index> LogicalResult lowerPart(Op op, Adaptor<Op> a, Rewriter &r, const TypeConverter &) {
  r.replaceOp(op, a.getComplex()[index]);
  return success();
}

LogicalResult lowerAdd(complex::AddOp op, Adaptor<complex::AddOp> a, Rewriter &r, const TypeConverter &) {
  ValueRange x = a.getLhs(), y = a.getRhs();
  r.replaceOpWithMultiple(op, {{binary<arith::AddFOp>(r, op.getLoc(), x[0], y[0]), binary<arith::AddFOp>(r, op.getLoc(), x[1], y[1])}});
  return success();
}

LogicalResult lowerMul(complex::MulOp op, Adaptor<complex::MulOp> a, Rewriter &r, const TypeConverter &) {
  if (op.getFastmath() != arith::FastMathFlags::none)
    return r.notifyMatchFailure(op, "it has fastmath flags");
  auto product = [&](int i, int j) { return binary<arith::MulFOp>(r, op.getLoc(), a.getLhs()[i], a.getRhs()[j]); };
  Value rr = product(0, 0), ii = product(1, 1), re = binary<arith::SubFOp>(r, op.getLoc(), rr, ii);
  Value ri = product(0, 1), ir = product(1, 0), im = binary<arith::AddFOp>(r, op.getLoc(), ri, ir);
  r.replaceOpWithMultiple(op, {{re, im}});
  return success();
}

LogicalResult lowerConj(complex::ConjOp op, Adaptor<complex::ConjOp> a, Rewriter &r, const TypeConverter &) {
  Value negated = arith::NegFOp::create(r, op.getLoc(), a.getComplex()[1]);
  r.replaceOpWithNewOp<complex::CreateOp>(op, op.getType(), a.getComplex()[0], negated);
  return success();
}

LogicalResult lowerConstant(arith::ConstantOp op, Adaptor<arith::ConstantOp>, Rewriter &r, const TypeConverter &types) {
  r.replaceOpWithNewOp<arith::ConstantOp>(op, r.getIntegerAttr(types.convertType(op.getType()), cast<IntegerAttr>(op.getValue()).getInt()));
  return success();
}

template <typename Op> LogicalResult lowerInteger(Op op, Adaptor<Op> a, Rewriter &r, const TypeConverter &) {
  r.replaceOpWithNewOp<Op>(op, a.getLhs()[0], a.getRhs()[0]);
  return success();
}

LogicalResult lowerExecuteRegion(scf::ExecuteRegionOp op, Adaptor<scf::ExecuteRegionOp>, Rewriter &r, const TypeConverter &types) {
  SmallVector<Type> results;
  SmallVector<size_t> ends;
  for (Type type : op.getResultTypes()) {
    (void)types.convertType(type, results);
    ends.push_back(results.size());
  }
  auto converted = scf::ExecuteRegionOp::create(r, op.getLoc(), results);
  r.inlineRegionBefore(op.getRegion(), converted.getRegion(), converted.getRegion().end());
  if (failed(r.convertRegionTypes(&converted.getRegion(), types)))
    return failure();
  SmallVector<ValueRange> groups;
  size_t start = 0;
  for (size_t end : ends) {
    groups.push_back(converted.getResults().slice(start, end - start));
    start = end;
  }
  r.replaceOpWithMultiple(op, groups);
  return success();
}

void addTypes(TypeConverter &types) {
  types.addConversion([](Type type) -> Type { return type.isInteger(16) ? IntegerType::get(type.getContext(), 32) : type; });
  types.addConversion([](ComplexType type, SmallVectorImpl<Type> &parts) {
    parts.append(2, type.getElementType());
    return success();
  });
  types.addConversion([](TupleType type, SmallVectorImpl<Type> &) { return type.size() == 0 ? std::optional(success()) : std::nullopt; });
  types.addSourceMaterialization([](OpBuilder &b, Type to, ValueRange from, Location location) -> Value {
    if (from.size() == 1)
      return arith::TruncIOp::create(b, location, to, from[0]);
    return from.size() == 2 ? complex::CreateOp::create(b, location, to, from[0], from[1]).getResult() : Value();
  });
  types.addTargetMaterialization([](OpBuilder &b, TypeRange to, ValueRange from, Location location) -> SmallVector<Value> {
    if (to.size() == 1)
      return {arith::ExtSIOp::create(b, location, to[0], from[0])};
    return {complex::ReOp::create(b, location, from[0]), complex::ImOp::create(b, location, from[0])};
  });
}

LogicalResult lower(ModuleOp module, StringRef mode) {
  MLIRContext *context = module.getContext();
  TypeConverter types;
  addTypes(types);
  ConversionTarget target(*context);
  target.addLegalDialect<arith::ArithDialect>();
  target.addLegalOp<ModuleOp, complex::AbsOp, complex::ConstantOp>();
  target.addIllegalDialect<complex::ComplexDialect>();
  target.addDynamicallyLegalOp<arith::ConstantOp, arith::AddIOp, arith::MulIOp, func::CallOp, func::ReturnOp>(
      [&](Operation *op) { return types.isLegal(op); });
  target.addDynamicallyLegalOp<scf::ExecuteRegionOp>([&](Operation *op) { return types.isLegal(op) && types.isLegal(&op->getRegion(0)); });
  target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) { return types.isSignatureLegal(op.getFunctionType()); });

  RewritePatternSet patterns(context);
  patterns.add<By<complex::CreateOp, lowerCreate>, By<complex::ReOp, lowerPart<complex::ReOp, 0>>,
               By<complex::ImOp, lowerPart<complex::ImOp, 1>>, By<complex::AddOp, lowerAdd>, By<complex::MulOp, lowerMul>,
               By<complex::ConjOp, lowerConj>, By<arith::ConstantOp, lowerConstant>, By<arith::AddIOp, lowerInteger<arith::AddIOp>>,
               By<arith::MulIOp, lowerInteger<arith::MulIOp>>, By<scf::ExecuteRegionOp, lowerExecuteRegion>>(types, context);
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns, types);
  populateCallOpTypeConversionPattern(patterns, types);
  populateReturnOpTypeConversionPattern(patterns, types);
  scf::populateSCFStructuralTypeConversionsAndLegality(types, patterns, target);
  cf::populateCFStructuralTypeConversionsAndLegality(types, patterns, target);
  target.addDynamicallyLegalOp<scf::YieldOp>([&](Operation *op) { return types.isLegal(op); });

  ConversionConfig config;
  config.allowPatternRollback = false; // as in Go; it is the faster of MLIR's two drivers
  config.buildMaterializations = mode != "casts";
  if (mode == "unfolded")
    config.foldingMode = DialectConversionFoldingMode::Never;
  if (mode == "full")
    return applyFullConversion(module, target, std::move(patterns), config);
  return applyPartialConversion(module, target, std::move(patterns), config);
}
