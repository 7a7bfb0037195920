package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
)

func analyzeCommand() *cli.Command {
	return &cli.Command{
		Name:      "analyze",
		Usage:     "measure an image's cipher statistics, or compare two",
		UsageText: "scramble analyze A [B] [flags]",
		Description: `Gives entropy, chi-square and neighbour correlation for each channel, and for two
images also MSE, PSNR, SSIM, NPCR and UACI.

Examples:
  scramble analyze img.scrambled.png
  scramble analyze img.png img.scrambled.png --csv`,
		Flags: slices.Concat([]cli.Flag{
			jsonFlag(), toggle("csv", "print one row for each figure"),
			option("alpha", "test NPCR and UACI at significance `A` (default: 0.05)"),
		}, imageFlags()),
		Action: action(1, 2, analyze),
	}
}

type (
	measurements struct {
		Images     []measuredImage `json:"images"`
		Comparison *comparison     `json:"comparison,omitempty"`
	}
	measuredImage struct {
		File     string             `json:"file"`
		Width    int                `json:"width"`
		Height   int                `json:"height"`
		Channels []analysis.Channel `json:"channels"`
	}
	comparison struct {
		Critical analysis.Critical `json:"critical"`
		Channels []comparedChannel `json:"channels"`
		Verdict  string            `json:"verdict"`
	}
	comparedChannel struct {
		analysis.Difference
		SSIM     analysis.Value `json:"ssim"`
		NPCRPass bool           `json:"npcr_pass"`
		UACIPass bool           `json:"uaci_pass"`
	}
)

func analyze(c *call) error {
	c.exclusive("json", "csv")
	alpha := cmp.Or(c.fraction("alpha", 0.5), 0.05)
	var all measurements
	var images []*imgio.Image
	for _, name := range c.Args().Slice() {
		m, err := c.readStill(name)
		if err != nil {
			return err
		}
		images = append(images, m)
		all.Images = append(all.Images, measuredImage{name, m.Width, m.Height, analysis.Describe(m)})
	}
	if len(images) == 2 {
		var err error
		if all.Comparison, err = compare(images[0], images[1], alpha); err != nil {
			return withHint(err, "compare images of one size, or analyze each alone")
		}
	}
	switch {
	case c.Bool("json"):
		return printJSON(all)
	case c.Bool("csv"):
		return printf("%s", report.CSV(all.rows()))
	}
	return printf("%s", all.text())
}

func compare(a, b *imgio.Image, alpha float64) (*comparison, error) {
	differences, err := analysis.Compare(a, b)
	if err != nil {
		return nil, err
	}
	similarity, err := analysis.SSIM(a, b)
	out := &comparison{Critical: analysis.CriticalValues(a.Width*a.Height, max(a.Depth, b.Depth, 8), alpha)}
	var failed []string
	equal := true
	for i, d := range differences {
		npcr, uaci := out.Critical.Passes(d)
		out.Channels, equal = append(out.Channels, comparedChannel{d, similarity[i], npcr, uaci}), equal && d.NPCR == 0
		if d.Name != "alpha" && (!npcr || !uaci) {
			failed = append(failed, d.Name)
		}
	}
	switch out.Verdict = "pass: the images differ as independent noise would"; {
	case equal:
		out.Verdict = "fail: the images are equal"
	case failed != nil:
		out.Verdict = "fail: the images do not differ as independent noise would, in " + strings.Join(failed, ", ")
	}
	return out, err
}

// A figure is one statistic, with its column's heading and decimals.
type figure struct {
	key, heading string
	value        analysis.Value
	decimals     int
}

func channelFigures(c analysis.Channel) []figure {
	r := c.Correlation
	return []figure{
		{"entropy", "entropy", c.Entropy, 4}, {"chi_square", "chi-square", c.ChiSquare, 1}, {"chi_square_p", "p-value", c.P, 4},
		{"correlation_horizontal", "horizontal", r.Horizontal, 4}, {"correlation_vertical", "vertical", r.Vertical, 4},
		{"correlation_diagonal", "diagonal", r.Diagonal, 4}, {"correlation_knight", "knight", r.Knight, 4},
	}
}

func (c comparedChannel) figures() []figure {
	return []figure{{"mse", "MSE", c.MSE, 2}, {"psnr", "PSNR dB", c.PSNR, 2}, {"ssim", "SSIM", c.SSIM, 4}, {"npcr", "NPCR %", c.NPCR, 4}, {"uaci", "UACI %", c.UACI, 4}}
}

var passOrFail = map[bool]string{true: "pass", false: "fail"}

func (m measurements) rows() [][]string {
	rows := [][]string{{"image", "channel", "statistic", "value"}}
	add := func(image, channel string, figures ...figure) {
		for _, f := range figures {
			rows = append(rows, []string{image, channel, f.key, f.value.Text(-1)})
		}
	}
	for _, image := range m.Images {
		for _, c := range image.Channels {
			add(image.File, c.Name, channelFigures(c)...)
		}
	}
	if m.Comparison != nil {
		for _, c := range m.Comparison.Channels {
			add("comparison", c.Name, c.figures()...)
			rows = append(rows, []string{"comparison", c.Name, "npcr_test", passOrFail[c.NPCRPass]}, []string{"comparison", c.Name, "uaci_test", passOrFail[c.UACIPass]})
		}
		limits := m.Comparison.Critical
		add("comparison", "all", figure{key: "npcr_min", value: limits.NPCRMin}, figure{key: "uaci_min", value: limits.UACIMin}, figure{key: "uaci_max", value: limits.UACIMax})
	}
	return rows
}

func (m measurements) text() string {
	var parts []string
	var rows [][]string
	add := func(channel string, figures []figure) {
		headings, row := []string{"channel"}, []string{channel}
		for _, f := range figures {
			headings, row = append(headings, f.heading), append(row, f.value.Text(f.decimals))
		}
		if rows == nil {
			rows = append(rows, headings)
		}
		rows = append(rows, row)
	}
	for _, image := range m.Images {
		for _, c := range image.Channels {
			add(c.Name, channelFigures(c))
		}
		parts, rows = append(parts, fmt.Sprintf("%s (%d×%d)\n%s", printable(display(image.File)), image.Width, image.Height, table(rows))), nil
	}
	if m.Comparison != nil {
		for i, c := range m.Comparison.Channels {
			add(c.Name, c.figures())
			rows[i+1] = append(rows[i+1], passOrFail[c.NPCRPass], passOrFail[c.UACIPass])
		}
		rows[0] = append(rows[0], "NPCR test", "UACI test")
		limits := m.Comparison.Critical
		parts = append(parts, fmt.Sprintf("comparison\n%scritical values at α = %g: NPCR ≥ %.4f%%, UACI %.4f%% to %.4f%%\n%s\n",
			table(rows), limits.Alpha, limits.NPCRMin, limits.UACIMin, limits.UACIMax, m.Comparison.Verdict))
	}
	return strings.Join(parts, "\n")
}
