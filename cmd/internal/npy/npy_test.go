package npy

import (
	"fmt"
	"strings"
	"testing"
)

func file(dtype, fortran, shape, data string) string {
	dictionary := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", dtype, fortran, shape)
	return Magic + "\x01\x00" + string([]byte{byte(len(dictionary)), 0}) + dictionary + data
}

func TestArraysAreReadOrRefused(t *testing.T) {
	for text, want := range map[string]string{
		file("|u1", "False", "2, 3", "abcdef"):                           "3×2 gray8 abcdef",
		file("|u1", "True", "2, 3", "abcdef"):                            "3×2 gray8 acebdf",
		file("|u1", "False", "1, 2, 3", "abcdef"):                        "2×1 rgb8 abcdef",
		file("|u1", "False", "3, 1, 5", "abcdeABCDE12345"):               "5×1 rgb8 aA1bB2cC3dD4eE5",
		file("<u2", "False", "1, 2", "abcd"):                             "2×1 gray16 badc",
		file(">u2", "False", "1, 2", "abcd"):                             "2×1 gray16 abcd",
		file("|b1", "False", "1, 2", "\x01\x00"):                         "2×1 gray8 \xff\x00",
		file("|i1", "False", "1, 2", "ab"):                               "2×1 gray8 ab",
		file("|i1", "False", "1, 2", "a\xff"):                            "run from -1 to 97",
		file("<i8", "False", "1, 1", "a\x00\x00\x00\x00\x00\x00\x00"):    "1×1 gray8 a",
		file(">i4", "False", "1, 1", "\x00\x00ab"):                       "1×1 gray16 ab",
		file(">u4", "False", "1, 1", "\x00\x01\x00\x00"):                 "from 65536 to 65536",
		file(">f2", "False", "1, 1", "\x56\x10"):                         "1×1 gray8 a",
		file(">f4", "False", "1, 1", "\x42\xc2\x00\x00"):                 "1×1 gray8 a",
		file(">f8", "False", "1, 1", "\x40\x58\x40\x00\x00\x00\x00\x00"): "1×1 gray8 a",
		file(">f4", "False", "1, 1", "\x3f\x00\x00\x00"):                 "between 0 and 1",
		file(">f4", "False", "1, 1", "\x42\xc3\x00\x00"):                 "not whole",
		file(">f4", "False", "1, 1", "\x7f\xc0\x00\x00"):                 "not numbers",
		file("<c8", "False", "1, 1", "abcdefgh"):                         "its type is c8",
		file("|u1", "False", "6,", "abcdef"):                             "its shape is (6,)",
		file("|u1", "False", "0, 3", ""):                                 "its shape is (0, 3)",
		file("|u1", "False", "2, 3", "abcde"):                            "cut short",
		file("|u1", "False", "99999999999999999999, 4000000", ""):        "the array has",
		file("|u1", "False", "2, 3", "")[:30]:                            "cut short",
	} {
		m, err := DecodeImage(strings.NewReader(text), 1000, 0)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%d×%d %s %s", m.Width, m.Height, m.Type(), m.Pix())
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
