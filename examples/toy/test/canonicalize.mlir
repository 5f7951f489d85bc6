// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @transposes
// CHECK-NEXT:    toy.return %arg0
toy.func @transposes(%a: tensor<2x3xf64>) -> tensor<2x3xf64> {
  %0 = toy.transpose(%a : tensor<2x3xf64>) to tensor<3x2xf64>
  %1 = toy.transpose(%0 : tensor<3x2xf64>) to tensor<2x3xf64>
  toy.return %1 : tensor<2x3xf64>
}

// CHECK-LABEL: @reshapes
// CHECK-NEXT:    toy.return %arg0
toy.func @reshapes(%a: tensor<4xf64>) -> tensor<4xf64> {
  %0 = toy.reshape(%a : tensor<4xf64>) to tensor<2x2xf64>
  %1 = toy.reshape(%0 : tensor<2x2xf64>) to tensor<4xf64>
  toy.return %1 : tensor<4xf64>
}

// CHECK-LABEL: @field_of_a_constant
// CHECK-NEXT:    %[[C:.*]] = toy.constant dense<{{\[}}[3.000000e+00], [4.000000e+00]]> : tensor<2x1xf64>
// CHECK-NEXT:    toy.return %[[C]]
!inner = !toy.struct<tensor<*xf64>>
!outer = !toy.struct<tensor<*xf64>, !inner>
toy.func @field_of_a_constant() -> tensor<2x1xf64> {
  %0 = toy.struct_constant [dense<1.0> : tensor<f64>, [dense<[3.0, 4.0]> : tensor<2xf64>]] : !outer
  %1 = toy.struct_access %0[1] : !outer -> !inner
  %2 = toy.struct_access %1[0] : !inner -> tensor<*xf64>
  %3 = toy.reshape(%2 : tensor<*xf64>) to tensor<2x1xf64>
  toy.return %3 : tensor<2x1xf64>
}
