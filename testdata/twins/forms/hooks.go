package forms

//go:generate go tool mlir-go-gen --link go --docs facts Forms.td

import (
	"errors"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/dialect"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Each hook does what its namesake in twin.cpp does.

func (NarrowOp) typeOfWide(from mlir.Type) mlir.Type {
	return mlir.NewIntegerType(from.Context(), 2*from.(mlir.IntegerType).Width())
}

func parseShape(p *dialect.Parser) ([]int64, mlir.Type) { return p.Dimensions(), p.Type() }

func printShape(p *dialect.Printer, shape []int64, element mlir.Type) {
	p.Dimensions(shape)
	p.Print(element)
}

func parseNote(p *dialect.Parser, shape []int64, keyword string) *string {
	if !p.Accept(",") {
		return nil
	}
	if len(shape) == 0 {
		p.Failf("a grid without a shape has no note")
	}
	p.Expect(keyword)
	return new(p.Quoted())
}

func printNote(p *dialect.Printer, note *string, _ []int64, keyword string) {
	if note != nil {
		p.Print(", ", keyword, " ")
		p.Quoted(*note)
	}
}

func parseLevel(p *dialect.Parser) int64 {
	p.Expect("+")
	return p.Int()
}

func printLevel(p *dialect.Printer, level int64) { p.Print("+", level) }

func parseTyped(p *dialect.Parser) (dialect.Operand, mlir.Type) {
	one := p.Operand()
	p.Expect(":")
	return one, p.Type()
}

func printTyped(p *dialect.Printer, one mlir.Value, t mlir.Type) { p.Print(one, " : ", t) }

func parseMaybe(p *dialect.Parser) (maybe dialect.Operand, t mlir.Type) {
	if p.Accept("nothing") {
		return maybe, nil
	}
	return parseTyped(p)
}

func printMaybe(p *dialect.Printer, maybe mlir.Value, t mlir.Type) {
	if t == nil {
		p.Print("nothing")
	} else {
		printTyped(p, maybe, t)
	}
}

func parseGroups(p *dialect.Parser) (groups [][]dialect.Operand) {
	p.List("<>", func() {
		p.Expect("[")
		groups = append(groups, p.Operands())
		p.Expect("]")
	})
	return groups
}

func printGroups(p *dialect.Printer, groups [][]mlir.Value) {
	p.List("<>", len(groups), func(i int) { p.Print("[", groups[i], "]") })
}

func parseTag(p *dialect.Parser) (mlir.Attribute, bool) {
	if next := p.Peek(); next == "" || next[0] != '@' {
		return nil, false
	}
	return mlir.NewStringAttr(p.Context(), p.Symbol()), true
}

func printTag(p *dialect.Printer, tag mlir.Attribute) { p.Symbol(tag.(mlir.StringAttr).Value()) }

func parseRepeat(p *dialect.Parser, count mlir.Attribute, t mlir.Type) []mlir.Type {
	p.Expect("times")
	return slices.Repeat([]mlir.Type{t}, int(count.(mlir.IntegerAttr).Int64()))
}

func printRepeat(p *dialect.Printer, _ mlir.Attribute, _ mlir.Type, _ []mlir.Type) { p.Print("times") }

func parseExtras(p *dialect.Parser) {
	p.Expect("end")
	p.AttrDict()
}

func printExtras(p *dialect.Printer) {
	p.Print("end")
	p.AttrDict()
}

func parseArms(p *dialect.Parser) (dialect.Region, dialect.Successor) {
	body := p.Region()
	p.Expect("then")
	return body, p.Successor()
}

func printArms(p *dialect.Printer, body mlir.Region, next mlir.Block) { p.Print(body, " then ", next) }

func parseOneOrAll(p *dialect.Parser, count int) []mlir.Type {
	start, types := p.Pos(), p.Types()
	if len(types) != 1 && len(types) != count {
		p.FailAt(start, "expected one type or all")
	}
	return slices.Repeat(types, count/len(types))
}

func printOneOrAll(p *dialect.Printer, types []mlir.Type) {
	if len(slices.Compact(slices.Clone(types))) == 1 {
		types = types[:1]
	}
	p.Print(types)
}

func parseWindow(p *dialect.Parser) (steps, span mlir.Attribute, box mlir.Type) {
	p.Fields("()", map[string]func(){
		"steps": func() { steps = mlir.NewDenseArrayAttr(p.Context(), p.Ints()) },
		"range": func() { span = dialect.ParseStripped[RangeAttr](p) },
	})
	return steps, span, dialect.ParseStripped[BoxType](p)
}

func printWindow(p *dialect.Printer, steps, span mlir.Attribute, box mlir.Type) {
	separator := ""
	if p.Print("("); steps != nil {
		p.Print("steps = [", mlir.ToSlice[int64](steps), "]")
		separator = ", "
	}
	if span != nil {
		p.Print(separator, "range = ")
		p.Stripped(span)
	}
	p.Print(") ")
	p.Stripped(box)
}

func (FoldOp) parse(p *dialect.Parser) {
	input, t := parseTyped(p)
	p.AddOperand(input, t)
	p.AddRegion(p.BuildRegion([]mlir.Type{t, t}, func(b *mlir.Builder, arguments []mlir.Value) {
		Scale(b, t, arguments[0], arguments[1])
	}))
}

func (op FoldOp) print(p *dialect.Printer) { p.Print(" ", op.Input(), " : ", op.Input().Type()) }

func (OwnPropOp) parseSize(p *dialect.Parser) mlir.Attribute {
	sixteens := p.Int()
	p.Expect("sixteens")
	return mlir.NewIntegerAttr(p.Context().I64(), 16*sixteens)
}

func (OwnPropOp) printSize(p *dialect.Printer, size mlir.Attribute) {
	p.Print(size.(mlir.IntegerAttr).Int64()/16, " sixteens")
}

func (HandType) parse(p *dialect.Parser) HandType {
	p.Expect("<")
	name, fields := p.Keyword(), p.ArrowTypes()
	p.Expect(">")
	return NewHandType(p.Context(), name, fields)
}

func (t HandType) print(p *dialect.Printer) {
	p.Print("<", t.Name())
	p.ArrowTypes(t.Fields()...)
	p.Print(">")
}

func (t HandType) verify() error {
	if len(t.Fields()) > 5 {
		return errors.New("a hand has at most five fields")
	}
	return nil
}

func (RangeAttr) parse(p *dialect.Parser) RangeAttr {
	p.Expect("<")
	start, low := p.Pos(), p.Int()
	p.Expect("to")
	high := p.Int()
	if p.Expect(">"); low > high {
		p.FailAt(start, "the range is empty")
	}
	return NewRangeAttr(p.Context(), low, high)
}

func (a RangeAttr) print(p *dialect.Printer) { p.Print("<", a.Low(), " to ", a.High(), ">") }

func (op InferOp) inferResultTypes() ([]mlir.Type, error) {
	if op.Count() < 0 {
		return nil, errors.New("the count is negative")
	}
	return slices.Repeat([]mlir.Type{op.Input().Type()}, int(op.Count())), nil
}

func (LoopOp) parse(p *dialect.Parser) {
	arguments := []dialect.Argument{{Name: p.Operand(), Type: p.Context().Index()}}
	p.Expect("to")
	p.AddOperand(p.Operand(), p.Context().Index())
	p.List("()", func() {
		carried := p.Argument()
		p.Expect("=")
		p.AddOperand(p.Operand(), carried.Type)
		p.AddResults(carried.Type)
		arguments = append(arguments, carried)
	})
	if p.Accept("unroll") {
		p.SetAttribute("unroll", p.AttributeWithoutType(p.Context().I64()))
	}
	p.AddRegion(p.Region(arguments...))
	p.AttrDict()
}

func (op LoopOp) print(p *dialect.Printer) {
	body, inits := op.Body().Block(0), op.Inits()
	p.Print(" ", body.Argument(0), " to ", op.Limit(), " ")
	p.List("()", len(inits), func(i int) {
		p.Argument(body.Argument(i + 1))
		p.Print(" = ", inits[i])
	})
	if unroll, ok := op.Unroll(); ok {
		p.Print(" unroll ", unroll)
	}
	p.Print(" ")
	p.RegionWithoutArguments(op.Body())
	p.AttrDict("unroll")
}

func parseFunctionOpInterface(p *dialect.Parser)                    { p.Function() }
func printFunctionOpInterface(_ mlir.Operation, p *dialect.Printer) { p.Function() }
