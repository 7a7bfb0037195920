package lab

import (
	"fmt"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/analysis"
)

// A Comparison says how two images differ, and whether they differ as two
// images of independent noise would.
type Comparison struct {
	Critical analysis.Critical `json:"critical"`
	Channels []ComparedChannel `json:"channels"`
	Verdict  string            `json:"verdict"` // "pass: ", "fail: " or "identical: ", and then the reason

	// All is over the samples of all colour channels, whose number sets its own limits.
	All         ComparedChannel   `json:"all"`
	CriticalAll analysis.Critical `json:"critical_all"`
}

// A ComparedChannel is one channel of a [Comparison].
type ComparedChannel struct {
	analysis.Difference
	SSIM     analysis.Value `json:"ssim"`
	NPCRPass bool           `json:"npcr_pass"`
	UACIPass bool           `json:"uaci_pass"`
}

// Compare measures the differences between two images of one size, and tests
// each channel's NPCR and UACI at the significance alpha, which is usually 0.05.
// The verdict leaves the alpha channel out, since most ciphers do not change it.
//
// The tests are for two cipher images. Between a plain image and its cipher image, UACI
// has no ideal value.
func Compare(a, b *imgio.Image, alpha float64) (*Comparison, error) {
	inRange := 0 < alpha && alpha < 1 // false for NaN too
	if !inRange {
		return nil, fmt.Errorf("a significance lies between 0 and 1, not at %g", alpha)
	}
	differences, overall, err := analysis.CompareAll(a, b)
	if err != nil {
		return nil, err
	}
	similarities, err := analysis.SSIM(a, b)
	if err != nil {
		return nil, err
	}

	// The images are compared in the deeper of their layouts, with at least 8 bits a sample.
	pixels, depth := a.Width*a.Height, max(a.Depth, b.Depth, 8)
	c := &Comparison{Critical: analysis.CriticalValues(pixels, depth, alpha)}
	colours := 0
	var sumOfSimilarities analysis.Value
	for i, difference := range differences {
		c.Channels = append(c.Channels, tested(difference, similarities[i], c.Critical))
		if difference.Name != "alpha" {
			colours++
			sumOfSimilarities += similarities[i]
		}
	}
	c.CriticalAll = analysis.CriticalValues(pixels*colours, depth, alpha)
	c.All = tested(overall, sumOfSimilarities/analysis.Value(colours), c.CriticalAll)
	c.Verdict = verdict(c.Channels)
	return c, nil
}

func tested(d analysis.Difference, similarity analysis.Value, critical analysis.Critical) ComparedChannel {
	channel := ComparedChannel{Difference: d, SSIM: similarity}
	channel.NPCRPass, channel.UACIPass = critical.Passes(d)
	return channel
}

func verdict(channels []ComparedChannel) string {
	equal := true
	var failed []string
	for _, channel := range channels {
		if channel.NPCR != 0 {
			equal = false
		}
		passed := channel.NPCRPass && channel.UACIPass
		if !passed && channel.Name != "alpha" {
			failed = append(failed, channel.Name)
		}
	}

	switch {
	case equal:
		return "identical: the images have the same pixels"
	case len(failed) > 0:
		return "fail: the images do not differ as independent noise would, in " + english.List(failed, "and")
	default:
		return "pass: the images differ as independent noise would"
	}
}
