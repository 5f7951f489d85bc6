// Every kind of value that llvm-tblgen can dump.

class Base;
class Middle : Base;
class Boxed<int v> { int value = v; }

def ins;

def Kinds : Middle {
  int unset = ?;
  int least = !shl(1, 63);
  int most = 0x7fffffffffffffff;
  bit flag = 1;
  bits<3> six = 6;
  string text = "tab\t quote\" backslash\\ é 𝛑";
  code block = [{ a
b }];
  list<list<int>> nested = [[1, 2], [], [3]];
  Base self = Kinds;
  Boxed boxed = Boxed<7>;
  dag tree = (ins:$op 1:$first, (ins "inner"), ?:$last);
}

// Only a "field" may stay unresolved.
def Unresolved {
  bits<2> operand;
  field bits<2> whole = operand;
  field int unknown;
  field int variable = unknown;
  field int sum = !add(unknown, 1);
}
