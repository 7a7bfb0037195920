package imgio

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/scramble/imgio/internal/bmp"
	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/gif"
	"example.com/scramble/imgio/internal/jpeg"
	"example.com/scramble/imgio/internal/png"
	"example.com/scramble/imgio/internal/pnm"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/internal/tiff"
	"example.com/scramble/imgio/internal/webp"
	"example.com/scramble/internal/english"
	"example.com/scramble/internal/fault"
)

// A Format is a kind of file that [Encode] writes, named by its usual extension.
type Format string

// The formats. PNG holds every [Image] whole. PNM is PBM, PGM or PPM, as the image needs.
const (
	PNG  Format = "png"
	TIFF Format = "tiff"
	BMP  Format = "bmp"
	PGM  Format = "pgm"
	PPM  Format = "ppm"
	PNM  Format = "pnm"
	JPEG Format = "jpg"
	GIF  Format = "gif"
)

// A formatRow is one row of the table of formats.
type formatRow struct {
	name       string
	extensions []string // in lower case and without the dot, the usual one first
	extension  string   // the usual one, where it is not among them

	// A file is in this format if it begins with one of the signatures, in which
	// ? is any byte, or if recognise accepts its first bytes.
	signatures []string
	recognise  func(head []byte) bool

	decode    func(*codec.Decoder) (*Image, error) // nil for a format that is refused
	refusedAs string                               // what the refusal calls it, if not by its name
	refusal   error                                // the kind of error, for a file that is no picture

	metadata func(*codec.Decoder) (Metadata, error) // nil if that is no quicker than decoding

	encode  func(*codec.Encoder, *Image) (codec.WriteFunc, error) // nil for a format that is not written
	writes  []Format
	aliases []string // other extensions that ParseFormat takes for the first of writes

	// These traits say what a written file can hold.
	animates bool
	lossy    bool
	chunks   bool         // any metadata, just as it is
	maxSide  int          // in pixels; 0 if the format sets no limit that matters
	keeps    []codec.Kind // if it does not hold chunks
}

// maxJPEGSide is where libjpeg stops, and with it nearly every program that reads
// JPEG. The format itself has room for 65,535.
const maxJPEGSide = 65_500

// photoKinds is the metadata that JPEG and TIFF both have a place for.
var photoKinds = []codec.Kind{codec.KindResolution, codec.KindProfile, codec.KindComment, codec.KindEXIF, codec.KindXMP}

// table has a row for each format. Decode takes the first row that recognises a file.
var table = []formatRow{
	{
		name:       "PNG",
		extensions: []string{"png", "apng"},
		signatures: []string{png.Signature},
		decode:     png.Decode,
		encode:     png.Encode,
		writes:     []Format{PNG},
		aliases:    []string{"apng"},
		animates:   true,
		chunks:     true,
	},
	{
		name:       "JPEG",
		extensions: []string{"jpg", "jpeg", "jpe", "mpo"},
		signatures: []string{"\xff\xd8\xff"},
		decode:     jpeg.Decode,
		metadata:   jpeg.DecodeMetadata,
		encode:     jpeg.Encode,
		writes:     []Format{JPEG},
		aliases:    []string{"jpeg", "jpe"},
		lossy:      true,
		maxSide:    maxJPEGSide,
		keeps:      photoKinds,
	},
	{
		name:       "GIF",
		extensions: []string{"gif"},
		signatures: []string{"GIF8?a"},
		decode:     gif.Decode,
		encode:     gif.Encode,
		writes:     []Format{GIF},
		animates:   true,
		maxSide:    math.MaxUint16,
		keeps:      []codec.Kind{codec.KindComment},
	},
	{
		name:       "BMP",
		extensions: []string{"bmp"},
		recognise:  isBMP,
		decode:     bmp.Decode,
		encode:     bmp.Encode,
		writes:     []Format{BMP},
		keeps:      []codec.Kind{codec.KindResolution, codec.KindProfile},
	},
	{
		name:       "TIFF",
		extensions: []string{"tiff", "tif"},
		signatures: []string{"II*\x00", "MM\x00*"},
		decode:     tiff.Decode,
		encode:     tiff.Encode,
		writes:     []Format{TIFF},
		aliases:    []string{"tif"},
		keeps:      photoKinds,
	},
	{
		name:       "WebP",
		extensions: []string{"webp"},
		signatures: []string{"RIFF????WEBP"},
		decode:     webp.Decode,
	},
	{
		name:       "PGM/PPM",
		extensions: []string{"pgm", "ppm", "pnm", "pbm"},
		recognise:  pnm.Recognise,
		decode:     pnm.Decode,
		encode:     pnm.Encode,
		writes:     []Format{PGM, PPM, PNM},
		keeps:      []codec.Kind{codec.KindComment},
	},

	// People bring these pictures, and they are refused by name. AVIF comes
	// before HEIC because both may begin with the brand "mif1".
	{name: "AVIF", extensions: []string{"avif"}, recognise: isAVIF},
	{
		name:       "HEIC",
		extensions: []string{"heic", "heif", "hif"},
		signatures: []string{"????ftyphei", "????ftyphev", "????ftypmif", "????ftypmsf1"},
	},
	{name: "JPEG XL", extensions: []string{"jxl"}, signatures: []string{"\xff\x0a", "\x00\x00\x00\x0cJXL "}},
	{
		name:       "JPEG 2000",
		extensions: []string{"jp2", "jpx", "jpf", "j2k"},
		// A video has the same first box, and then the brand "mjp2". The second is a bare codestream.
		signatures: []string{"\x00\x00\x00\x0cjP  ????????ftypjp", "\xff\x4f\xff\x51"},
	},
	{
		name:       "Photoshop",
		extensions: []string{"psd", "psb"},
		signatures: []string{"8BPS\x00"},
		refusedAs:  "Photoshop's format",
	},
	{name: "BigTIFF", extension: "tiff", signatures: []string{"II+\x00", "MM\x00+"}},
	{name: "PAM", extensions: []string{"pam"}, recognise: isPAM},
	{name: "QOI", extensions: []string{"qoi"}, signatures: []string{"qoif\x00"}}, // the width's high byte

	// Cameras' raw files. The first are TIFFs, so the TIFF reader refuses them.
	{name: "camera raw", extensions: []string{"dng", "cr2", "nef", "nrw", "arw", "sr2", "pef", "srw", "3fr", "iiq"}},
	{name: "Canon CR3", extensions: []string{"cr3"}, signatures: []string{"????ftypcrx "}},
	{name: "Canon CRW", extensions: []string{"crw"}, signatures: []string{"II????HEAPCCDR"}},
	{name: "Fujifilm RAF", extensions: []string{"raf"}, signatures: []string{"FUJIFILMCCD-RAW"}},
	{name: "Olympus ORF", extensions: []string{"orf"}, signatures: []string{"IIRO??\x00", "IIRS??\x00", "MMOR\x00"}},
	{name: "Panasonic RW2", extensions: []string{"rw2", "rwl"}, signatures: []string{"IIU\x00"}},
	{name: "Sigma X3F", extensions: []string{"x3f"}, signatures: []string{"FOVb?\x00"}},

	// These are refused by name too. They list no extensions, so that a search
	// of a folder for pictures passes over its icons, documents and archives.
	{name: "ICO", extension: "ico", recognise: isICO},
	{name: "PDF", signatures: []string{"%PDF"}, refusal: ErrDocument},
	{name: "SVG", signatures: []string{"<svg"}, refusal: ErrDocument},
	{name: "zip", signatures: []string{"PK\x03\x04", "PK\x05\x06"}, refusal: ErrArchive, refusedAs: "a zip archive"},
}

// FormatInfo describes a format that [Decode] recognises.
type FormatInfo struct {
	Name string // as people write it: "PNG", "PGM/PPM"

	// Extensions are in lower case and without the dot, the usual one first. They
	// mark a file as a picture, so a format such as PDF, SVG or ICO has none.
	Extensions []string

	Reads  bool     // false if Decode only names the format in its refusal
	Writes []Format // empty if Encode does not write it
}

// Formats lists the formats that [Decode] recognises, first those that it reads
// and then those that it refuses. The caller may change the result.
func Formats() []FormatInfo {
	list := make([]FormatInfo, len(table))
	for i, c := range table {
		list[i] = FormatInfo{
			Name:       c.name,
			Extensions: slices.Clone(c.extensions),
			Reads:      c.decode != nil,
			Writes:     slices.Clone(c.writes),
		}
	}
	return list
}

// ParseFormat returns the format for a file extension, with or without its dot.
func ParseFormat(extension string) (Format, error) {
	_, format, err := writerFor(extension)
	return format, err
}

// writerFor returns the row that writes files with an extension, and their format.
func writerFor(extension string) (formatRow, Format, error) {
	name := strings.ToLower(strings.TrimPrefix(extension, "."))
	var written []string
	for _, c := range table {
		if c.writesFormat(name) {
			return c, Format(name), nil
		}
		if slices.Contains(c.aliases, name) {
			return c, c.writes[0], nil
		}
		for _, format := range c.writes {
			written = append(written, string(format))
		}
	}
	const text = "cannot write %q files: the formats are %s"
	return formatRow{}, "", fault.New(ErrInexact, text, extension, english.List(written, "and"))
}

// readerFor returns the row that reads a file with these first bytes.
func readerFor(head []byte) (formatRow, error) {
	if len(head) == 0 {
		return formatRow{}, fault.New(ErrMalformed, "the file is empty")
	}
	if c, found := rowFor(head); found {
		if c.decode != nil {
			return c, nil
		}
		kind := cmp.Or(c.refusal, ErrUnsupported)
		return formatRow{}, fault.New(kind, "%s is not supported", cmp.Or(c.refusedAs, c.name))
	}
	if raw.Matches(head, "?PNG") {
		const text = "its PNG signature is cut short or was altered, as by a transfer in text mode"
		return formatRow{}, codec.Malformed(text)
	}
	var read []string
	for _, c := range table {
		if c.decode != nil {
			read = append(read, c.name)
		}
	}
	return formatRow{}, fault.New(ErrUnsupported, "this is not a %s image", english.List(read, "or"))
}

func (c formatRow) writesFormat(name string) bool { return slices.Contains(c.writes, Format(name)) }

// FormatOf returns the format of a file that begins with head, which should have
// [HeadSize] bytes. It returns "" for a file of a kind that [Encode] does not write.
func FormatOf(head []byte) Format {
	c, err := readerFor(head)
	switch {
	case err != nil || len(c.writes) == 0:
		return ""
	case len(c.writes) > 1:
		return PNM
	}
	return c.writes[0]
}

// row returns the zero row for an unknown format.
func (f Format) row() formatRow {
	c, _, _ := writerFor(string(f))
	return c
}

// Name returns the format as people write it: "JPEG", "PGM".
func (f Format) Name() string {
	row := f.row()
	if len(row.writes) == 1 {
		return row.name
	}
	return strings.ToUpper(string(f)) // it is one of a family, such as PGM/PPM
}

// Lossy reports whether the format changes the pixels of every image.
func (f Format) Lossy() bool { return f.row().lossy }

// HoldsChunks reports whether the format keeps any [Metadata], and any palette, just as it is.
func (f Format) HoldsChunks() bool { return f.row().chunks }

// HoldsComment reports whether the format has room for a text under the keyword "Comment".
func (f Format) HoldsComment() bool {
	return f.HoldsChunks() || slices.Contains(f.row().keeps, codec.KindComment)
}

// HasExtension reports whether a file is named as a picture is, also in a format that is not read.
func HasExtension(name string) bool {
	extension := strings.TrimPrefix(strings.ToLower(filepath.Ext(name)), ".")
	return slices.ContainsFunc(Formats(), func(format FormatInfo) bool {
		return slices.Contains(format.Extensions, extension)
	})
}
