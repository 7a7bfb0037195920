// Package npy reads and writes NumPy's format for one array, as numpy.lib.format sets it
// out: a magic string, a version, the length of a dictionary, the dictionary, and the data.
//
// The package npyio was tried, and panics on a header that is cut short.
package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"example.com/scramble/imgio"
)

// Magic begins every file.
const Magic = "\x93NUMPY"

// VectorHeader begins a vector of int32, in version 1.0. Spaces and a newline pad it to a
// multiple of 64 bytes.
func VectorHeader(length int) []byte {
	const (
		start      = Magic + "\x01\x00"
		lengthSize = 2
		alignment  = 64
	)
	dictionary := fmt.Sprintf("{'descr': '<i4', 'fortran_order': False, 'shape': (%d,), }", length)
	used := len(start) + lengthSize + len(dictionary) + len("\n")
	padding := (alignment - used%alignment) % alignment
	dictionary += strings.Repeat(" ", padding) + "\n"

	header := binary.LittleEndian.AppendUint16([]byte(start), uint16(len(dictionary)))
	return append(header, dictionary...)
}

// ErrNoImage is wrapped by the error for an array whose type or shape is no image's.
var ErrNoImage = errors.New("the array is no image")

var errDamaged = fmt.Errorf("%w: the .npy file is cut short, or its header is damaged", imgio.ErrMalformed)

// readDictionary reads up to the data. From version 2 on, the length has four bytes.
func readDictionary(r io.Reader) (string, error) {
	const mostBytes = 1 << 16
	start := make([]byte, len(Magic)+2)
	if _, err := io.ReadFull(r, start); err != nil {
		return "", errDamaged
	}
	length := make([]byte, 4)
	lengthSize := 4
	if major := start[len(Magic)]; major == 1 {
		lengthSize = 2
	}
	if _, err := io.ReadFull(r, length[:lengthSize]); err != nil || binary.LittleEndian.Uint32(length) > mostBytes {
		return "", errDamaged
	}
	dictionary := make([]byte, binary.LittleEndian.Uint32(length))
	if _, err := io.ReadFull(r, dictionary); err != nil {
		return "", errDamaged
	}
	return string(dictionary), nil
}

// An axis is one of an array's, with the samples from each item to the next.
type axis struct{ length, stride int }

// An array is what a dictionary says of an image.
type array struct {
	x, y, channel axis
	sampleType
}

func parseDictionary(dictionary string, maxPixels int64) (array, error) {
	const mostChannels = 4
	dtype := regexp.MustCompile(`'descr':\s*'([<>|=]?)(\w+)'`).FindStringSubmatch(dictionary)
	shape := regexp.MustCompile(`'shape':\s*\(([^)]*)\)`).FindStringSubmatch(dictionary)
	if dtype == nil || shape == nil {
		return array{}, errDamaged
	}
	size, _ := strconv.Atoi(dtype[2][1:]) // Without one, no type matches.
	a := array{sampleType: sampleType{kind: dtype[2][0], size: size, bigEndian: dtype[1] == ">"}}
	if !a.isNumber() {
		return array{}, fmt.Errorf("%w: its type is %s, and not a boolean, an integer or a float", ErrNoImage, dtype[2])
	}

	var axes []axis
	samples := 1.0
	for _, number := range regexp.MustCompile(`\d+`).FindAllString(shape[1], -1) {
		length, _ := strconv.Atoi(number) // One that is too large is the largest int.
		axes = append(axes, axis{length: length})
		samples *= float64(length)
	}
	setStrides(axes, regexp.MustCompile(`'fortran_order':\s*True`).MatchString(dictionary))
	switch {
	case samples > 0 && len(axes) == 2:
		a.y, a.x, a.channel = axes[0], axes[1], axis{length: 1}
	case samples > 0 && len(axes) == 3 && axes[2].length <= mostChannels:
		a.y, a.x, a.channel = axes[0], axes[1], axes[2]
	case samples > 0 && len(axes) == 3 && axes[0].length <= mostChannels:
		a.channel, a.y, a.x = axes[0], axes[1], axes[2]
	default:
		return array{}, fmt.Errorf("%w: its shape is (%.60s)", ErrNoImage, shape[1])
	}
	const mostBytes = 1<<31 - 1
	if samples/float64(a.channel.length) > float64(maxPixels) || samples*float64(a.size) > mostBytes {
		return array{}, fmt.Errorf("%w: the array has %d×%d pixels", imgio.ErrTooLarge, a.x.length, a.y.length)
	}
	return a, nil
}

// setStrides makes the last axis the fastest, or in Fortran's order the first.
func setStrides(axes []axis, fortran bool) {
	stride := 1
	for i := range axes {
		if !fortran {
			i = len(axes) - 1 - i
		}
		axes[i].stride = stride
		stride *= axes[i].length
	}
}

// DecodeImage reads an array whose shape is (height, width), with up to four channels as a last
// or a first axis. The reader must begin with [Magic].
//
// The values must be whole, and fit in depth bits. A depth of 0 stands for 16 if the type is
// uint16 or a value needs that, and otherwise for 8. True is white.
func DecodeImage(r io.Reader, maxPixels int64, depth int) (*imgio.Image, error) {
	dictionary, err := readDictionary(r)
	if err != nil {
		return nil, err
	}
	a, err := parseDictionary(dictionary, maxPixels)
	if err != nil {
		return nil, err
	}
	size := a.x.length * a.y.length * a.channel.length * a.size
	data, err := io.ReadAll(io.LimitReader(r, int64(size)))
	if err != nil {
		return nil, err
	}
	if len(data) < size {
		return nil, errDamaged
	}
	if depth, err = a.depthOf(data, depth); err != nil {
		return nil, err
	}
	scale := 1
	if a.kind == boolean {
		scale = 1<<depth - 1
	}

	colour := []imgio.Color{imgio.Gray, imgio.GrayAlpha, imgio.RGB, imgio.RGBA}[a.channel.length-1]
	m := imgio.New(a.x.length, a.y.length, imgio.Layout{Color: colour, Depth: depth})
	pix := m.Pix()[:0]
	for y := range a.y.length {
		for x := range a.x.length {
			for channel := range a.channel.length {
				index := y*a.y.stride + x*a.x.stride + channel*a.channel.stride
				sample := scale * int(a.value(data[index*a.size:]))
				if depth == 16 {
					pix = append(pix, byte(sample>>8))
				}
				pix = append(pix, byte(sample))
			}
		}
	}
	return m, nil
}
