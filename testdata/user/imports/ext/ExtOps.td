// A dialect that uses another of the user's, and an upstream one.

include "base/Base.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"

def Ext_Dialect : Dialect {
  let name = "ext";
  let cppNamespace = "::ext";
}

def Ext_PaintOp : Op<Ext_Dialect, "paint"> {
  let arguments = (ins Base_Canvas:$canvas, Base_ColorAttr:$color, Base_SizeAttr:$brush,
                       Arith_FastMathAttr:$fastmath);
}
