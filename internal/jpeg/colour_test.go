package jpeg

import (
	"bytes"
	"testing"
)

func TestConvertRow(t *testing.T) {
	tests := []struct {
		colour  Colour
		samples []byte
		want    []byte
	}{
		{colour: Gray, samples: []byte{7}, want: []byte{7}},
		{colour: RGB, samples: []byte{1, 2, 3}, want: []byte{1, 2, 3}},
		{colour: YCbCr, samples: []byte{100, 148, 98}, want: []byte{58, 115, 135}},
		{colour: YCbCr, samples: []byte{200, 0, 255}, want: []byte{255, 153, 0}},
		{colour: CMYK, samples: []byte{255, 0, 200, 204}, want: []byte{204, 0, 160}},
		{colour: YCCK, samples: []byte{100, 148, 98, 204}, want: []byte{158, 112, 96}},
	}
	for _, test := range tests {
		var rows [][]byte
		for _, sample := range test.samples {
			rows = append(rows, []byte{sample})
		}
		got := make([]byte, len(test.want))
		test.colour.convertRow(got, rows)
		if !bytes.Equal(got, test.want) {
			t.Errorf("%v in colour %v gives %v, want %v", test.samples, test.colour, got, test.want)
		}
	}
}

func TestFromYCbCrMatchesItsPortableTwin(t *testing.T) {
	const width = 256 + 5 // every Cb, and a few pixels that fill no register
	luma := make([]byte, width)
	cb := make([]byte, width)
	got := make([]byte, 3*width)
	want := make([]byte, 3*width)
	for redness := range 256 {
		cr := bytes.Repeat([]byte{byte(redness)}, width)
		for brightness := 0; brightness < 256; brightness += 15 {
			for x := range width {
				luma[x] = byte(brightness + 7*x)
				cb[x] = byte(x)
			}
			fromYCbCr(got, luma, cb, cr)
			fromYCbCrPortable(want, luma, cb, cr)
			if !bytes.Equal(got, want) {
				t.Fatalf("the pixels differ where Cr is %d", redness)
			}
		}
	}
}
