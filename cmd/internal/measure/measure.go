// Package measure holds what "scramble analyze" and the page say of images: their figures, and the
// tables of those.
package measure

import (
	"fmt"
	"slices"

	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/lab"
)

// Results are those of one run.
type Results struct {
	Images     []Image     `json:"images"`
	Comparison *Comparison `json:"comparison,omitempty"`
	Reference  string      `json:"reference,omitempty"`
}

// An Image is the figures of one.
type Image struct {
	File       string      `json:"file"`
	Width      int         `json:"width"`
	Height     int         `json:"height"`
	Channels   []Channel   `json:"channels"`
	All        Channel     `json:"all"`
	Comparison *Comparison `json:"comparison,omitempty"` // with the reference, if there is one of the same size

	Title   string        `json:"-"` // names it in a table
	IsPlain bool          `json:"-"` // It has no header, and looks like a picture.
	Plots   []report.File `json:"-"` // if any are wanted; their names follow that of the image
}

// A Channel is the figures of one, or of all together.
type Channel struct {
	analysis.Channel
	LocalEntropyPass *bool `json:"local_entropy_pass"` // null for an image that is too small
}

// A Comparison is that of two images.
type Comparison struct {
	*lab.Comparison
	TestsApply bool `json:"tests_apply"` // The images differ, and neither is a plain one.
}

// Describe tests at the significance alpha.
func Describe(name string, m *imgio.Image, alpha float64) Image {
	channels, all := analysis.DescribeAll(m)
	measured := Image{File: name, Title: name, Width: m.Width, Height: m.Height, IsPlain: attack.LooksPlain(m)}
	colours := 0
	for _, c := range channels {
		measured.Channels = append(measured.Channels, testLocalEntropy(c, 1, alpha))
		if c.Name != "alpha" {
			colours++
		}
	}
	measured.All = testLocalEntropy(all, colours, alpha)
	return measured
}

// Statistics returns the channels without their tests.
func (m Image) Statistics() (channels []analysis.Channel) {
	for _, c := range m.Channels {
		channels = append(channels, c.Channel)
	}
	return channels
}

func testLocalEntropy(c analysis.Channel, channels int, alpha float64) Channel {
	if !c.LocalEntropy.Defined() {
		return Channel{Channel: c}
	}
	least, most := analysis.LocalEntropyLimits(channels, alpha)
	return Channel{Channel: c, LocalEntropyPass: new(least <= c.LocalEntropy && c.LocalEntropy <= most)}
}

// Compare is told, for each of the two images, whether it is a plain picture.
func Compare(first, second *imgio.Image, alpha float64, isPlain ...bool) (*Comparison, error) {
	compared, err := lab.Compare(first, second, alpha)
	if err != nil {
		return nil, err
	}
	differ := slices.ContainsFunc(compared.Channels, func(c lab.ComparedChannel) bool { return c.NPCR > 0 })
	plain := slices.Index(isPlain, true)
	if differ && plain >= 0 {
		const format = "not tested: the tests of NPCR and UACI are for two cipher images, " +
			"and the %s image looks like a plain picture"
		compared.Verdict = fmt.Sprintf(format, []string{"first", "second"}[plain])
	}
	return &Comparison{Comparison: compared, TestsApply: differ && plain < 0}, nil
}
