// Each paragraph is a case. T stands for each usual type in turn, and ADD and MUL for its ops.

func.func @for(%a: tensor<2xT>, %b: tensor<2xT>, %n: index) -> (tensor<2xT>, tensor<2xT>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b) -> (tensor<2xT>, tensor<2xT>) {
    %z = ADD %x, %y : tensor<2xT>
    scf.yield %y, %z : tensor<2xT>, tensor<2xT>
  }
  return %r#0, %r#1 : tensor<2xT>, tensor<2xT>
}

func.func @while(%a: tensor<2xT>, %n: index) -> tensor<2xT> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.while (%i = %c0, %x = %a) : (index, tensor<2xT>) -> (index, tensor<2xT>) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i, %x : index, tensor<2xT>
  } do {
  ^bb0(%i: index, %x: tensor<2xT>):
    %y = ADD %a, %x : tensor<2xT>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %y : index, tensor<2xT>
  }
  return %r#1 : tensor<2xT>
}

func.func @if(%a: tensor<2xT>, %n: index) -> tensor<2xT> {
  %c1 = arith.constant 1 : index
  %large = arith.cmpi sgt, %n, %c1 : index
  %r = scf.if %large -> tensor<2xT> {
    %x = MUL %a, %a : tensor<2xT>
    scf.yield %x : tensor<2xT>
  } else {
    scf.yield %a : tensor<2xT>
  }
  return %r : tensor<2xT>
}

func.func @index_switch(%a: tensor<2xT>, %n: index) -> tensor<2xT> {
  %r = scf.index_switch %n -> tensor<2xT>
  case 1 { scf.yield %a : tensor<2xT> }
  case 2 {
    %x = ADD %a, %a : tensor<2xT>
    scf.yield %x : tensor<2xT>
  }
  default { scf.yield %a : tensor<2xT> }
  return %r : tensor<2xT>
}

func.func @execute_region(%a: tensor<2xT>, %n: index) -> tensor<2xT> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.execute_region -> tensor<2xT> {
    cf.br ^test(%c0, %a : index, tensor<2xT>)
  ^test(%i: index, %x: tensor<2xT>):
    %more = arith.cmpi slt, %i, %n : index
    cf.cond_br %more, ^step, ^done
  ^step:
    %y = ADD %a, %x : tensor<2xT>
    %next = arith.addi %i, %c1 : index
    cf.br ^test(%next, %y : index, tensor<2xT>)
  ^done:
    scf.yield %x : tensor<2xT>
  }
  return %r : tensor<2xT>
}

func.func @parallel(%a: memref<4xT>) -> memref<4xT> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %first = memref.load %a[%c0] : memref<4xT>
  %sum = scf.parallel (%i) = (%c1) to (%c4) step (%c1) init (%first) -> T {
    %x = memref.load %a[%i] : memref<4xT>
    scf.reduce(%x : T) {
    ^bb0(%l: T, %r: T):
      %s = ADD %l, %r : T
      scf.reduce.return %s : T
    }
  }
  memref.store %sum, %a[%c0] : memref<4xT>
  return %a : memref<4xT>
}

func.func @forall(%a: memref<2x2xT>) -> memref<2x2xT> {
  scf.forall (%i, %j) in (2, 2) {
    %x = memref.load %a[%i, %j] : memref<2x2xT>
    %y = MUL %x, %x : T
    memref.store %y, %a[%i, %j] : memref<2x2xT>
  }
  return %a : memref<2x2xT>
}
