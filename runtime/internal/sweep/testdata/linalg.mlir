// Each paragraph is a case. T stands for each usual type in turn, and ADD and MUL for its ops.
// The named ops are in linalg_test.go.

func.func @generic(%a: tensor<2x3xT>, %out: tensor<3x2xT>) -> tensor<3x2xT> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%out : tensor<3x2xT>) {
  ^bb0(%old: T):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %x = tensor.extract %a[%j, %i] : tensor<2x3xT>
    %y = ADD %x, %old : T
    linalg.yield %y : T
  } -> tensor<3x2xT>
  return %r : tensor<3x2xT>
}

func.func @map(%a: tensor<3xT>, %b: tensor<3xT>) -> tensor<3xT> {
  %r = linalg.map { MUL } ins(%a, %b : tensor<3xT>, tensor<3xT>) outs(%a : tensor<3xT>)
  return %r : tensor<3xT>
}

func.func @reduce(%a: tensor<2x3xT>, %out: tensor<2xT>) -> tensor<2xT> {
  %r = linalg.reduce { ADD } ins(%a : tensor<2x3xT>) outs(%out : tensor<2xT>) dimensions = [1]
  return %r : tensor<2xT>
}

func.func @transpose(%a: tensor<2x3xT>, %out: tensor<3x2xT>) -> tensor<3x2xT> {
  %r = linalg.transpose ins(%a : tensor<2x3xT>) outs(%out : tensor<3x2xT>) permutation = [1, 0]
  return %r : tensor<3x2xT>
}

func.func @broadcast(%a: tensor<3xT>, %out: tensor<3x2xT>) -> tensor<3x2xT> {
  %r = linalg.broadcast ins(%a : tensor<3xT>) outs(%out : tensor<3x2xT>) dimensions = [1]
  return %r : tensor<3x2xT>
}

func.func @fill(%a: tensor<T>, %out: tensor<3x2xT>) -> tensor<3x2xT> {
  %x = tensor.extract %a[] : tensor<T>
  %r = linalg.fill ins(%x : T) outs(%out : tensor<3x2xT>) -> tensor<3x2xT>
  return %r : tensor<3x2xT>
}

func.func @fill_rng_2d(%seed: i32, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %low = arith.constant -9.0 : f64
  %high = arith.constant 9.0 : f64
  %r = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

func.func @select(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %less = arith.cmpi slt, %a, %b : tensor<4xi32>
  %r = linalg.select ins(%less, %a, %b : tensor<4xi1>, tensor<4xi32>, tensor<4xi32>) outs(%a : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @elementwise(%a: tensor<4xT>, %b: tensor<4xT>) -> tensor<4xT> {
  %r = linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%a, %b : tensor<4xT>, tensor<4xT>) outs(%a : tensor<4xT>) -> tensor<4xT>
  return %r : tensor<4xT>
}

func.func @contract(%a: tensor<3x2xT>, %b: tensor<3x4xT>, %c: tensor<2x4xT>) -> tensor<2x4xT> {
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
    ins(%a, %b : tensor<3x2xT>, tensor<3x4xT>) outs(%c : tensor<2x4xT>) -> tensor<2x4xT>
  return %r : tensor<2x4xT>
}

func.func @softmax(%a: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @pack(%a: tensor<2x3xT>, %b: tensor<T>, %out: tensor<2x2x2xT>) -> tensor<2x2x2xT> {
  %x = tensor.extract %b[] : tensor<T>
  %r = linalg.pack %a padding_value(%x : T) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %out : tensor<2x3xT> -> tensor<2x2x2xT>
  return %r : tensor<2x2x2xT>
}

func.func @unpack(%a: tensor<2x2x2xT>, %out: tensor<2x3xT>) -> tensor<2x3xT> {
  %r = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %out : tensor<2x2x2xT> -> tensor<2x3xT>
  return %r : tensor<2x3xT>
}

func.func @winograd(%image: tensor<1x4x4x1xf32>, %filter: tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32> {
  %e = tensor.empty() : tensor<4x4x1x1xf32>
  %f = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x3x1xf32>) outs(%e : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  %d = tensor.empty() : tensor<4x4x1x1x1x1xf32>
  %i = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x4x4x1xf32>) outs(%d : tensor<4x4x1x1x1x1xf32>) -> tensor<4x4x1x1x1x1xf32>
  %wide = tensor.expand_shape %f [[0], [1], [2], [3, 4, 5]] output_shape [4, 4, 1, 1, 1, 1] : tensor<4x4x1x1xf32> into tensor<4x4x1x1x1x1xf32>
  %product = arith.mulf %i, %wide : tensor<4x4x1x1x1x1xf32>
  %zero = arith.constant dense<0.0> : tensor<1x2x2x1xf32>
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%product : tensor<4x4x1x1x1x1xf32>) outs(%zero : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %r : tensor<1x2x2x1xf32>
}
