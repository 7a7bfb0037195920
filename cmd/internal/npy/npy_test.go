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
		file("|u1", "False", "2, 3", "abcdef"):                    "3×2 gray8 abcdef",
		file("|u1", "True", "2, 3", "abcdef"):                     "3×2 gray8 acebdf",
		file("|u1", "False", "1, 2, 3", "abcdef"):                 "2×1 rgb8 abcdef",
		file("|u1", "False", "3, 1, 5", "abcdeABCDE12345"):        "5×1 rgb8 aA1bB2cC3dD4eE5",
		file("<u2", "False", "1, 2", "abcd"):                      "2×1 gray16 badc",
		file(">u2", "False", "1, 2", "abcd"):                      "2×1 gray16 abcd",
		file("<f8", "False", "1, 1", "abcdefgh"):                  "its type is f8",
		file("|u1", "False", "6,", "abcdef"):                      "its shape is (6,)",
		file("|u1", "False", "0, 3", ""):                          "its shape is (0, 3)",
		file("|u1", "False", "2, 3", "abcde"):                     "cut short",
		file("|u1", "False", "99999999999999999999, 4000000", ""): "the array has",
		file("|u1", "False", "2, 3", "")[:30]:                     "cut short",
	} {
		m, err := DecodeImage(strings.NewReader(text), 1000)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%d×%d %s %s", m.Width, m.Height, m.Type(), m.Pix())
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
