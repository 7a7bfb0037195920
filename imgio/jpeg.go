package imgio

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"math"
	"slices"
)

const (
	markerScan    = 0xda
	markerJFIF    = 0xe0
	markerExif    = 0xe1 // and XMP
	markerProfile = 0xe2 // and the index of embedded pictures
	markerIPTC    = 0xed
	markerComment = 0xfe

	xmpPrefix     = "http://ns.adobe.com/xap/1.0/\x00"
	profilePrefix = "ICC_PROFILE\x00"
	maxSegment    = math.MaxUint16 - 2
)

// segmentChunk holds the marker and body of a segment that only JPEG has a place
// for: IPTC captions, or XMP too long for one segment.
const segmentChunk = "jpSg"

// jpegHeader is what a JPEG says before its first scan.
type jpegHeader struct {
	width, height int64
	meta          Metadata
	pictures      []int64 // where each embedded picture begins, the main one first
}

func readJPEGHeader(data []byte) (h jpegHeader, err error) {
	var profile [256][]byte // by sequence number
	var comment []byte
	for at := 2; ; {
		for at+1 < len(data) && (data[at] != 0xff || data[at+1] == 0xff || data[at+1] == 0) {
			at++
		}
		if at+4 > len(data) {
			return h, errTruncated
		}
		marker, end := data[at+1], at+2+max(int(be.Uint16(data[at+2:])), 2)
		if end > len(data) {
			return h, errTruncated
		}
		switch body := data[at+4 : end]; {
		case marker == markerScan:
			h.meta.addText(commentKeyword, comment)
			h.meta.addProfile(slices.Concat(profile[:]...))
			return h, nil
		case marker&0xf0 == 0xc0 && marker != 0xc4 && marker != 0xcc && len(body) >= 6:
			if marker > 0xc2 || body[0] != 8 {
				return h, unsupported("lossless, arithmetic-coded or 12-bit JPEG")
			}
			h.height, h.width = int64(be.Uint16(body[1:])), int64(be.Uint16(body[3:]))
		case marker == markerJFIF && matches(body, "JFIF\x00???????") && (body[7] == 1 || body[7] == 2):
			perMetre := [3]float64{1: inchesPerMetre, 2: 100}[body[7]]
			h.meta.addResolution(perMetre*float64(be.Uint16(body[8:])), perMetre*float64(be.Uint16(body[10:])))
		case marker == markerExif && matches(body, exifPrefix) && h.meta.find("eXIf") == nil:
			h.meta.add("eXIf", body[len(exifPrefix):])
		case marker == markerExif && matches(body, xmpPrefix):
			h.meta.addText(xmpKeyword, body[len(xmpPrefix):])
		case marker == markerIPTC, marker == markerExif && matches(body, "http://ns.adobe.com/xmp/extension/"):
			h.meta.add(segmentChunk, append([]byte{marker}, body...))
		case marker == markerProfile && matches(body, profilePrefix+"??"):
			profile[body[len(profilePrefix)]] = body[len(profilePrefix)+2:]
		case marker == markerProfile && matches(body, "MPF\x00"):
			h.pictures = embeddedPictures(body[4:], int64(at+8))
		case marker == markerComment:
			if comment = append(comment, body...); len(body) < maxSegment { // a full segment goes on in the next
				h.meta.addText(commentKeyword, comment)
				comment = nil
			}
		}
		at = end
	}
}

// embeddedPictures reads a Multi-Picture Format index that lies at base.
func embeddedPictures(index []byte, base int64) []int64 {
	const tagEntries, entrySize = 0xb002, 16
	d, offsets := exifDirectory(index), []int64{0}
	for entries := d.field(tagEntries).value; len(entries) >= 2*entrySize; entries = entries[entrySize:] {
		offsets = append(offsets, base+int64(d.order.Uint32(entries[entrySize+8:])))
	}
	return offsets
}

func (d *decoder) jpeg(data []byte) (*Image, error) {
	h, err := readJPEGHeader(data)
	if err != nil {
		return nil, err
	}
	if n := len(h.pictures); n > 1 && d.Frame == 0 {
		d.note("took the main picture of the %d in this JPEG; the others are previews, gain maps or other views, and can be taken as frames 2 and up", n)
	} else if n > 1 {
		i, err := d.choose(n)
		if err != nil {
			return nil, err
		}
		data = data[min(h.pictures[i], int64(len(data))):]
		if h, err = readJPEGHeader(data); err != nil {
			return nil, err
		}
	}
	if err := d.admit(h.width, h.height, 1); err != nil {
		return nil, err
	}
	if h.width*h.height > 512*int64(len(data)) { // each 8×8 block takes at least a bit
		return nil, errTruncated
	}
	d.announce(int(h.width), int(h.height), h.meta)
	m, cmyk, err := d.jpegPixels(data)
	if err != nil {
		return nil, err
	}
	if m.Meta = h.meta; cmyk {
		d.leftCMYK(m)
	}
	return m, nil
}

func (d *decoder) jpegPixels(data []byte) (m *Image, cmyk bool, err error) {
	src, err := jpeg.Decode(bytes.NewReader(data))
	if feature := jpeg.UnsupportedError(""); errors.As(err, &feature) {
		return nil, false, unsupported("JPEG with this feature (%s)", string(feature))
	} else if err != nil && !bytes.Contains(data[len(data)/2:], []byte{0xff, 0xd9}) {
		return nil, false, errTruncated
	} else if err != nil {
		return nil, false, fromLibrary(err)
	}
	switch src := src.(type) {
	case *image.YCbCr:
		m = d.fromYCbCr(src, fullRange)
	case *image.CMYK:
		m, cmyk = fromCMYK(FromStd(&image.NRGBA{Pix: src.Pix, Stride: src.Stride, Rect: src.Rect})), true
	default:
		m = FromStd(src)
	}
	m.Lossy = true
	return m, cmyk, nil
}

// fromCMYK takes the four channels of inks as cyan, magenta, yellow and black.
func fromCMYK(inks *Image) *Image {
	full := uint32(1)<<inks.Depth - 1
	return inks.mapFrames(Layout{Color: RGB, Depth: inks.Depth}, func(dst, src []byte) {
		for i := range inks.Width * inks.Height {
			white := full - uint32(inks.sample(src, 4*i+3))
			for c := range 3 {
				inks.setSample(dst, 3*i+c, uint16(((full-uint32(inks.sample(src, 4*i+c)))*white+full/2)/full))
			}
		}
	})
}

func (d *decoder) leftCMYK(m *Image) {
	m.Meta = m.Meta.without("iCCP")
	d.note("converted CMYK to RGB without its colour profile, so the colours may differ from print")
}

func (e *encoder) jpeg(w io.Writer, m *Image) error {
	m, err := e.fit(m, func(l Layout) Layout { return direct(l.Color&RGB != 0, false, 8) })
	if err != nil {
		return err
	}
	if err := e.lose("exact pixels"); err != nil {
		return err
	}
	var src image.Image = &image.Gray{Pix: m.Pix(), Stride: m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
	if m.Color == RGB {
		rgba := m.Std(0).(*image.NRGBA) // opaque, and the encoder is quick only on RGBA
		src = &image.RGBA{Pix: rgba.Pix, Stride: rgba.Stride, Rect: rgba.Rect}
	}
	var body bytes.Buffer
	if err := jpeg.Encode(&body, src, &jpeg.Options{Quality: cmp.Or(e.Quality, 90)}); err != nil {
		return err
	}
	return writeAll(w, e.jpegPreamble(m.Meta), body.Bytes()[2:])
}

func (e *encoder) jpegPreamble(meta Metadata) []byte {
	out := []byte{0xff, 0xd8}
	var kept []metadataKind
	add := func(marker byte, parts ...[]byte) {
		body := slices.Concat(parts...)
		out = append(be.AppendUint16(append(out, 0xff, marker), uint16(len(body)+2)), body...)
	}
	density := []byte{0, 0, 1, 0, 1}
	if x, y := meta.resolution(); x > 0 {
		dpi := func(v uint32) uint16 { return uint16(min(math.Round(float64(v)/inchesPerMetre), math.MaxUint16)) }
		density = be.AppendUint16(be.AppendUint16([]byte{1}, dpi(x)), dpi(y))
	}
	add(markerJFIF, []byte("JFIF\x00\x01\x02"), density, []byte{0, 0})
	for _, s := range [][3]string{{"EXIF", exifPrefix, string(meta.find("eXIf"))}, {"XMP", xmpPrefix, meta.text(xmpKeyword)}} {
		if s[2] != "" && len(s[1]+s[2]) <= maxSegment {
			add(markerExif, []byte(s[1]+s[2]))
			kept = append(kept, metadataKind(s[0]))
		}
	}
	for _, c := range meta {
		if c.Type == segmentChunk && len(c.Data) > 0 && len(c.Data) <= 1+maxSegment && (c.Data[0] == markerIPTC || c.Data[0] == markerExif) {
			add(c.Data[0], c.Data[1:])
			kept = append(kept, c.kind())
		}
	}
	parts := slices.Collect(slices.Chunk(meta.profile(), maxSegment-len(profilePrefix)-2))
	for i, part := range parts {
		add(markerProfile, []byte(profilePrefix), []byte{byte(i + 1), byte(len(parts))}, part)
	}
	for comment := range meta.texts(commentKeyword) {
		for part := range slices.Chunk([]byte(comment), maxSegment) {
			add(markerComment, part)
		}
	}
	e.noteLostMetadata(meta, kept...)
	return out
}
