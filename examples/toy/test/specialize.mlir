// RUN: toy-opt %s --inline | FileCheck %s --check-prefix=INLINED --implicit-check-not=@square
// RUN: toy-opt %s --inline --toy-infer-shapes --canonicalize --cse | FileCheck %s
// RUN: not toy-opt %s --toy-infer-shapes 2>&1 | FileCheck %s --check-prefix=EARLY

// EARLY: error: cannot infer a shape from an operand that has none
toy.func private @square(%a: tensor<*xf64>) -> tensor<*xf64> {
  %0 = toy.transpose(%a : tensor<*xf64>) to tensor<*xf64>
  %1 = toy.transpose(%a : tensor<*xf64>) to tensor<*xf64>
  %2 = toy.mul %0, %1 : tensor<*xf64>
  toy.return %2 : tensor<*xf64>
}

// INLINED: toy.cast %arg0 : tensor<2x3xf64> to tensor<*xf64>

// CHECK-LABEL: @main
// CHECK-NEXT:    %[[T:.*]] = toy.transpose(%arg0 : tensor<2x3xf64>) to tensor<3x2xf64>
// CHECK-NEXT:    %[[M:.*]] = toy.mul %[[T]], %[[T]] : tensor<3x2xf64>
// CHECK-NEXT:    toy.print %[[M]] : tensor<3x2xf64>
toy.func @main(%a: tensor<2x3xf64>) {
  %0 = toy.generic_call @square(%a) : (tensor<2x3xf64>) -> tensor<*xf64>
  toy.print %0 : tensor<*xf64>
  toy.return
}
