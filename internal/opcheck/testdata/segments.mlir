// Each way of dividing operands and results.

func.func @sized(%m: memref<?x?xf32>, %i: index, %j: index, %k: index, %t: !gpu.async.token) {
  %0 = memref.subview %m[%i, 0] [%j, %k] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: ?>>
  %1 = memref.alloc(%i)[%j, %k] {alignment = 64} : memref<?x4xf32, strided<[?, 1], offset: ?>>
  %2 = gpu.launch async [%t] blocks(%a, %b, %c) in (%d = %i, %e = %j, %f = %k) threads(%g, %h, %l) in (%n = %k, %o = %j, %p = %i) {
    gpu.terminator
  }
  %3, %4 = gpu.alloc async [%t, %2] (%j) : memref<?xf32>
  %5 = gpu.alloc (%k) : memref<?xf32>
  return
}

func.func @sizedResults(%t: !gpu.async.token, %a: !gpu.sparse.spmat_handle, %b: !gpu.sparse.dntensor_handle) {
  %0, %1 = gpu.spmm_buffer_size async [%t] %a, %b, %b : index into f32
  %2:3, %3 = gpu.spmm_buffer_size async [%t] %a{TRANSPOSE}, %b, %b : index, index, index into f32
  return
}

func.func @equal(%m: memref<?x?xf32>, %a: tensor<4x8xf32>, %b: tensor<4x8xi32>, %c: tensor<4xf32>, %d: tensor<4xi32>) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %0:2 = linalg.reduce ins(%a, %b : tensor<4x8xf32>, tensor<4x8xi32>) outs(%c, %d : tensor<4xf32>, tensor<4xi32>) dimensions = [1]
    (%w: f32, %x: i32, %y: f32, %z: i32) {
      linalg.yield %w, %z : f32, i32
    }
  return
}

llvm.func @bundles(%c: i1, %a: i32, %b: i64) {
  llvm.call @bundles(%c, %a, %b) ["one"(%a, %b : i32, i64), "none"(), "two"(%b : i64)] : (i1, i32, i64) -> ()
  llvm.intr.assume %c : i1
  llvm.return
}
