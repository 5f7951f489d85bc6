// RUN: not toy-opt %s --toy-to-affine 2>&1 | FileCheck %s

// CHECK: illegal.mlir:[[@LINE+2]]:1: error: {{.*}}'toy.func'
// CHECK: only main can be lowered
toy.func @other() {
  toy.return
}
