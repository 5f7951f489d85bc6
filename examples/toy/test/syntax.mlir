// RUN: toy-opt %s --verify-roundtrip | toy-opt | FileCheck %s

// CHECK-LABEL: toy.func private @f(%arg0: !toy.struct<tensor<*xf64>>, %arg1: tensor<2xf64>) -> tensor<*xf64>
toy.func private @f(%s: !toy.struct<tensor<*xf64>>, %a: tensor<2xf64>) -> tensor<*xf64> {
  // CHECK-NEXT: toy.struct_access %arg0[0] : !toy.struct<tensor<*xf64>> -> tensor<*xf64>
  %0 = "toy.struct_access"(%s) <{index = 0}> : (!toy.struct<tensor<*xf64>>) -> tensor<*xf64>
  // CHECK-NEXT: toy.add %arg1, %arg1 : tensor<2xf64>
  %1 = "toy.add"(%a, %a) : (tensor<2xf64>, tensor<2xf64>) -> tensor<2xf64>
  // CHECK-NEXT: toy.mul %0, %1 {note} : (tensor<*xf64>, tensor<2xf64>) -> tensor<*xf64>
  %2 = "toy.mul"(%0, %1) {note} : (tensor<*xf64>, tensor<2xf64>) -> tensor<*xf64>
  // CHECK-NEXT: toy.constant dense<1.000000e+00> : tensor<2xf64>{{$}}
  %3 = "toy.constant"() <{value = dense<1.0> : tensor<2xf64>}> : () -> tensor<2xf64>
  // CHECK-NEXT: toy.constant dense<1.000000e+00> : tensor<2xf64> -> tensor<*xf64>
  %4 = "toy.constant"() <{value = dense<1.0> : tensor<2xf64>}> : () -> tensor<*xf64>
  // CHECK-NEXT: toy.return %2 : tensor<*xf64>
  "toy.return"(%2) : (tensor<*xf64>) -> ()
}
