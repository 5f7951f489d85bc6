// Copies between unranked memrefs, each given as a pointer to its rank and its descriptor.
!unranked = !llvm.struct<(i64, ptr)>
!descriptor = !llvm.struct<(ptr, ptr, i64, array<0 x i64>)>

llvm.func internal @memrefCopy(%size: i64, %source: !llvm.ptr, %target: !llvm.ptr) {
  %from = llvm.load %source : !llvm.ptr -> !unranked
  %to = llvm.load %target : !llvm.ptr -> !unranked
  %rank = llvm.extractvalue %from[0] : !unranked
  %fromDescriptor = llvm.extractvalue %from[1] : !unranked
  %toDescriptor = llvm.extractvalue %to[1] : !unranked
  %fromFirst = llvm.call @memrefCopy.first(%size, %fromDescriptor) : (i64, !llvm.ptr) -> !llvm.ptr
  %toFirst = llvm.call @memrefCopy.first(%size, %toDescriptor) : (i64, !llvm.ptr) -> !llvm.ptr
  %sizes = llvm.getelementptr %fromDescriptor[0, 3, 0] : (!llvm.ptr) -> !llvm.ptr, !descriptor
  %fromStrides = llvm.getelementptr %fromDescriptor[0, 3, %rank] : (!llvm.ptr, i64) -> !llvm.ptr, !descriptor
  %toStrides = llvm.getelementptr %toDescriptor[0, 3, %rank] : (!llvm.ptr, i64) -> !llvm.ptr, !descriptor
  llvm.call @memrefCopy.rows(%size, %rank, %sizes, %fromFirst, %fromStrides, %toFirst, %toStrides)
    : (i64, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

llvm.func internal @memrefCopy.first(%size: i64, %address: !llvm.ptr) -> !llvm.ptr {
  %descriptor = llvm.load %address : !llvm.ptr -> !descriptor
  %aligned = llvm.extractvalue %descriptor[1] : !descriptor
  %offset = llvm.extractvalue %descriptor[2] : !descriptor
  %bytes = llvm.mul %offset, %size : i64
  %first = llvm.getelementptr %aligned[%bytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.return %first : !llvm.ptr
}

// Copies each row of the outermost dimension by calling itself.
llvm.func internal @memrefCopy.rows(%size: i64, %rank: i64, %sizes: !llvm.ptr,
    %from: !llvm.ptr, %fromStrides: !llvm.ptr, %to: !llvm.ptr, %toStrides: !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %one = llvm.mlir.constant(1 : i64) : i64
  %isElement = llvm.icmp "eq" %rank, %zero : i64
  llvm.cond_br %isElement, ^element, ^test(%zero : i64)
^element:
  "llvm.intr.memcpy"(%to, %from, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
^test(%i: i64):
  %count = llvm.load %sizes : !llvm.ptr -> i64
  %more = llvm.icmp "slt" %i, %count : i64
  llvm.cond_br %more, ^row, ^done
^row:
  %step = llvm.mul %i, %size : i64
  %fromStride = llvm.load %fromStrides : !llvm.ptr -> i64
  %toStride = llvm.load %toStrides : !llvm.ptr -> i64
  %fromBytes = llvm.mul %step, %fromStride : i64
  %toBytes = llvm.mul %step, %toStride : i64
  %fromRow = llvm.getelementptr %from[%fromBytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %toRow = llvm.getelementptr %to[%toBytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %innerRank = llvm.sub %rank, %one : i64
  %innerSizes = llvm.getelementptr %sizes[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %innerFrom = llvm.getelementptr %fromStrides[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %innerTo = llvm.getelementptr %toStrides[1] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.call @memrefCopy.rows(%size, %innerRank, %innerSizes, %fromRow, %innerFrom, %toRow, %innerTo)
    : (i64, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  %next = llvm.add %i, %one : i64
  llvm.br ^test(%next : i64)
^done:
  llvm.return
}
