package ods

// unfinished marks a predicate that is being read, to detect cycles.
var unfinished = new(Pred)

var combiners = map[string]PredKind{
	"PredCombinerAnd":         PredAnd,
	"PredCombinerOr":          PredOr,
	"PredCombinerNot":         PredNot,
	"PredCombinerSubstLeaves": PredSubst,
	"PredCombinerConcat":      PredConcat,
}

func (r *reader) constraint(rec *record) Constraint {
	return Constraint{
		Name:        r.constraintName(rec),
		Summary:     r.summary(rec),
		Pred:        r.pred(r.ref(rec, "predicate"), 0),
		BuilderCall: r.text(rec, "builderCall"),
	}
}

// summary says what a constraint expects. A TypeDef often has no summary, and then its name does.
func (r *reader) summary(rec *record) string {
	bases := r.chain(rec, "baseType")
	if base := bases[len(bases)-1]; base.IsA("TypeDef") && r.text(base, "summary") == "" && r.text(base, "mnemonic") != "" {
		if own := oneLine(r.text(rec, "summary")); own == "" || own == "variadic of" {
			return oneLine(own + " !" + r.text(r.ref(base, "dialect"), "name") + "." + r.text(base, "mnemonic"))
		}
	}
	return oneLine(r.text(rec, "summary"))
}

func (r *reader) pred(rec *record, depth int) *Pred {
	if rec == nil {
		return nil
	}
	p := r.preds[rec]
	if p == unfinished || depth > maxDepth {
		r.failf(rec, "the predicate is cyclic, or nests more than %d deep", maxDepth)
		return new(Pred)
	}
	if p != nil {
		return p
	}
	r.preds[rec] = unfinished
	p = new(Pred)
	if rec.IsA("CombinedPred") {
		r.combine(p, rec, depth)
	} else {
		p.Expr = r.text(rec, "predExpr")
	}
	r.preds[rec] = p
	return p
}

func (r *reader) combine(p *Pred, rec *record, depth int) {
	var known bool
	if p.Kind, known = combiners[r.ref(rec, "kind").Name()]; !known {
		r.failf(rec, "field \"kind\" is not a predicate combiner")
	}
	for _, child := range r.refs(rec, "children") {
		p.Children = append(p.Children, r.pred(child, depth+1))
	}
	switch p.Kind {
	case PredSubst:
		p.Pattern, p.Replacement = r.text(rec, "pattern"), r.text(rec, "replacement")
	case PredConcat:
		p.Prefix, p.Suffix = r.text(rec, "prefix"), r.text(rec, "suffix")
	}
	if p.Kind >= PredNot && len(p.Children) != 1 {
		r.failf(rec, "the predicate must have one child, not %d", len(p.Children))
	}
}
