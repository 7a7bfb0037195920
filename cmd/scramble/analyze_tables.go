package main

import (
	"fmt"
	"strings"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/lab"
)

// A figure is one statistic of a channel, ready to be printed.
type figure struct {
	key     string // its name in CSV
	heading string // its column in text
	exact   string // its value in CSV
	rounded string // its value in text
}

// allDecimals asks analysis.Value.Text for every digit.
const allDecimals = -1

func numberFigure(key, heading string, value analysis.Value, decimals int) figure {
	return figure{key: key, heading: heading, exact: value.Text(allDecimals), rounded: value.Text(decimals)}
}

func testFigure(key, heading string, passed bool) figure {
	result := "fail"
	if passed {
		result = "pass"
	}
	return figure{key: key, heading: heading, exact: result, rounded: result}
}

// channelFigures are the figures of one channel: a row in text, and many in CSV.
type channelFigures struct {
	channel string
	figures []figure
}

func imageFigures(image measuredImage) []channelFigures {
	var all []channelFigures
	for _, c := range image.Channels {
		figures := []figure{
			numberFigure("entropy", "entropy", c.Entropy, 4),
			numberFigure("chi_square", "chi-square", c.ChiSquare, 1),
			numberFigure("chi_square_p", "p-value", c.P, 4),
			numberFigure("correlation_horizontal", "horizontal", c.Correlation.Horizontal, 4),
			numberFigure("correlation_vertical", "vertical", c.Correlation.Vertical, 4),
			numberFigure("correlation_diagonal", "diagonal", c.Correlation.Diagonal, 4),
			numberFigure("correlation_knight", "knight", c.Correlation.Knight, 4),
		}
		all = append(all, channelFigures{channel: c.Name, figures: figures})
	}
	return all
}

func comparisonFigures(comparison *lab.Comparison) []channelFigures {
	var all []channelFigures
	for _, c := range comparison.Channels {
		figures := []figure{
			numberFigure("mse", "MSE", c.MSE, 2),
			numberFigure("psnr", "PSNR dB", c.PSNR, 2),
			numberFigure("ssim", "SSIM", c.SSIM, 4),
			numberFigure("npcr", "NPCR %", c.NPCR, 4),
			numberFigure("uaci", "UACI %", c.UACI, 4),
			testFigure("npcr_test", "NPCR test", c.NPCRPass),
			testFigure("uaci_test", "UACI test", c.UACIPass),
		}
		all = append(all, channelFigures{channel: c.Name, figures: figures})
	}
	return all
}

// csvRows has a row for each figure.
func (m measurements) csvRows() [][]string {
	rows := [][]string{{"image", "channel", "statistic", "value"}}
	for _, image := range m.Images {
		rows = append(rows, figureRows(image.File, imageFigures(image))...)
	}
	if m.Comparison == nil {
		return rows
	}
	rows = append(rows, figureRows("comparison", comparisonFigures(m.Comparison))...)
	critical := m.Comparison.Critical
	return append(rows,
		[]string{"comparison", "all", "npcr_min", critical.NPCRMin.Text(allDecimals)},
		[]string{"comparison", "all", "uaci_min", critical.UACIMin.Text(allDecimals)},
		[]string{"comparison", "all", "uaci_max", critical.UACIMax.Text(allDecimals)},
	)
}

func figureRows(subject string, channels []channelFigures) [][]string {
	var rows [][]string
	for _, c := range channels {
		for _, f := range c.figures {
			rows = append(rows, []string{subject, c.channel, f.key, f.exact})
		}
	}
	return rows
}

// text has a table for each image, and one for the comparison.
func (m measurements) text() string {
	var sections []string
	for _, image := range m.Images {
		name := console.Printable(files.InputName(image.File))
		title := fmt.Sprintf("%s (%d×%d)\n", name, image.Width, image.Height)
		sections = append(sections, title+figureTable(imageFigures(image)))
	}
	if m.Comparison != nil {
		critical := m.Comparison.Critical
		limits := fmt.Sprintf("critical values at α = %g: NPCR ≥ %.4f%%, UACI %.4f%% to %.4f%%\n",
			critical.Alpha, critical.NPCRMin, critical.UACIMin, critical.UACIMax)
		table := figureTable(comparisonFigures(m.Comparison))
		sections = append(sections, "comparison\n"+table+limits+m.Comparison.Verdict+"\n")
	}
	return strings.Join(sections, "\n")
}

// figureTable has a row for each channel, of which there is at least one.
func figureTable(channels []channelFigures) string {
	headings := []string{"channel"}
	for _, f := range channels[0].figures {
		headings = append(headings, f.heading)
	}
	rows := [][]string{headings}
	for _, c := range channels {
		row := []string{c.channel}
		for _, f := range c.figures {
			row = append(row, f.rounded)
		}
		rows = append(rows, row)
	}
	return console.Table(rows)
}
