package jpeg

import "math"

// The inverse DCT (T.81, section A.3.3) is done on a block's columns and then on its
// rows, each by the method of Loeffler, Ligtenberg and Moschytz ("Practical fast 1-D
// DCT algorithms with 11 multiplications", 1989). The standard leaves the rounding
// open. The precision here is that of libjpeg's accurate transform, so that the
// samples are the ones that most other programs see.
const (
	dctSide = 8

	factorBits = 13 // after the binary point, in a factor
	keptBits   = 2  // after the binary point, in what passes from columns to rows
	gainBits   = 3  // each pass multiplies by √8

	columnShift = factorBits - keptBits
	rowShift    = factorBits + keptBits + gainBits

	levelShift = 128 // samples are coded as differences from it (section A.3.1)
)

// The factors, times 2¹³. In their comments, ck is √2·cos(kπ/16).
const (
	evenShared = 4433   // c6
	evenOf2    = 6270   // c2 − c6
	evenOf6    = -15137 // −c2 − c6

	oddShared  = 9633   // c3
	oddOf1     = 12299  // c1 + c3 − c5 − c7
	oddOf3     = 25172  // c1 + c3 + c5 − c7
	oddOf5     = 16819  // c1 + c3 − c5 + c7
	oddOf7     = 2446   // −c1 + c3 + c5 − c7
	oddOf1And7 = -7373  // c7 − c3
	oddOf3And5 = -20995 // −c1 − c3
	oddOf3And7 = -16069 // −c3 − c5
	oddOf1And5 = -3196  // c5 − c3
)

// inverseDCT8 turns eight frequencies into eight values, times √8·2¹³, in place.
func inverseDCT8(v *[dctSide]int32) {
	// The even frequencies are the same in both halves of the result, mirrored.
	sum := (v[0] + v[4]) << factorBits
	difference := (v[0] - v[4]) << factorBits
	shared := (v[2] + v[6]) * evenShared
	outer := shared + v[2]*evenOf2
	inner := shared + v[6]*evenOf6
	even0 := sum + outer
	even1 := difference + inner
	even2 := difference - inner
	even3 := sum - outer

	// The odd ones change their sign in the mirror.
	shared = (v[1] + v[3] + v[5] + v[7]) * oddShared
	of1And7 := (v[1] + v[7]) * oddOf1And7
	of3And5 := (v[3] + v[5]) * oddOf3And5
	of3And7 := (v[3]+v[7])*oddOf3And7 + shared
	of1And5 := (v[1]+v[5])*oddOf1And5 + shared
	odd0 := v[1]*oddOf1 + of1And7 + of1And5
	odd1 := v[3]*oddOf3 + of3And5 + of3And7
	odd2 := v[5]*oddOf5 + of3And5 + of1And5
	odd3 := v[7]*oddOf7 + of1And7 + of3And7

	v[0], v[7] = even0+odd0, even0-odd0
	v[1], v[6] = even1+odd1, even1-odd1
	v[2], v[5] = even2+odd2, even2-odd2
	v[3], v[4] = even3+odd3, even3-odd3
}

// inverseDCTPortable dequantises a row of blocks and writes their samples side by
// side into dst, whose eight rows are stride bytes apart.
//
// The coefficients of a real picture fit 16 bits at every step. Absurd ones wrap
// when they are dequantised and are clamped between the passes, as in the assembly,
// so that every machine gives the same samples.
func inverseDCTPortable(dst []byte, stride int, blocks []denseBlock, quant *[64]uint16) {
	var rows [dctSide][dctSide]int32
	for i := range blocks {
		transformColumns(&rows, &blocks[i], quant)
		for y := range rows {
			row := &rows[y]
			inverseDCT8(row)
			samples := dst[y*stride+i*dctSide:][:dctSide]
			for x := range samples {
				samples[x] = clampSample(roundedShift(row[x], rowShift) + levelShift)
			}
		}
	}
}

// transformColumns dequantises a block and does the first pass.
func transformColumns(rows *[dctSide][dctSide]int32, block *denseBlock, quant *[64]uint16) {
	for x := range dctSide {
		var column [dctSide]int32
		for y := range column {
			k := y*dctSide + x
			column[y] = int32(block[k] * int16(quant[k]))
		}

		// Most columns of a photo have only their first frequency, which is flat.
		if column[1]|column[2]|column[3]|column[4]|column[5]|column[6]|column[7] == 0 {
			flat := clampInt16(column[0] << keptBits)
			for y := range rows {
				rows[y][x] = flat
			}
			continue
		}
		inverseDCT8(&column)
		for y := range rows {
			rows[y][x] = clampInt16(roundedShift(column[y], columnShift))
		}
	}
}

// roundedShift divides by 2ⁿ, and rounds a half upwards.
func roundedShift(v int32, n uint) int32 { return (v + 1<<(n-1)) >> n }

func clampInt16(v int32) int32 { return min(max(v, math.MinInt16), math.MaxInt16) }

func clampSample(v int32) byte { return byte(min(max(v, 0), math.MaxUint8)) }
