package main

import "testing"

func TestOnlyEveryPixelIsAHundredPercent(t *testing.T) {
	const pixels = 1 << 20
	for certain, want := range map[int]float64{pixels: 100, pixels - 1: 99.99} {
		if got := percentRoundedDown(certain, pixels); got != want {
			t.Errorf("%d of %d pixels are %v%%, want %v%%", certain, pixels, got, want)
		}
	}
}
