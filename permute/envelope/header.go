package envelope

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

const (
	version = 1

	// The header is text because editors keep text chunks and drop private ones.
	headerKeyword = "scramble"
	headerPrefix  = "scramble/"
)

// A Header describes a scrambled or sealed image. It never holds the seed.
type Header struct {
	Version       int
	Sealed        bool // the pixels hold an encrypted file, and have no scheme
	Scheme        permute.Scheme
	Width, Height int
	Frames        int
	Type          string // of the pixels, as in "rgb8"
	Tours         bool   // the key is a list of tours and not a seed
	Checksum      string // of the scrambled pixels; empty for a JPEG
	Metadata      bool   // encrypted metadata travels with the image
}

// A signedHeader is a header as read, not yet checked against a key.
type signedHeader struct {
	Header
	layout      imgio.Layout
	data        []byte
	text, check string
}

func describe(m *imgio.Image, key permute.Key, scheme permute.Scheme) Header {
	_, seeded := key.Seed()
	return Header{Version: version, Scheme: scheme, Width: m.Width, Height: m.Height, Frames: len(m.Frames), Type: m.Type(), Tours: !seeded}
}

var keyKinds = map[bool]string{false: "seed", true: "tours"}

// sign returns the header as a line, with what is hidden encrypted in it.
func (h *Header) sign(key permute.Key, hidden hidden) (string, error) {
	text := fmt.Sprintf("%s%d scheme=%v size=%dx%d frames=%d type=%s key=%s", headerPrefix, h.Version, h.Scheme, h.Width, h.Height, h.Frames, h.Type, keyKinds[h.Tours])
	if h.Checksum != "" {
		text += " sum=" + h.Checksum
	}
	if h.Metadata = len(hidden) > 0; h.Metadata {
		data, err := hidden.encrypt(key)
		if err != nil {
			return "", err
		}
		text += " data=" + base64.StdEncoding.EncodeToString(data)
	}
	if len(text) > imgio.MaxMetadata-1024 {
		return "", fmt.Errorf("the metadata would take more than %d MiB in the scrambled file; strip it", imgio.MaxMetadata>>20)
	}
	return text + " check=" + keyedCheck(key, text), nil
}

func keyedCheck(key permute.Key, text string) string {
	secret := key.Subkey("header")
	mac := hmac.New(sha256.New, secret[:])
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// headerIn returns the header that a text chunk holds. Editors move it between
// keywords, and may put comments of their own on the lines around it.
func headerIn(c imgio.Chunk) string {
	_, text := c.Text()
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, headerPrefix); ok && len(rest) > 0 && '0' <= rest[0] && rest[0] <= '9' {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

func isHeader(c imgio.Chunk) bool { return headerIn(c) != "" }

func findHeader(meta imgio.Metadata) string {
	for _, c := range meta {
		if line := headerIn(c); line != "" {
			return line
		}
	}
	return ""
}

// innerHeaders strips metadata, but for the header of an image that was
// scrambled before, which is needed to restore it.
func innerHeaders(meta imgio.Metadata) imgio.Metadata {
	return slices.DeleteFunc(slices.Clone(meta), func(c imgio.Chunk) bool { return !isHeader(c) })
}

func newerVersion(n int) error {
	return fmt.Errorf("%w: it has format %d, and this version reads format %d", ErrVersion, n, version)
}

func parseHeader(line string) (h signedHeader, err error) {
	damaged := func(part string) error { return fmt.Errorf("the header is %w: %s", imgio.ErrMalformed, part) }
	number, rest, _ := strings.Cut(strings.TrimPrefix(line, headerPrefix), " ")
	if h.Version, err = strconv.Atoi(number); err == nil && h.Version > version {
		return h, newerVersion(h.Version)
	} else if err != nil || h.Version < 1 {
		return h, damaged("it names no version")
	}
	fields := map[string]string{}
	for field := range strings.FieldsSeq(rest) {
		name, value, _ := strings.Cut(field, "=")
		if fields[name] = value; len(fields) > 8 {
			return h, damaged("it has too many fields")
		}
	}
	if h.Scheme, err = permute.ParseScheme(fields["scheme"]); err != nil {
		return h, damaged(err.Error())
	}
	width, height, _ := strings.Cut(fields["size"], "x")
	h.Width, h.Height, h.Frames = positive(width), positive(height), positive(fields["frames"])
	h.Type, h.Tours, h.Checksum = fields["type"], fields["key"] == keyKinds[true], fields["sum"]
	h.layout, h.Metadata = layoutNamed(h.Type), fields["data"] != ""
	h.text, h.check, _ = strings.Cut(line, " check=")
	h.data, err = base64.StdEncoding.DecodeString(fields["data"])
	switch {
	case h.Width == 0 || h.Height == 0 || h.Frames == 0 || h.Width > math.MaxInt32/h.Height:
		return h, damaged("its size is not valid")
	case h.layout.Depth == 0:
		return h, damaged("its pixel type is not valid")
	case err != nil || !isHex(h.check) || h.Checksum != "" && !isHex(h.Checksum):
		return h, damaged("it is cut short or garbled")
	}
	return h, nil
}

func isHex(s string) bool { return len(s) == 32 && strings.Trim(s, "0123456789abcdef") == "" }

// positive returns 0 for anything but a positive number.
func positive(text string) int {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}

// layoutNamed returns the zero layout for an unknown name.
func layoutNamed(name string) imgio.Layout {
	for _, c := range []imgio.Color{imgio.Gray, imgio.GrayAlpha, imgio.RGB, imgio.RGBA, imgio.Paletted} {
		for _, depth := range []int{1, 2, 4, 8, 16} {
			if l := (imgio.Layout{Color: c, Depth: depth}); l.Type() == name {
				return l
			}
		}
	}
	return imgio.Layout{}
}

// open checks the key and returns what the header hides.
func (h signedHeader) open(key permute.Key) (hidden, error) {
	if hmac.Equal([]byte(h.check), []byte(keyedCheck(key, h.text))) {
		return decryptHidden(key, h.data)
	}
	switch _, seeded := key.Seed(); {
	case h.Tours && seeded:
		return nil, fmt.Errorf("%w: the image was scrambled with a file of tours", ErrWrongKey)
	case h.Tours:
		return nil, fmt.Errorf("%w: these are not the tours that scrambled the image", ErrWrongKey)
	case !seeded:
		return nil, fmt.Errorf("%w: the image was scrambled with a seed and not with tours", ErrWrongKey)
	}
	return nil, ErrWrongKey
}
