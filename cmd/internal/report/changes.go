package report

// This file holds what the tests of key sensitivity and of one changed pixel share.

import (
	"fmt"
	"math"

	"example.com/scramble/permute/analysis"
)

// refused stands for a failed decryption with a wrong key, or of a damaged image. The study has
// seen the right key work, so a program that fails there has noticed the fault.
const refused = "refused"

// withhold reports whether the focus is random, and then says why that spoils a test.
func withhold(st *study, s *section, test string) bool {
	if !st.focus.Random() {
		return false
	}
	s.check(test, withheld, "it encrypts one image differently each time")
	s.say("Withheld: %s encrypts the same image differently each time, with nothing changed. "+
		"Any two of its cipher images differ, so this test would say nothing of it.", st.focus.name)
	return true
}

// A changeTest says whether two cipher images differ as noise does.
type changeTest struct{ analysis.Critical }

// changeTest shares verdictAlpha among the two tests of each channel of so many pairs of images, so that an
// ideal cipher fails no more often than that.
func (st *study) changeTest(pairs int) changeTest {
	each := verdictAlpha / float64(2*pairs*st.plain.Color.Channels())
	critical := analysis.CriticalValues(st.pixels(), st.plain.Depth, each)
	differing := float64(st.pixels()) - float64(mostEqual(st.pixels(), each)) - 0.5
	critical.NPCRMin = analysis.Value(100 * differing / float64(st.pixels()))
	return changeTest{critical}
}

// mostEqual is how many of n samples of noise may equal those of other noise, at a significance. It
// sums the binomial distribution, since the normal one is far too thin in so distant a tail.
func mostEqual(n int, significance float64) (most int) {
	const p = 1.0 / 256
	for sum := 0.0; most < n; most++ {
		lnWays := lnFactorial(n) - lnFactorial(most) - lnFactorial(n-most)
		sum += math.Exp(lnWays + float64(most)*math.Log(p) + float64(n-most)*math.Log(1-p))
		if sum >= 1-significance {
			break
		}
	}
	return most
}

// lnFactorial uses n! = Γ(n + 1).
func lnFactorial(n int) float64 {
	ln, _ := math.Lgamma(float64(n) + 1)
	return ln
}

func (t changeTest) passes(channels []analysis.Difference) bool {
	npcrPasses, uaciPasses := countPasses(t.Critical, channels)
	return npcrPasses+uaciPasses == 2*len(channels)
}

// countPasses returns how many channels pass each of the two tests.
func countPasses(critical analysis.Critical, channels []analysis.Difference) (npcr, uaci int) {
	for _, d := range channels {
		npcrPassed, uaciPassed := critical.Passes(d)
		if npcrPassed {
			npcr++
		}
		if uaciPassed {
			uaci++
		}
	}
	return npcr, uaci
}

func changeText(channels []analysis.Difference) string {
	npcr, uaci := meanChange(channels)
	return fmt.Sprintf("NPCR %s%%, UACI %s%%", npcr.Text(4), uaci.Text(4))
}
