// Each paragraph is a case. T stands for each usual type in turn, and ADD and MUL for its ops.

func.func @bitcast(%a: vector<2x2xi32>) -> vector<2x4xi16> {
  %r = vector.bitcast %a : vector<2x2xi32> to vector<2x4xi16>
  return %r : vector<2x4xi16>
}

func.func @broadcast(%a: vector<3x1xT>) -> vector<2x3x2xT> {
  %r = vector.broadcast %a : vector<3x1xT> to vector<2x3x2xT>
  return %r : vector<2x3x2xT>
}

func.func @compressstore(%m: memref<8xT>, %a: vector<4xT>, %i: index) -> memref<8xT> {
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  vector.compressstore %m[%i], %mask, %a : memref<8xT>, vector<4xi1>, vector<4xT>
  return %m : memref<8xT>
}

func.func @expandload(%m: memref<8xT>, %a: vector<4xT>, %i: index) -> vector<4xT> {
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %r = vector.expandload %m[%i], %mask, %a : memref<8xT>, vector<4xi1>, vector<4xT> into vector<4xT>
  return %r : vector<4xT>
}

func.func @masks(%a: vector<3x4xT>, %b: vector<3x4xT>, %i: index) -> vector<3x4xT> {
  %fixed = vector.constant_mask [1, 3] : vector<3x4xi1>
  %given = vector.create_mask %i, %i : vector<3x4xi1>
  %mask = arith.xori %fixed, %given : vector<3x4xi1>
  %r = arith.select %mask, %a, %b : vector<3x4xi1>, vector<3x4xT>
  return %r : vector<3x4xT>
}

func.func @contract(%a: vector<2x3xT>, %b: vector<3x4xT>, %c: vector<2x4xT>) -> vector<2x4xT> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
    %a, %b, %c : vector<2x3xT>, vector<3x4xT> into vector<2x4xT>
  return %r : vector<2x4xT>
}

func.func @batch_contract(%a: vector<2x3xT>, %b: vector<2x3xT>, %c: vector<2xT>) -> vector<2xT> {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
    %a, %b, %c : vector<2x3xT>, vector<2x3xT> into vector<2xT>
  return %r : vector<2xT>
}

func.func @deinterleave(%a: vector<2x4xT>) -> vector<2x4xT> {
  %even, %odd = vector.deinterleave %a : vector<2x4xT> -> vector<2x2xT>
  %r = vector.interleave %odd, %even : vector<2x2xT> -> vector<2x4xT>
  return %r : vector<2x4xT>
}

func.func @extract(%a: vector<2x3xT>, %i: index) -> vector<2x3xT> {
  %x = vector.extract %a[1, %i] : T from vector<2x3xT>
  %r = vector.insert %x, %a[0, 1] : T into vector<2x3xT>
  return %r : vector<2x3xT>
}

func.func @strided_slice(%a: vector<3x4xT>) -> vector<3x4xT> {
  %s = vector.extract_strided_slice %a {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<3x4xT> to vector<2x2xT>
  %r = vector.insert_strided_slice %s, %a {offsets = [0, 1], strides = [1, 1]} : vector<2x2xT> into vector<3x4xT>
  return %r : vector<3x4xT>
}

func.func @fma(%a: vector<2x3xf32>, %b: vector<2x3xf32>, %c: vector<2x3xf32>) -> vector<2x3xf32> {
  %r = vector.fma %a, %b, %c : vector<2x3xf32>
  return %r : vector<2x3xf32>
}

func.func @elements(%a: vector<2x2xT>) -> vector<3x2xT> {
  %e:4 = vector.to_elements %a : vector<2x2xT>
  %r = vector.from_elements %e#3, %e#0, %e#0, %e#2, %e#1, %e#3 : vector<3x2xT>
  return %r : vector<3x2xT>
}

func.func @gather(%m: memref<8xT>, %a: vector<4xT>, %i: index) -> vector<4xT> {
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %places = arith.constant dense<[5, 0, 3, 1]> : vector<4xi32>
  %r = vector.gather %m[%i][%places], %mask, %a : memref<8xT>, vector<4xi32>, vector<4xi1>, vector<4xT> into vector<4xT>
  return %r : vector<4xT>
}

func.func @scatter(%m: memref<8xT>, %a: vector<4xT>, %i: index) -> memref<8xT> {
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %places = arith.constant dense<[5, 0, 3, 1]> : vector<4xi32>
  vector.scatter %m[%i][%places], %mask, %a : memref<8xT>, vector<4xi32>, vector<4xi1>, vector<4xT>
  return %m : memref<8xT>
}

func.func @load(%m: memref<8xT>, %i: index) -> memref<8xT> {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%i] : memref<8xT>, vector<4xT>
  vector.store %v, %m[%c0] : memref<8xT>, vector<4xT>
  return %m : memref<8xT>
}

func.func @maskedload(%m: memref<8xT>, %a: vector<4xT>, %i: index) -> memref<8xT> {
  %c0 = arith.constant 0 : index
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %v = vector.maskedload %m[%i], %mask, %a : memref<8xT>, vector<4xi1>, vector<4xT> into vector<4xT>
  vector.maskedstore %m[%c0], %mask, %v : memref<8xT>, vector<4xi1>, vector<4xT>
  return %m : memref<8xT>
}

func.func @mask(%a: vector<3x4xT>, %b: vector<3xT>, %i: index) -> vector<3xT> {
  %c3 = arith.constant 3 : index
  %mask = vector.create_mask %c3, %i : vector<3x4xi1>
  %r = vector.mask %mask { vector.multi_reduction <add>, %a, %b [1] : vector<3x4xT> to vector<3xT> } : vector<3x4xi1> -> vector<3xT>
  return %r : vector<3xT>
}

func.func @masked_transfer(%t: tensor<3x4xT>, %out: tensor<3x4xT>, %a: vector<1xT>, %i: index) -> tensor<3x4xT> {
  %c0 = arith.constant 0 : index
  %pad = vector.extract %a[0] : T from vector<1xT>
  %mask = vector.create_mask %i, %i : vector<3x4xi1>
  %v = vector.mask %mask { vector.transfer_read %t[%c0, %c0], %pad : tensor<3x4xT>, vector<3x4xT> } : vector<3x4xi1> -> vector<3x4xT>
  %r = vector.mask %mask { vector.transfer_write %v, %out[%c0, %c0] : vector<3x4xT>, tensor<3x4xT> } : vector<3x4xi1> -> tensor<3x4xT>
  return %r : tensor<3x4xT>
}

func.func @multi_reduction(%a: vector<2x3x2xT>, %b: vector<3xT>) -> vector<3xT> {
  %r = vector.multi_reduction <add>, %a, %b [0, 2] : vector<2x3x2xT> to vector<3xT>
  return %r : vector<3xT>
}

func.func @sum_of_products(%a: vector<2x3xT>, %b: vector<2x3xT>, %c: vector<3xT>) -> vector<3xT> {
  %p = MUL %a, %b : vector<2x3xT>
  %r = vector.multi_reduction <add>, %p, %c [0] : vector<2x3xT> to vector<3xT>
  return %r : vector<3xT>
}

func.func @outerproduct(%a: vector<2xT>, %b: vector<3xT>, %c: vector<2x3xT>) -> vector<2x3xT> {
  %r = vector.outerproduct %a, %b, %c : vector<2xT>, vector<3xT>
  return %r : vector<2x3xT>
}

func.func @print(%a: vector<2x2xT>) -> vector<2x2xT> {
  vector.print str "rows "
  vector.print %a : vector<2x2xT>
  %r = ADD %a, %a : vector<2x2xT>
  return %r : vector<2x2xT>
}

func.func @reduction(%a: vector<3xT>) -> vector<1xT> {
  %x = vector.reduction <mul>, %a : vector<3xT> into T
  %r = vector.broadcast %x : T to vector<1xT>
  return %r : vector<1xT>
}

func.func @scan(%a: vector<2x3xT>, %b: vector<2xT>) -> vector<2x3xT> {
  %r, %last = vector.scan <add>, %a, %b {inclusive = false, reduction_dim = 1} : vector<2x3xT>, vector<2xT>
  return %r : vector<2x3xT>
}

func.func @shape_cast(%a: vector<2x3xT>) -> vector<3x2xT> {
  %r = vector.shape_cast %a : vector<2x3xT> to vector<3x2xT>
  return %r : vector<3x2xT>
}

func.func @shuffle(%a: vector<2x2xT>, %b: vector<1x2xT>) -> vector<2x2xT> {
  %r = vector.shuffle %a, %b [2, 0] : vector<2x2xT>, vector<1x2xT>
  return %r : vector<2x2xT>
}

func.func @step(%a: vector<4xindex>) -> vector<4xindex> {
  %s = vector.step : vector<4xindex>
  %r = arith.addi %a, %s : vector<4xindex>
  return %r : vector<4xindex>
}

func.func @transfer(%t: tensor<3x4xT>, %a: vector<1xT>, %i: index) -> tensor<3x4xT> {
  %c0 = arith.constant 0 : index
  %pad = vector.extract %a[0] : T from vector<1xT>
  %v = vector.transfer_read %t[%i, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<3x4xT>, vector<2x3xT>
  %r = vector.transfer_write %v, %t[%c0, %i] : vector<2x3xT>, tensor<3x4xT>
  return %r : tensor<3x4xT>
}

func.func @transpose(%a: vector<2x3x2xT>) -> vector<3x2x2xT> {
  %r = vector.transpose %a, [1, 2, 0] : vector<2x3x2xT> to vector<3x2x2xT>
  return %r : vector<3x2x2xT>
}

func.func @type_cast(%m: memref<2x4xT>) -> vector<2x4xT> {
  %aligned = memref.alloca() {alignment = 64} : memref<2x4xT>
  memref.copy %m, %aligned : memref<2x4xT> to memref<2x4xT>
  %v = vector.type_cast %aligned : memref<2x4xT> to memref<vector<2x4xT>>
  %r = memref.load %v[] : memref<vector<2x4xT>>
  return %r : vector<2x4xT>
}

func.func @scalable(%a: vector<4xT>, %i: index) -> vector<4xT> {
  %n = vector.vscale
  %any = ub.poison : vector<[4]xT>
  %s = vector.scalable.insert %a, %any[0] : vector<4xT> into vector<[4]xT>
  %r = vector.scalable.extract %s[0] : vector<4xT> from vector<[4]xT>
  vector.print %n : index
  return %r : vector<4xT>
}
