// RUN: toy-opt %s --toy-to-affine | FileCheck %s
// RUN: toy-opt %s --toy-to-affine --toy-lower-print --lower-affine --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | FileCheck %s --check-prefix=LLVM --implicit-check-not=toy. --implicit-check-not=memref --implicit-check-not=affine

// CHECK:       memref.global "private" constant @[[DATA:.*]] : memref<2x3xf64>
// CHECK-NEXT:  func.func @main()
// CHECK-NEXT:    %[[OUT:.*]] = memref.alloc() : memref<3x2xf64>
// CHECK-NEXT:    %[[IN:.*]] = memref.get_global @[[DATA]]
// CHECK-NEXT:    affine.for %[[I:.*]] = 0 to 3
// CHECK-NEXT:      affine.for %[[J:.*]] = 0 to 2
// CHECK-NEXT:        %[[X:.*]] = affine.load %[[IN]][%[[J]], %[[I]]]
// CHECK-NEXT:        affine.store %[[X]], %[[OUT]][%[[I]], %[[J]]]
// CHECK:         toy.print %[[OUT]] : memref<3x2xf64>
// CHECK-NEXT:    memref.dealloc %[[OUT]]

// LLVM: llvm.func @main()
// LLVM: llvm.call @toy_print
toy.func @main() {
  %0 = toy.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf64>
  %1 = toy.transpose(%0 : tensor<2x3xf64>) to tensor<3x2xf64>
  toy.print %1 : tensor<3x2xf64>
  toy.return
}
