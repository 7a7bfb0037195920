package jpeg

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"example.com/scramble/internal/fault"
)

func readError(data []byte) error {
	f, err := Parse(data)
	if err == nil {
		_, err = f.Coefficients(0)
	}
	return err
}

// Viewers paint what is missing grey. Not one byte of coded data may be missing here.
func TestEveryCutIsRefused(t *testing.T) {
	baseline := plainJPEG(t, 40, 30)
	_, c := decoded(t, baseline)
	for name, data := range map[string][]byte{
		"baseline":      baseline,
		"progressive":   progressive(t, c, 0),
		"with restarts": progressive(t, c, 2),
	} {
		for length := markerSize; length < len(data)-markerSize; length++ {
			if err := readError(data[:length]); !errors.Is(err, fault.ErrTruncated) {
				t.Fatalf("%s, cut to %d of %d bytes: %v", name, length, len(data), err)
			}
		}
	}
	closed := slices.Concat(baseline[:len(baseline)-20], []byte{markerPrefix, markerEnd})
	if err := readError(closed); !errors.Is(err, fault.ErrMalformed) {
		t.Errorf("cut and given an end marker: %v", err)
	}
}

func TestLimitsAreCheckedByParse(t *testing.T) {
	data := plainJPEG(t, 16, 16)
	frameAt := bytes.Index(data, []byte{markerPrefix, markerBaseline})

	huge := slices.Clone(data)
	copy(huge[frameAt+5:], "\xff\xff\xff\xff")
	if _, err := Parse(huge); !errors.Is(err, fault.ErrMalformed) {
		t.Errorf("65535×65535 in a small file: %v", err)
	}

	// Each of these scans is valid, and has one bit of one coefficient.
	many, _, _ := bytes.Cut(slices.Clone(data), []byte{markerPrefix, markerScan})
	many[frameAt+1] = markerProgressive
	for k := byte(1); k < blockSize; k++ {
		for _, bits := range []byte{0x04, 0x43, 0x32, 0x21, 0x10} {
			many = AppendSegment(many, markerScan, []byte{1, 1, 0, k, k, bits})
		}
	}
	if _, err := Parse(many); !errors.Is(err, fault.ErrUnsupported) {
		t.Errorf("315 scans: %v", err)
	}
}

func TestFaultsAreToldApart(t *testing.T) {
	data := plainJPEG(t, 64, 64)
	frameAt := bytes.Index(data, []byte{markerPrefix, markerBaseline})
	scanAt := bytes.Index(data, []byte{markerPrefix, markerScan})
	for name, c := range map[string]struct {
		at    int
		bytes string
		want  error
	}{
		"arithmetic coding":    {at: frameAt + 1, bytes: "\xc9", want: fault.ErrUnsupported},
		"12 bits":              {at: frameAt + 4, bytes: "\x0c", want: fault.ErrUnsupported},
		"no height":            {at: frameAt + 5, bytes: "\x00\x00", want: fault.ErrUnsupported},
		"sampling of 5":        {at: frameAt + 11, bytes: "\x51", want: fault.ErrMalformed},
		"an absent quantiser":  {at: frameAt + 12, bytes: "\x03", want: fault.ErrMalformed},
		"an unknown component": {at: scanAt + 5, bytes: "\x09", want: fault.ErrMalformed},
		"an absent table":      {at: scanAt + 6, bytes: "\x33", want: fault.ErrMalformed},
		"no such code":         {at: scanAt + 14, bytes: "\xff\x00\xff\x00", want: fault.ErrMalformed},
	} {
		changed := slices.Clone(data)
		copy(changed[c.at:], c.bytes)
		if err := readError(changed); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestCodesStayWithin16Bits(t *testing.T) {
	// Counts that double from each symbol to the next would want codes of 40 bits.
	var doubling tally
	for symbol := range 40 {
		doubling[symbol] = 1 << symbol
	}
	table := optimalTable(&doubling)
	coded := 0
	for symbol, code := range table.codes() {
		coded++
		got := table.decoder().decode(uint64(code.bits) << (64 - code.length))
		gotSymbol := byte(got.run()<<4 | got.size())
		if got.length() != uint(code.length) || gotSymbol != symbol || code.bits == 1<<code.length-1 {
			t.Errorf("symbol %d has the code %+v, which decodes to %+v", symbol, code, got)
		}
	}
	if coded != 40 || !table.suits(classAC) || table.encoder()[39].length != 1 {
		t.Errorf("%d symbols have codes, of the lengths %v", coded, table.counts)
	}
}

// FuzzRead demands that whatever is read can also be written, and rebuilt exactly.
func FuzzRead(f *testing.F) {
	baseline := plainJPEG(f, 20, 17)
	_, c := decoded(f, baseline)
	f.Add(baseline)
	f.Add(written(f, c))
	f.Add(progressive(f, c, 0))
	f.Add(progressive(f, c, 3))
	f.Fuzz(func(t *testing.T, data []byte) {
		// Taken as a recipe, the bytes may be refused and must do no harm.
		_, _ = c.Rebuild(c.pack(data), 1<<20, 1)

		file, err := Parse(data)
		if err != nil || file.Width*file.Height > 1<<18 {
			return
		}
		if _, err := file.Coefficients(2); err == nil {
			roundTrip(t, data)
		}
	})
}
