package envelope

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"image/color"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// hidden is what travels encrypted in the header: the metadata, and two records
// that bring back the original's layout.
type hidden []imgio.Chunk

const (
	layoutRecord = "LAYT" // colour type, depth, and the palette or colour key
	indexRecord  = "INDX" // which of two equal palette entries each pixel used
)

func hide(m *imgio.Image, o Options, lossy bool) hidden {
	h := hidden(m.Meta)
	if o.Strip {
		h = hidden(innerHeaders(m.Meta))
	}
	if lossy || m.Depth >= 8 && m.Palette == nil && m.Key == nil {
		return h
	}
	record := []byte{byte(m.Color), byte(m.Depth)}
	for _, c := range m.Palette {
		record = append(record, c.R, c.G, c.B, c.A)
	}
	for _, v := range m.Key {
		record = binary.BigEndian.AppendUint16(record, v)
	}
	h = append(slices.Clone(h), imgio.Chunk{Type: layoutRecord, Data: record})
	if patch := indexPatch(m, o); patch != nil {
		h = append(h, imgio.Chunk{Type: indexRecord, Data: patch})
	}
	return h
}

// indexPatch returns, deflated, each pixel's index XOR the first index of its
// colour, if any differs and the scrambled file will not keep the indexes.
func indexPatch(m *imgio.Image, o Options) []byte {
	if m.Color != imgio.Paletted || !o.Scheme.ChangesValues() && (o.Format == "" || o.Format == imgio.PNG) {
		return nil
	}
	var delta [256]byte
	for i, c := range m.Palette {
		delta[i] = byte(i ^ slices.Index(m.Palette, c))
	}
	var patch []byte
	for _, f := range m.Frames {
		for _, index := range f.Pix {
			patch = append(patch, delta[index])
		}
	}
	if slices.Max(patch) == 0 {
		return nil
	}
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, flate.DefaultCompression) // a valid level, and a Buffer takes everything
	_, _ = w.Write(patch)
	_ = w.Close()
	return out.Bytes()
}

// restore gives a restored image its metadata and, if its colours allow, its layout.
func (h hidden) restore(m *imgio.Image) *imgio.Image {
	m.Meta = nil
	var layout, patch []byte
	for _, c := range h {
		switch c.Type {
		case layoutRecord:
			layout = c.Data
		case indexRecord:
			patch = c.Data
		default:
			m.Meta = append(m.Meta, c)
		}
	}
	if len(layout) < 2 {
		return m
	}
	l, rest := imgio.Layout{Color: imgio.Color(layout[0]), Depth: int(layout[1])}, layout[2:]
	for ; l.Color == imgio.Paletted && len(rest) >= 4; rest = rest[4:] {
		l.Palette = append(l.Palette, color.NRGBA{R: rest[0], G: rest[1], B: rest[2], A: rest[3]})
	}
	for ; len(rest) >= 2; rest = rest[2:] {
		l.Key = append(l.Key, binary.BigEndian.Uint16(rest))
	}
	out, exact := m.Convert(l)
	if !exact {
		m.Meta = slices.DeleteFunc(m.Meta, func(c imgio.Chunk) bool { return c.Type == "bKGD" || c.Type == "hIST" || c.Type == "sBIT" })
		return m
	}
	if out.Meta = m.Meta; out != m && patch != nil {
		applyPatch(out, flate.NewReader(bytes.NewReader(patch)))
	}
	return out
}

// applyPatch changes an index only to another of the same colour, so that a
// patch cannot harm an image that was edited.
func applyPatch(m *imgio.Image, patch io.Reader) {
	for _, f := range m.Frames {
		patched := make([]byte, len(f.Pix))
		_, _ = io.ReadFull(patch, patched) // zeros change nothing
		subtle.XORBytes(patched, patched, f.Pix)
		for i, index := range patched {
			if int(index) < len(m.Palette) && m.Palette[index] == m.Palette[f.Pix[i]] {
				f.Pix[i] = index
			}
		}
	}
}

// metadataCipher is AES-256-GCM, with a random nonce before the ciphertext.
func metadataCipher(key permute.Key) (cipher.AEAD, error) {
	secret := key.Subkey("metadata")
	block, err := aes.NewCipher(secret[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

func (h hidden) encrypt(key permute.Key) ([]byte, error) {
	aead, err := metadataCipher(key)
	if err != nil {
		return nil, err
	}
	var plain []byte
	for _, c := range h {
		plain = append(binary.BigEndian.AppendUint32(append(plain, c.Type...), uint32(len(c.Data))), c.Data...)
	}
	return aead.Seal(nil, nil, plain, nil), nil
}

func decryptHidden(key permute.Key, data []byte) (h hidden, err error) {
	if len(data) == 0 {
		return nil, nil
	}
	aead, err := metadataCipher(key)
	if err != nil {
		return nil, err
	}
	plain, err := aead.Open(nil, nil, data, nil)
	for len(plain) >= 8 && int64(binary.BigEndian.Uint32(plain[4:])) <= int64(len(plain)-8) {
		end := 8 + int(binary.BigEndian.Uint32(plain[4:]))
		h, plain = append(h, imgio.Chunk{Type: string(plain[:4]), Data: plain[8:end]}), plain[end:]
	}
	if err != nil || len(plain) > 0 {
		return nil, fmt.Errorf("the header's metadata is %w", imgio.ErrMalformed)
	}
	return h, nil
}
