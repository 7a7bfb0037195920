package page

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"image"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/envelope"
)

// This file holds the jobs that show and measure a scheme.

func makeReport(ctx context.Context, f Form) (Reply, error) {
	if f.Plain != nil {
		return reportOnCipherImage(ctx, f)
	}
	u, err := readUpload(f, envelope.Scrambling)
	if err != nil {
		return Reply{}, err
	}
	scheme := u.opts.Scheme
	if scheme.Alone() {
		return Reply{}, fmt.Errorf("a report measures ciphers of pixels, and %v is none; choose other stages", scheme)
	}
	m, err := firstFrame(u.file, u.opts.Frame)
	if err != nil {
		return Reply{}, err
	}

	var subject *report.Subject
	about := About{FileName: stemOf(u.name) + ".report.html", Mode: "The default beside four other schemes"}
	switch {
	case u.tours != nil:
		subject, about.Mode = report.OfTours(u.tours, scheme), "Your tour beside the default"
	case scheme.String() != permute.Scheme{}.String():
		subject, about.Mode = report.OfScheme(scheme), scheme.String()+" beside the default"
	}
	digests := []report.Digest{digestOf(u.name, u.file)}
	return reportReply(ctx, report.Request{Picture: m, Files: digests, Seed: u.seed, Subject: subject}, about)
}

func reportOnCipherImage(ctx context.Context, f Form) (Reply, error) {
	ciphered, plain, err := f.cipherImage()
	if err != nil {
		return Reply{}, err
	}
	request := report.Request{Picture: plain, Subject: report.OfCipherImage(ciphered)}
	request.Seed = "42" // It keys only the baselines, for which any will do.
	plainName := cmp.Or(f.Fields["plain-name"], "the plain picture")
	request.Files = []report.Digest{digestOf(plainName, f.Plain), digestOf(f.FileName, f.File)}
	return reportReply(ctx, request, About{FileName: stemOf(f.FileName) + ".report.html", Mode: "Your cipher image"})
}

func digestOf(name string, file []byte) report.Digest {
	sum := sha256.Sum256(file)
	return report.NewDigest(name, sum[:])
}

func reportReply(ctx context.Context, request report.Request, about About) (Reply, error) {
	r, err := report.New(ctx, request)
	if err != nil {
		return Reply{}, err
	}
	var out bytes.Buffer
	if err := r.WriteHTML(&out); err != nil {
		return Reply{}, err
	}
	return Reply{File: out.Bytes(), About: about}, nil
}

// A stageView is the picture at one point of a scheme.
type stageView struct {
	Name      string             `json:"name"`
	Picture   string             `json:"picture"`   // a data URL
	Detail    string             `json:"detail"`    // the same, of a few blocks in the middle, pixel for pixel
	Blocks    int                `json:"blocks"`    // how many blocks of the scheme lie across the detail
	Histogram string             `json:"histogram"` // SVG
	Channels  []analysis.Channel `json:"channels"`
}

func newStageView(name string, m *imgio.Image, block int) stageView {
	const thumbnailSide, blocksInDetail = 512, 4
	channels := analysis.Describe(m)

	blocks := min(blocksInDetail, m.Width/block, m.Height/block, thumbnailSide/block)
	side := min(max(blocks, 1)*block, m.Width, m.Height, thumbnailSide)
	corner := m.Size().Sub(image.Pt(side, side)).Div(2 * block).Mul(block)
	detail := imgio.New(side, side, m.Layout)
	rowSize := side * m.PixelSize()
	for y := range side {
		copy(detail.Pix()[y*rowSize:][:rowSize], m.Pix()[((corner.Y+y)*m.Width+corner.X)*m.PixelSize():])
	}

	return stageView{
		Name:      name,
		Picture:   draw.DataURL(draw.Thumbnail(m, thumbnailSide)),
		Detail:    draw.DataURL(detail),
		Blocks:    max(blocks, 1),
		Histogram: string(draw.Histogram("histogram", channels).SVG()),
		Channels:  channels,
	}
}

// showStages shows the first frame as it is, and after each stage. With the field "beside", it
// ends with the picture by the default scheme, to compare with.
func showStages(ctx context.Context, f Form) (Reply, error) {
	u, err := readUpload(f, envelope.Scrambling)
	if err != nil {
		return Reply{}, err
	}
	plain, err := firstFrame(u.file, u.opts.Frame)
	if err != nil {
		return Reply{}, err
	}
	scheme, err := u.key.Fit(u.opts.Scheme, plain.Width, plain.Height)
	if err != nil {
		return Reply{}, err
	}

	views := []stageView{newStageView("original", plain, scheme.Block())}
	for i, stage := range scheme.Stages() {
		m, err := u.afterStages(ctx, plain, scheme.Prefix(i+1))
		if err != nil {
			return Reply{}, err
		}
		views = append(views, newStageView(stage, m, scheme.Block()))
	}
	if f.Fields["beside"] != "" {
		m, err := report.Apply(ctx, plain, u.key, permute.Scheme{})
		if err != nil {
			return Reply{}, err
		}
		views = append(views, newStageView("default", m, scheme.Block()))
	}
	return Reply{Value: views}, nil
}

// afterStages returns the picture by the first stages of a scheme. A stage that stands alone
// works on the file and not on its pixels, so its output is decoded.
func (u *upload) afterStages(ctx context.Context, plain *imgio.Image, first permute.Scheme) (*imgio.Image, error) {
	if !first.Alone() {
		return report.Apply(ctx, plain, u.key, first)
	}
	file, _, err := u.scramble(ctx)
	if err != nil {
		return nil, err
	}
	return firstFrame(file, 0)
}
