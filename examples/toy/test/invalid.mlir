// RUN: toy-opt %s --split-input-file --verify-diagnostics

toy.func @f(%a: tensor<2x3xf64>) {
  // expected-error @below {{has a tensor<2x3xf64> where it needs a tensor<3x2xf64>}}
  %0 = toy.transpose(%a : tensor<2x3xf64>) to tensor<2x3xf64>
  toy.return
}

// -----

toy.func @f(%a: tensor<2xi32>) {
  // expected-error @below {{operand #0 must be tensor of 64-bit float values}}
  %0 = toy.add %a, %a : tensor<2xi32>
  toy.return
}

// -----

toy.func @f() -> tensor<*xf64> {
  // expected-error @below {{has 0 results, but the function has 1}}
  toy.return
}

// -----

toy.func @f() {
  // expected-error @below {{calls @g, which is no toy.func}}
  toy.generic_call @g() : () -> ()
  toy.return
}

// -----

// expected-error @below {{a field must be a tensor or a struct, not i32}}
!wrong = !toy.struct<i32>

// -----

toy.func @f(%s: !toy.struct<tensor<*xf64>>) {
  // expected-error @below {{asks for field 1 of a struct with 1}}
  %0 = toy.struct_access %s[1] : !toy.struct<tensor<*xf64>> -> tensor<*xf64>
  toy.return
}

// -----

toy.func @f(%a: tensor<2xf64>) {
  // expected-error @below {{cast incompatible}}
  %0 = toy.cast %a : tensor<2xf64> to tensor<3xf64>
  toy.return
}
