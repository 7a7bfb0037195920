package lab

import (
	"fmt"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
)

// A Comparison says how two images differ, and whether they differ as two
// images of independent noise would.
type Comparison struct {
	Critical analysis.Critical `json:"critical"`
	Channels []ComparedChannel `json:"channels"`
	Verdict  string            `json:"verdict"` // "pass: " or "fail: ", and then the reason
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
func Compare(a, b *imgio.Image, alpha float64) (*Comparison, error) {
	critical, err := criticalValues(a, b, alpha)
	if err != nil {
		return nil, err
	}
	differences, err := analysis.Compare(a, b)
	if err != nil {
		return nil, err
	}
	similarities, err := analysis.SSIM(a, b)
	if err != nil {
		return nil, err
	}

	channels := make([]ComparedChannel, len(differences))
	for i, difference := range differences {
		channel := ComparedChannel{Difference: difference, SSIM: similarities[i]}
		channel.NPCRPass, channel.UACIPass = critical.Passes(difference)
		channels[i] = channel
	}
	return &Comparison{Critical: critical, Channels: channels, Verdict: verdict(channels)}, nil
}

// criticalValues returns the limits of NPCR and UACI for the layout in which a
// and b are compared: the deeper of the two, with at least 8 bits a sample.
func criticalValues(a, b *imgio.Image, alpha float64) (analysis.Critical, error) {
	inRange := 0 < alpha && alpha < 1 // false for NaN too
	if !inRange {
		return analysis.Critical{}, fmt.Errorf("a significance lies between 0 and 1, not at %g", alpha)
	}
	return analysis.CriticalValues(a.Width*a.Height, max(a.Depth, b.Depth, 8), alpha), nil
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
		return "fail: the images are equal"
	case len(failed) > 0:
		return "fail: the images do not differ as independent noise would, in " + strings.Join(failed, ", ")
	default:
		return "pass: the images differ as independent noise would"
	}
}
