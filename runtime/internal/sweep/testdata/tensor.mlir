// Each paragraph is a case. T stands for each usual type in turn, and ADD and MUL for its ops.

func.func @bitcast(%a: tensor<3xf32>) -> tensor<3xi32> {
  %u = tensor.bitcast %a : tensor<3xf32> to tensor<3xui32>
  %r = tensor.bitcast %u : tensor<3xui32> to tensor<3xi32>
  return %r : tensor<3xi32>
}

func.func @cast(%a: tensor<2x3xT>) -> (tensor<2x3xT>, index, index) {
  %c1 = arith.constant 1 : index
  %u = func.call @cast.hide(%a) : (tensor<2x3xT>) -> tensor<*xT>
  %rank = tensor.rank %u : tensor<*xT>
  %size = tensor.dim %u, %c1 : tensor<*xT>
  %r = tensor.cast %u : tensor<*xT> to tensor<2x3xT>
  return %r, %rank, %size : tensor<2x3xT>, index, index
}
func.func private @cast.hide(%a: tensor<2x3xT>) -> tensor<*xT> {
  %u = tensor.cast %a : tensor<2x3xT> to tensor<*xT>
  return %u : tensor<*xT>
}

func.func @collapse_shape(%a: tensor<3x4xT>) -> tensor<2x3xT> {
  %s = tensor.extract_slice %a[0, 1] [3, 2] [1, 2] : tensor<3x4xT> to tensor<3x2xT>
  %flat = tensor.collapse_shape %s [[0, 1]] : tensor<3x2xT> into tensor<6xT>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [2, 3] : tensor<6xT> into tensor<2x3xT>
  return %r : tensor<2x3xT>
}

func.func @concat(%a: tensor<2x3xT>, %b: tensor<2x1xT>) -> tensor<2x4xT> {
  %r = tensor.concat dim(1) %a, %b : (tensor<2x3xT>, tensor<2x1xT>) -> tensor<2x4xT>
  return %r : tensor<2x4xT>
}

func.func @insert(%a: tensor<4xT>, %i: index) -> (tensor<4xT>, tensor<4xT>) {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %a[%i] : tensor<4xT>
  %r = tensor.insert %x into %a[%c0] : tensor<4xT>
  return %r, %a : tensor<4xT>, tensor<4xT>
}

func.func @insert_slice(%a: tensor<3x4xT>, %b: tensor<3xT>, %i: index) -> tensor<3x4xT> {
  %r = tensor.insert_slice %b into %a[0, %i] [3, 1] [1, 1] : tensor<3xT> into tensor<3x4xT>
  return %r : tensor<3x4xT>
}

func.func @from_elements(%x: tensor<T>, %y: tensor<T>) -> (tensor<2x2xT>, tensor<3xT>) {
  %a = tensor.extract %x[] : tensor<T>
  %b = tensor.extract %y[] : tensor<T>
  %r = tensor.from_elements %a, %b, %b, %b : tensor<2x2xT>
  %s = tensor.splat %a : tensor<3xT>
  return %r, %s : tensor<2x2xT>, tensor<3xT>
}

func.func @gather(%a: tensor<3x4xT>) -> (tensor<2x3xT>, tensor<2x1x1xT>) {
  %columns = arith.constant dense<[[3], [1]]> : tensor<2x1xindex>
  %cells = arith.constant dense<[[2, 1], [0, 3]]> : tensor<2x2xi32>
  %r = tensor.gather %a[%columns] gather_dims([1]) : (tensor<3x4xT>, tensor<2x1xindex>) -> tensor<2x3xT>
  %s = tensor.gather %a[%cells] gather_dims([0, 1]) : (tensor<3x4xT>, tensor<2x2xi32>) -> tensor<2x1x1xT>
  return %r, %s : tensor<2x3xT>, tensor<2x1x1xT>
}

func.func @scatter(%a: tensor<3x4xT>, %b: tensor<2x1x4xT>) -> tensor<3x4xT> {
  %rows = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %r = tensor.scatter %b into %a[%rows] scatter_dims([0]) unique : (tensor<2x1x4xT>, tensor<3x4xT>, tensor<2x1xindex>) -> tensor<3x4xT>
  return %r : tensor<3x4xT>
}

func.func @generate(%a: tensor<2x3xT>) -> tensor<3x2xT> {
  %r = tensor.generate {
  ^bb0(%i: index, %j: index):
    %x = tensor.extract %a[%j, %i] : tensor<2x3xT>
    tensor.yield %x : T
  } : tensor<3x2xT>
  return %r : tensor<3x2xT>
}

func.func @pad(%a: tensor<2x2xT>, %b: tensor<T>) -> tensor<3x5xT> {
  %x = tensor.extract %b[] : tensor<T>
  %r = tensor.pad %a low[1, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : T
  } : tensor<2x2xT> to tensor<3x5xT>
  return %r : tensor<3x5xT>
}

func.func @reshape(%a: tensor<2x3xT>) -> tensor<3x2xT> {
  %shape = arith.constant dense<[3, 2]> : tensor<2xindex>
  %r = tensor.reshape %a(%shape) : (tensor<2x3xT>, tensor<2xindex>) -> tensor<3x2xT>
  return %r : tensor<3x2xT>
}

func.func @parallel_insert_slice(%a: tensor<2x3xT>) -> tensor<3x2xT> {
  %e = tensor.empty() : tensor<3x2xT>
  %r = scf.forall (%i) in (2) shared_outs(%out = %e) -> tensor<3x2xT> {
    %row = tensor.extract_slice %a[%i, 0] [1, 3] [1, 1] : tensor<2x3xT> to tensor<3xT>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[0, %i] [3, 1] [1, 1] : tensor<3xT> into tensor<3x2xT>
    }
  }
  return %r : tensor<3x2xT>
}
