package report

// The library measures each channel, and the report prints the means over them.

import (
	"example.com/scramble/permute/analysis"
)

// means returns the mean of each statistic. It has no name, p-value or histogram.
func means(channels []analysis.Channel) analysis.Channel {
	of := func(statistic func(analysis.Channel) analysis.Value) analysis.Value {
		var sum analysis.Value
		for _, c := range channels {
			sum += statistic(c)
		}
		return sum / analysis.Value(len(channels))
	}
	return analysis.Channel{
		Entropy:      of(func(c analysis.Channel) analysis.Value { return c.Entropy }),
		LocalEntropy: of(func(c analysis.Channel) analysis.Value { return c.LocalEntropy }),
		ChiSquare:    of(func(c analysis.Channel) analysis.Value { return c.ChiSquare }),
		Correlation: analysis.Correlation{
			Horizontal: of(func(c analysis.Channel) analysis.Value { return c.Correlation.Horizontal }),
			Vertical:   of(func(c analysis.Channel) analysis.Value { return c.Correlation.Vertical }),
			Diagonal:   of(func(c analysis.Channel) analysis.Value { return c.Correlation.Diagonal }),
			Knight:     of(func(c analysis.Channel) analysis.Value { return c.Correlation.Knight }),
		},
	}
}

// meanChange returns the mean NPCR and UACI.
func meanChange(channels []analysis.Difference) (npcr, uaci analysis.Value) {
	n := analysis.Value(len(channels))
	for _, d := range channels {
		npcr += d.NPCR / n
		uaci += d.UACI / n
	}
	return npcr, uaci
}
