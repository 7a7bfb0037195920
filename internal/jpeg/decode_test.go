package jpeg

import (
	"errors"
	"image"
	"slices"
	"testing"

	"example.com/scramble/internal/fault"
)

// oneBlockJPEG returns a grey file of one block, which has some AC symbols. Each number is all ones.
func oneBlockJPEG(symbols []byte) []byte {
	var every tally
	for symbol := range every {
		every[symbol] = 1
	}
	ac := optimalTable(&every)
	frame := Frame{Width: 8, Height: 8, components: []component{{h: 1, v: 1}}}
	file := frame.appendFrame([]byte{markerPrefix, markerStart})
	file = AppendSegment(file, markerHuffman, ac.appendDefinition(nil, classAC, 0))
	file = AppendSegment(file, markerScan, []byte{1, nameOf(0), 0, 0, blockSize - 1, 0})

	w := &bitWriter{out: file}
	w.writeCode(standardLumaDC.encoder()[0])
	for _, symbol := range symbols {
		_, size := nibbles(symbol)
		w.writeCode(ac.encoder()[symbol])
		w.write(1<<size-1, uint(size))
	}
	w.finish()
	return append(w.out, markerPrefix, markerEnd)
}

// The checksum is defined on tokens, so a block must have the same ones however it was coded.
func TestOddSymbolsGiveTheUsualTokens(t *testing.T) {
	const zeros = sixteenZeros
	for name, c := range map[string]struct {
		symbols []byte
		want    Block
	}{
		"zeros before the end":  {symbols: []byte{0x01, zeros, zeros, endOfBlock}, want: Block{1: 1}},
		"zeros past the end":    {symbols: []byte{0x02, zeros, zeros, zeros, zeros}, want: Block{1: 3}},
		"zeros up to the end":   {symbols: []byte{0xe1, zeros, zeros, zeros}, want: Block{15: 1}},
		"nothing but zeros":     {symbols: []byte{zeros, endOfBlock}},
		"an end with a run":     {symbols: []byte{0x11, 0x30}, want: Block{2: 1}},
		"the last coefficient":  {symbols: []byte{zeros, zeros, zeros, 0xe1}, want: Block{63: 1}},
		"the largest magnitude": {symbols: []byte{0x0b, endOfBlock}, want: Block{1: maxMagnitude}},
	} {
		data := oneBlockJPEG(c.symbols)
		_, got := decoded(t, data)
		want := got.Redrawn(image.Pt(8, 8), 1, func(int, image.Point) Block { return c.want })
		if got, want := got.Planes[0].tokens(0), want.Planes[0].tokens(0); !slices.Equal(got, want) {
			t.Errorf("%s: the tokens are %v, want %v", name, got, want)
		}
		roundTrip(t, data)
	}
}

func TestImpossibleSymbolsAreRefused(t *testing.T) {
	for name, symbols := range map[string][]byte{
		"a 65th coefficient":    {sixteenZeros, sixteenZeros, sixteenZeros, 0xf1},
		"too large a magnitude": {0x0c, endOfBlock},
	} {
		f, err := Parse(oneBlockJPEG(symbols))
		check(t, err)
		if _, err := f.Coefficients(1); !errors.Is(err, fault.ErrMalformed) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
