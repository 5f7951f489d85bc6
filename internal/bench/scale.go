package main

import "fmt"

// tenTimes runs a work at two sizes, of which neither fits in the processor's caches.
func tenTimes(work string, programs ...program) (long, short []outcome, err error) {
	const few, many = 500_000, 5_000_000
	const turns = 7
	var trials []trial
	for _, p := range programs {
		trials = append(trials, trial{withoutIR(p), work, many, 1, ""}, trial{withoutIR(p), work, few, 1, ""})
	}
	outcomes, err := takeTurns(turns, trials...)
	for i := 0; i < len(outcomes); i += 2 {
		// The median, since only the short run can fit between two busy spells.
		long, short = append(long, outcomes[i][turns/2]), append(short, outcomes[i+1][turns/2])
	}
	return long, short, err
}

func measureScale(l *lab) (figures []figure, err error) {
	for _, step := range []struct {
		work, verb string
		programs   []program
	}{
		{"chain", "Build", []program{l.ours, l.cxx}},
		{"walk", "Walk", []program{l.ours}},
		{"erase", "Erase", []program{l.ours}},
	} {
		long, short, err := tenTimes(step.work, step.programs...)
		if err != nil {
			return nil, err
		}
		compare := func(what, unit string, large, small float64) figure {
			return figure{
				work:     step.verb + " ten times as many ops: " + what,
				ours:     fmt.Sprintf("%.0f %s", large, unit),
				baseline: fmt.Sprintf("a tenth: %.3g %s", small, unit),
			}.atMost(large/small, 12)
		}
		time := compare("time", "ms", long[0].Nanoseconds/1e6, short[0].Nanoseconds/1e6)
		if len(step.programs) > 1 {
			ours, cxx := long[0].Nanoseconds/short[0].Nanoseconds, long[1].Nanoseconds/short[1].Nanoseconds
			time.ours, time.baseline = fmt.Sprintf("%.1f times the time", ours), fmt.Sprintf("`OpBuilder` %.1f times", cxx)
			time = time.atMost(ours/cxx, 1.1)
		}
		figures = append(figures, time, compare("memory", "MB", long[0].Kilobytes/1024, short[0].Kilobytes/1024))
	}
	return figures, nil
}
