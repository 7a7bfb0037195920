package measure

import (
	"fmt"
	"slices"
	"strconv"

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

func textFigure(key, heading, text string) figure {
	return figure{key: key, heading: heading, exact: text, rounded: text}
}

var testResults = map[bool]string{true: "pass", false: "fail"}

// channelFigures are the figures of one channel: a row in text, and many in CSV.
type channelFigures struct {
	channel string
	figures []figure
}

// likeNoiseFigure avoids the word "fail", since a plain picture is not meant to be like noise.
func likeNoiseFigure(passed *bool) figure {
	f := textFigure("local_entropy_pass", "like noise", "undefined")
	if passed != nil {
		f.exact = strconv.FormatBool(*passed)
		f.rounded = map[bool]string{true: "yes", false: "no"}[*passed]
	}
	return f
}

func (c Channel) figures() channelFigures {
	return channelFigures{channel: c.Name, figures: []figure{
		numberFigure("entropy", "entropy", c.Entropy, 4),
		numberFigure("chi_square", "chi-square", c.ChiSquare, 1),
		numberFigure("chi_square_p", "p-value", c.P, 4),
		numberFigure("correlation_horizontal", "horizontal", c.Correlation.Horizontal, 4),
		numberFigure("correlation_vertical", "vertical", c.Correlation.Vertical, 4),
		numberFigure("correlation_diagonal", "diagonal", c.Correlation.Diagonal, 4),
		numberFigure("correlation_knight", "knight", c.Correlation.Knight, 4),
		numberFigure("local_entropy", "local entropy", c.LocalEntropy, 4),
		likeNoiseFigure(c.LocalEntropyPass),
	}}
}

// imageFigures ends with those of the whole image.
func imageFigures(image Image) []channelFigures {
	var all []channelFigures
	for _, c := range image.Channels {
		all = append(all, c.figures())
	}
	return append(all, image.All.figures())
}

func differenceFigures(c lab.ComparedChannel) []figure {
	return []figure{
		numberFigure("mse", "MSE", c.MSE, 2),
		numberFigure("psnr", "PSNR dB", c.PSNR, 2),
		numberFigure("ssim", "SSIM", c.SSIM, 4),
		numberFigure("npcr", "NPCR %", c.NPCR, 4),
		numberFigure("uaci", "UACI %", c.UACI, 4),
		numberFigure("gdd", "GDD", c.GDD, 4),
	}
}

// referenceFigures compare a whole image with the reference. They are undefined if the sizes differ.
func referenceFigures(compared *Comparison) []figure {
	if compared != nil {
		return differenceFigures(compared.All)
	}
	figures := differenceFigures(lab.ComparedChannel{})
	for i := range figures {
		figures[i].exact, figures[i].rounded = "undefined", "undefined"
	}
	return figures
}

// comparisonFigures ends with those of the whole images.
func comparisonFigures(compared *Comparison, withTests bool) []channelFigures {
	var all []channelFigures
	for _, c := range append(slices.Clone(compared.Channels), compared.All) {
		figures := differenceFigures(c)
		if withTests {
			figures = append(figures, textFigure("npcr_test", "NPCR test", testResults[c.NPCRPass]))
			figures = append(figures, textFigure("uaci_test", "UACI test", testResults[c.UACIPass]))
		}
		all = append(all, channelFigures{channel: c.Name, figures: figures})
	}
	return all
}

// A wording returns a figure's heading and value.
type wording func(figure) (heading, value string)

// Exactly is the wording for programs.
func Exactly(f figure) (heading, value string) { return f.key, f.exact }

// ForReading is that for people.
func ForReading(f figure) (heading, value string) { return f.heading, f.rounded }

// RowForEach is the table that papers print: the figures of each whole image.
func (m Results) RowForEach(word wording) [][]string {
	var rows []channelFigures
	for _, image := range m.Images {
		width := textFigure("width", "width", strconv.Itoa(image.Width))
		height := textFigure("height", "height", strconv.Itoa(image.Height))
		figures := append([]figure{width, height}, image.All.figures().figures...)
		if m.Reference != "" {
			figures = append(figures, referenceFigures(image.Comparison)...)
		}
		rows = append(rows, channelFigures{channel: image.Title, figures: figures})
	}
	return figureTable("image", rows, word)
}

// CSVRows has a row for each figure.
func (m Results) CSVRows() [][]string {
	rows := [][]string{{"image", "channel", "statistic", "value"}}
	add := func(subject string, channels []channelFigures) {
		for _, c := range channels {
			for _, f := range c.figures {
				rows = append(rows, []string{subject, c.channel, f.key, f.exact})
			}
		}
	}
	for _, image := range m.Images {
		add(image.File, imageFigures(image))
	}
	if m.Comparison == nil {
		return rows
	}
	add("comparison", comparisonFigures(m.Comparison, true))
	critical := m.Comparison.Critical
	return append(rows,
		[]string{"comparison", "all", "npcr_min", critical.NPCRMin.Text(allDecimals)},
		[]string{"comparison", "all", "uaci_min", critical.UACIMin.Text(allDecimals)},
		[]string{"comparison", "all", "uaci_max", critical.UACIMax.Text(allDecimals)},
		[]string{"comparison", "all", "tests_apply", strconv.FormatBool(m.Comparison.TestsApply)},
	)
}

// A Table has its headings in the first row.
type Table struct {
	Title string     `json:"title"`
	Rows  [][]string `json:"rows"`
}

// Tables has one for each image, and one for the comparison.
func (m Results) Tables() []Table {
	var tables []Table
	add := func(title string, channels []channelFigures) {
		if len(channels) == 2 {
			channels = channels[:1] // One channel is the whole image.
		}
		tables = append(tables, Table{Title: title, Rows: figureTable("channel", channels, ForReading)})
	}
	for _, image := range m.Images {
		add(fmt.Sprintf("%s (%d×%d)", image.Title, image.Width, image.Height), imageFigures(image))
	}
	if m.Comparison != nil {
		add("comparison", comparisonFigures(m.Comparison, m.Comparison.TestsApply))
	}
	return tables
}

// Remarks are the lines that follow the table of a comparison.
func (m Results) Remarks() (lines []string) {
	if m.Comparison == nil {
		return nil
	}
	if m.Comparison.TestsApply {
		lines = append(lines, describeLimits("critical values", m.Comparison.Critical))
		if m.Comparison.CriticalAll != m.Comparison.Critical {
			lines = append(lines, describeLimits("for all", m.Comparison.CriticalAll))
		}
	}
	return append(lines, m.Comparison.Verdict)
}

func describeLimits(name string, critical analysis.Critical) string {
	const format = "%s at α = %g: NPCR ≥ %.4f%%, UACI %.4f%% to %.4f%%"
	return fmt.Sprintf(format, name, critical.Alpha, critical.NPCRMin, critical.UACIMin, critical.UACIMax)
}

// figureTable has a row for each channel, of which there is at least one.
func figureTable(corner string, channels []channelFigures, word wording) [][]string {
	rows := [][]string{{corner}}
	for i, c := range channels {
		row := []string{c.channel}
		for _, f := range c.figures {
			heading, value := word(f)
			if i == 0 {
				rows[0] = append(rows[0], heading)
			}
			row = append(row, value)
		}
		rows = append(rows, row)
	}
	return rows
}
