package imgio

import (
	"cmp"
	"image/color"
	"slices"
)

// x/image/tiff misreads planar files and reversed bits without an error, and
// refuses grey with alpha, 4-bit palettes, CMYK and JPEG strips. So the
// container is read here, and only its LZW and fax decoders are borrowed.

const (
	tagSubfileType    = 254
	tagWidth          = 256
	tagHeight         = 257
	tagBitsPerSample  = 258
	tagCompression    = 259
	tagPhotometric    = 262
	tagFillOrder      = 266
	tagDescription    = 270
	tagStripOffsets   = 273
	tagSamples        = 277
	tagRowsPerStrip   = 278
	tagStripSizes     = 279
	tagXResolution    = 282
	tagYResolution    = 283
	tagPlanar         = 284
	tagFaxOptions     = 292
	tagResolutionUnit = 296
	tagPredictor      = 317
	tagColorMap       = 320
	tagTileWidth      = 322
	tagTileHeight     = 323
	tagTileOffsets    = 324
	tagTileSizes      = 325
	tagSubDirectories = 330
	tagExtraSamples   = 338
	tagSampleFormat   = 339
	tagJPEGTables     = 347
	tagXMP            = 700
	tagProfile        = 34675
)

// Values of tagPhotometric.
const (
	whiteIsZero = iota
	blackIsZero
	photoRGB
	photoPalette
	photoCMYK  = 5
	photoYCbCr = 6
)

// Values of tagExtraSamples.
const premultipliedAlpha, straightAlpha = 1, 2

func (d *decoder) tiff(data []byte) (*Image, error) {
	const maxPages = 1 << 16
	dir, err := firstDirectory(data)
	pages, seen := []directory{dir}, map[uint32]bool{0: true}
	for err == nil && !seen[dir.next] && len(pages) < maxPages {
		seen[dir.next] = true
		if dir, err = dir.sibling(dir.next); dir.number(tagSubfileType, 0)&1 == 0 { // not a thumbnail
			pages = append(pages, dir)
		}
	}
	if err != nil {
		return nil, err
	}
	if matches(data, "????????CR") || pages[0].number(tagSubfileType, 0)&1 == 1 && pages[0].field(tagSubDirectories).value != nil {
		return nil, unsupported("a camera's raw file") // its first page is only a preview
	}
	i, err := d.choose(len(pages))
	if err != nil {
		return nil, err
	}
	dir = pages[i]
	l, err := tiffLayout(dir)
	width, height := dir.number(tagWidth, 0), dir.number(tagHeight, 0)
	if err := cmp.Or(err, d.admit(width, height, 1)); err != nil {
		return nil, err
	}
	m, err := d.tiffSamples(dir, int(width), int(height), l)
	if err != nil {
		return nil, err
	}
	m.Meta = tiffMetadata(dir)
	return d.interpret(dir, m)
}

// tiffLayout returns a layout with as many samples as the file has.
func tiffLayout(dir directory) (Layout, error) {
	photometric, samples, depth := dir.number(tagPhotometric, whiteIsZero), dir.number(tagSamples, 1), dir.number(tagBitsPerSample, 1)
	if photometric == photoYCbCr && dir.number(tagCompression, 1) == tiffJPEG {
		photometric = photoRGB
	}
	colour, known := map[[2]int64]Color{
		{whiteIsZero, 1}: Gray, {blackIsZero, 1}: Gray, {blackIsZero, 2}: GrayAlpha, {photoPalette, 1}: Paletted,
		{photoRGB, 3}: RGB, {photoRGB, 4}: RGBA, {photoCMYK, 4}: RGBA,
	}[[2]int64{photometric, samples}]
	l := Layout{Color: colour, Depth: int(depth)}
	differs := func(tag uint16, from int64) bool {
		return slices.ContainsFunc(dir.numbers(tag), func(v int64) bool { return v != from })
	}
	switch {
	case !known:
		model := map[int64]string{0: "grey", 1: "grey", 2: "RGB", 3: "palette", 5: "CMYK", 6: "YCbCr", 8: "Lab", 9: "Lab"}[photometric]
		return l, unsupported("%s TIFF with %d channels", cmp.Or(model, "this kind of"), samples)
	case differs(tagSampleFormat, 1):
		return l, unsupported("TIFF with signed or floating-point samples")
	case !l.legal() || differs(tagBitsPerSample, depth):
		return l, unsupported("TIFF with %d-bit samples of this kind", depth)
	}
	return l, nil
}

// interpret turns the stored samples into the colours that they stand for.
func (d *decoder) interpret(dir directory, m *Image) (*Image, error) {
	pix, full := m.Pix(), uint32(1)<<m.Depth-1
	switch photometric := dir.number(tagPhotometric, whiteIsZero); {
	case photometric == whiteIsZero:
		for i := range pix {
			pix[i] ^= byte(full)
		}
	case photometric == photoPalette:
		return withColorMap(m, dir.numbers(tagColorMap))
	case photometric == photoCMYK:
		m = fromCMYK(m)
		d.leftCMYK(m)
	case m.Color.HasAlpha() && dir.number(tagExtraSamples, 0) == premultipliedAlpha:
		n := m.Color.Channels()
		for i := range m.Width * m.Height {
			alpha := uint32(m.sample(pix, i*n+n-1))
			for c := i * n; c < i*n+n-1 && alpha > 0; c++ {
				m.setSample(pix, c, uint16(min((uint32(m.sample(pix, c))*full+alpha/2)/alpha, full)))
			}
		}
		d.note("divided the TIFF's premultiplied colours by their alpha")
	}
	return m, nil
}

// withColorMap applies a palette of 16-bit colours. Nearly all are 8-bit colours
// widened; one that is not gives a 16-bit image.
func withColorMap(m *Image, table []int64) (*Image, error) {
	n := 1 << m.Depth
	if len(table) != 3*n {
		return nil, malformed("its palette has %d values, not %d", len(table), 3*n)
	}
	for _, unit := range []int64{1, 0x101, 0x100} {
		if !slices.ContainsFunc(table, func(v int64) bool { return v%unit != 0 || v/unit > 0xff }) {
			for i := range n {
				m.Palette = append(m.Palette, color.NRGBA{R: byte(table[i] / unit), G: byte(table[n+i] / unit), B: byte(table[2*n+i] / unit), A: 0xff})
			}
			return m, nil
		}
	}
	return m.mapFrames(Layout{Color: RGB, Depth: 16}, func(dst, src []byte) {
		for i, index := range src {
			for c := range 3 {
				be.PutUint16(dst[6*i+2*c:], uint16(table[c*n+int(index)]))
			}
		}
	}), nil
}

func tiffMetadata(dir directory) (meta Metadata) {
	meta.addProfile(dir.field(tagProfile).value)
	meta.addText(xmpKeyword, dir.field(tagXMP).value)
	meta.addText(commentKeyword, dir.field(tagDescription).value)
	perMetre := map[int64]float64{2: inchesPerMetre, 3: 100}[dir.number(tagResolutionUnit, 2)]
	if x, y := dir.numbers(tagXResolution), dir.numbers(tagYResolution); len(x) == 2 && len(y) == 2 {
		meta.addResolution(perMetre*float64(x[0])/float64(x[1]), perMetre*float64(y[0])/float64(y[1]))
	}
	if exif := dir.descriptive(); len(exif.fields) > 1 || len(exif.fields) == 1 && exif.number(tagOrientation, 0) != 1 {
		meta.add("eXIf", exif.appendTo(exif.header(8), 0, 0))
	}
	return meta
}
