package flags

import (
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
)

// refuse reports a value that the flag does not take.
func (f *Flag) refuse(text, expected string, args ...any) error {
	format := "--" + f.name + " " + expected + ", not %q"
	return failure.Usagef(format, append(args, text)...)
}

// Int binds a flag that takes a whole number, in decimal or as in 5e8.
func (f *Flag) Int(field *int, least, most int) {
	f.IntUpTo(field, least, func() int { return most })
}

// IntUpTo is like [Flag.Int], for a limit that follows from an earlier flag.
func (f *Flag) IntUpTo(field *int, least int, most func() int) {
	bind(f, field, func(text string) (int, error) {
		n, err := f.parseWhole(text, int64(least), int64(most()))
		return int(n), err
	})
}

// Int64 is like [Flag.Int], for a number that may not fit in 32 bits.
func (f *Flag) Int64(field *int64, least, most int64) {
	bind(f, field, func(text string) (int64, error) { return f.parseWhole(text, least, most) })
}

func (f *Flag) parseWhole(text string, least, most int64) (int64, error) {
	text = strings.TrimSpace(text)
	n, err := strconv.ParseFloat(text, 64)
	isDecimal := err == nil && !strings.ContainsAny(text, "xX")
	inRange := float64(least) <= n && n <= float64(most)
	if !isDecimal || !inRange || n != math.Trunc(n) {
		return 0, f.refuse(text, "takes a whole number from %d to %d", least, most)
	}
	return int64(n), nil
}

// Positive binds a flag that takes a number above 0.
func (f *Flag) Positive(field *float64, most float64) {
	bind(f, field, func(text string) (float64, error) {
		n, err := strconv.ParseFloat(text, 64)
		inRange := 0 < n && n <= most // This is false for NaN.
		if err != nil || !inRange {
			return 0, f.refuse(text, "takes a number above 0 and at most %g", most)
		}
		return n, nil
	})
}

// Duration binds a flag that takes a time above 0. A bare number is in seconds.
func (f *Flag) Duration(field *time.Duration) {
	bind(f, field, func(text string) (time.Duration, error) {
		withUnit := text
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			withUnit += "s"
		}
		duration, err := time.ParseDuration(withUnit)
		if err != nil || duration <= 0 {
			return 0, f.refuse(text, "takes a time such as 30s or 5m")
		}
		return duration, nil
	})
}

// OneOf binds a flag that takes one of a few words, in capitals or not.
func OneOf[T ~string](f *Flag, field *T, choices ...T) {
	bind(f, field, func(text string) (T, error) {
		var words []string
		for _, choice := range choices {
			if string(choice) == strings.ToLower(text) {
				return choice, nil
			}
			words = append(words, string(choice))
		}
		return "", f.refuse(text, "is %s", english.List(words, "or"))
	})
}

// largestArea bounds every size, so that the index of a square or pixel fits in 32
// bits and the offset of an 8-byte pixel fits in an int.
const largestArea = min(math.MaxInt32, math.MaxInt/8)

// Size binds a flag that takes N or WxH, with an area of at most mostArea.
func (f *Flag) Size(field *knight.Board, mostArea int64) {
	f.SizeWithin(field, &mostArea)
}

// SizeWithin is like [Flag.Size], for a limit that is the field of another flag.
func (f *Flag) SizeWithin(field *knight.Board, mostArea *int64) {
	bind(f, field, func(text string) (knight.Board, error) {
		width, height, ok := parseSides(text)
		if !ok {
			return knight.Board{}, f.refuse(text, "takes N or WxH, such as 8 or 640x480")
		}
		limit := uint64(min(*mostArea, largestArea))
		if width > limit/height { // The product could overflow.
			return knight.Board{}, failure.Usagef("--%s %s is over the limit of %d in all", f.name, text, limit)
		}
		return knight.Board{Width: int(width), Height: int(height)}, nil
	})
}

func parseSides(text string) (width, height uint64, ok bool) {
	text = strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(text)
	widthText, heightText, hasBoth := strings.Cut(text, "x")
	if !hasBoth {
		heightText = widthText
	}
	width, widthErr := strconv.ParseUint(widthText, 10, 63)
	height, heightErr := strconv.ParseUint(heightText, 10, 63)
	ok = widthErr == nil && heightErr == nil && width > 0 && height > 0
	return width, height, ok
}
