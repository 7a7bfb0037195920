package report

// This section changes one pixel of the plain image at a time, and compares the cipher images.

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/scramble/permute/analysis"
)

const (
	differentialTest = "one-pixel differential"
	mostChanges      = 20
)

// pixelsToChange begins with the three that best show where a change stops. A slow cipher gets
// fewer, so that time is left for the attacks.
func (st *study) pixelsToChange() []image.Point {
	size := st.plain.Size()
	pixels := []image.Point{size.Div(2), size.Sub(image.Pt(1, 1)), {}}
	count := mostChanges
	if st.own != nil {
		count = min(count, st.cipher.runsLeft()/5)
	}
	for rng := rand.New(rand.NewPCG(1, 1)); len(pixels) < count; {
		if at := image.Pt(rng.IntN(size.X), rng.IntN(size.Y)); !slices.Contains(pixels, at) {
			pixels = append(pixels, at)
		}
	}
	return pixels
}

// A change is what one changed pixel does to the cipher image.
type change struct {
	channels []analysis.Difference
	reach
}

func differentialSection(ctx context.Context, st *study, s *section) error {
	critical := analysis.CriticalValues(st.pixels(), st.plain.Depth, alpha)
	s.Intro = "The lowest bit of each sample of one pixel is flipped, and the two cipher images are compared."
	s.Formula = fmt.Sprintf("at α = %g and this size: NPCR ≥ %s%%;  UACI from %s%% to %s%%",
		alpha, critical.NPCRMin.Text(4), critical.UACIMin.Text(4), critical.UACIMax.Text(4))
	s.Reading = "To pass, the two must differ as independent noise does, whichever pixel is changed. " +
		"Even an ideal cipher fails each test in one channel out of twenty, which the summary allows for."
	s.Source = wuNPCR
	if withhold(st, s, differentialTest) {
		return nil
	}

	changes, err := changePixels(ctx, st)
	if err != nil {
		return err
	}
	s.Intro += fmt.Sprintf(" For %s that is done to %d pixels in turn, among them the first, the centre and the last, "+
		"and its first row has the means. For the others it is done to the centre.", st.focus.name, len(changes))
	checkDifferential(st, s, changes)

	s.addRow("scheme", "NPCR %", "UACI %", "channels passing NPCR", "channels passing UACI")
	var undiffused []string
	for _, c := range st.schemesAndBaselines() {
		channels := channelsOf(changes)
		if c != st.focus {
			if channels, err = c.Differential(ctx); err != nil {
				return err
			}
		}
		addChangeRow(s, c.name, critical, channels)
		if c == st.focus {
			addFocusRows(s, c.name, critical, changes)
		}
		if npcr, _ := meanChange(channels); math.Round(float64(npcr)*float64(st.pixels())/100) == 1 {
			undiffused = append(undiffused, c.name)
		}
	}
	s.say("These fail, because one changed pixel stays one changed pixel, so that NPCR is 1/N: %s.", list(undiffused))
	return nil
}

// changePixels goes on past a run that fails, unless most do.
func changePixels(ctx context.Context, st *study) (changes []change, err error) {
	pixels, failures := st.pixelsToChange(), 0
	for _, at := range pixels {
		encrypted, err := st.focus.EncryptChanged(ctx, at)
		if err != nil {
			failures++
			if isStopped(err) || errors.Is(err, context.DeadlineExceeded) || 2*failures > len(pixels) {
				return nil, err
			}
			continue
		}
		channels, err := analysis.Compare(st.focus.Encrypted(), encrypted)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change{channels: channels, reach: reachOf(at, st.focus.Encrypted(), encrypted)})
	}
	return changes, nil
}

func channelsOf(changes []change) (all []analysis.Difference) {
	for _, c := range changes {
		all = append(all, c.channels...)
	}
	return all
}

func addChangeRow(s *section, name string, critical analysis.Critical, channels []analysis.Difference) {
	npcr, uaci := meanChange(channels)
	npcrPasses, uaciPasses := countPasses(critical, channels)
	outOf := func(passes int) number {
		return number{value: analysis.Value(passes), unit: fmt.Sprint(" of ", len(channels))}
	}
	s.addRow(name, rounded(npcr, 6), rounded(uaci, 6), outOf(npcrPasses), outOf(uaciPasses))
}

// addFocusRows adds the least and the greatest over the pixels, and the mean of each channel.
func addFocusRows(s *section, name string, critical analysis.Critical, changes []change) {
	var npcrs, uacis []analysis.Value
	for _, c := range changes {
		npcr, uaci := meanChange(c.channels)
		npcrs, uacis = append(npcrs, npcr), append(uacis, uaci)
	}
	s.addRow(name+", least", rounded(slices.Min(npcrs), 6), rounded(slices.Min(uacis), 6), "", "")
	s.addRow(name+", greatest", rounded(slices.Max(npcrs), 6), rounded(slices.Max(uacis), 6), "", "")

	if first := changes[0].channels; len(first) > 1 {
		for _, channel := range first {
			isOther := func(d analysis.Difference) bool { return d.Name != channel.Name }
			addChangeRow(s, name+", "+channel.Name, critical, slices.DeleteFunc(channelsOf(changes), isOther))
		}
	}
}

func checkDifferential(st *study, s *section, changes []change) {
	all, test := channelsOf(changes), st.changeTest(len(changes))
	npcr, uaci := meanChange(all)
	s.note("NPCR %", rounded(npcr, 4))
	s.note("UACI %", rounded(uaci, 4))
	result := fmt.Sprintf("%s, as the mean of %d pixels", changeText(all), len(changes))

	npcrPasses, _ := countPasses(test.Critical, all)
	switch {
	case test.passes(all):
		s.check(differentialTest, passed, "%s", result)
		s.say("With %s, each change makes the cipher image differ as noise does.", st.focus.name)
	case npcrPasses == len(all):
		s.check(differentialTest, failed, "%s; a change reaches all pixels, but not by as much as in noise", result)
		s.say("With %s, each change reaches all pixels, but UACI is not that of noise.", st.focus.name)
	default:
		stop := whereChangesStop(changes, st.plain.Size())
		s.check(differentialTest, failed, "%s; %s", result, stop)
		s.say("With %s, %s.", st.focus.name, stop)
	}
}
