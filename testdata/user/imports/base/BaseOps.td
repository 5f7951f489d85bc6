include "Base.td"

def Base_BlankOp : Op<Base_Dialect, "blank"> {
  let results = (outs Base_Canvas:$canvas);
}
