#id = affine_map<(i, j) -> (i, j)>
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>

func.func @loops(%m: memref<?x4xf32>, %n: index, %x: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %x) -> f32 {
    %v = memref.load %m[%i, %c0] : memref<?x4xf32>
    %w = scf.if %c -> f32 {
      scf.yield %v : f32
    } else {
      scf.yield %acc : f32
    }
    scf.yield %w : f32
  }
  %last = scf.while (%k = %c0) : (index) -> index {
    scf.condition(%c) %k : index
  } do {
  ^next(%k: index):
    scf.yield %k : index
  }
  %all = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^pair(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  affine.for %i = 0 to %n {
    affine.if affine_set<(d) : (d - 1 >= 0)>(%i) {
      affine.store %x, %m[%i, 1] : memref<?x4xf32>
    }
  }
  %row = memref.subview %m[%c1, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
  %read = vector.transfer_read %m[%c0, %c0], %x : memref<?x4xf32>, vector<4xf32>
  %lane = vector.extract %read[2] : f32 from vector<4xf32>
  return %sum : f32
}

func.func @tensors(%t: tensor<2x4xf32>, %r: tensor<2xf32>, %x: f32) -> tensor<2xf32> {
  %twice = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<2x4xf32>) outs(%t : tensor<2x4xf32>) {
  ^element(%in: f32, %out: f32):
    %i = linalg.index 1 : index
    %both = arith.addf %in, %in : f32
    linalg.yield %both : f32
  } -> tensor<2x4xf32>
  %sums = linalg.reduce { arith.addf } ins(%twice : tensor<2x4xf32>) outs(%r : tensor<2xf32>) dimensions = [1]
  %padded = tensor.pad %r low[1] high[0] {
  ^at(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %filled = scf.forall (%i) in (2) shared_outs(%o = %r) -> tensor<2xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %r into %o[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  }
  return %sums : tensor<2xf32>
}

func.func @branches(%k: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^choose, ^done(%k : i32)
^choose:
  %again = func.call @branches(%k, %c) : (i32, i1) -> i32
  cf.switch %k : i32, [default: ^done(%k : i32), 1: ^done(%again : i32)]
^done(%result: i32):
  return %result : i32
}

llvm.func @fields(%p: !llvm.ptr) -> i32 {
  %q = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32)>
  %v = llvm.load %q : !llvm.ptr -> i32
  llvm.return %v : i32
}
