package analysis

import "math"

// The parameters of local Shannon entropy (Wu, Zhou, Saveriades, Agaian, Noonan and
// Natarajan), and the mean and standard deviation of one block of 8-bit noise.
const (
	localBlocks    = 30
	localBlockArea = 1936

	noiseBlockEntropy   = 7.902469317
	noiseBlockDeviation = 0.008694
)

// localEntropy returns the mean entropy of 30 blocks of 1,936 pixels, spread evenly over
// the image. Of a 16-bit sample it takes the high byte.
func localEntropy(p plane) Value {
	blocks, pixelOf := cutIntoBlocks(p.width, p.height)
	if blocks < localBlocks {
		return Value(math.NaN())
	}
	var sum float64
	for i := range localBlocks {
		block := i * blocks / localBlocks
		histogram := make([]int, 256)
		for n := range localBlockArea {
			histogram[int(p.samples[pixelOf(block, n)])*256/(p.peak+1)]++
		}
		sum += entropy(histogram, localBlockArea)
	}
	return Value(sum / localBlocks)
}

// cutIntoBlocks returns how many blocks an image has, and the index of the nth pixel of
// one. They are 44×44 if 30 of those fit, which at 256×256 they do not. Otherwise they are
// the squarest rectangles of which 30 fit, or else runs of pixels in reading order.
func cutIntoBlocks(width, height int) (blocks int, pixelOf func(block, n int) int) {
	for _, blockWidth := range []int{44, 88, 22, 121, 16, 176, 11, 242, 8} {
		blockHeight := localBlockArea / blockWidth
		columns, rows := width/blockWidth, height/blockHeight
		if columns*rows < localBlocks {
			continue
		}
		return columns * rows, func(block, n int) int {
			x := block%columns*blockWidth + n%blockWidth
			y := block/columns*blockHeight + n/blockWidth
			return y*width + x
		}
	}
	return width * height / localBlockArea, func(block, n int) int { return block*localBlockArea + n }
}

// LocalEntropyLimits returns the values within which the local entropy of uniform noise
// falls with probability 1 - alpha, if it is the mean over so many channels.
//
// The mean of k blocks has a standard deviation of σ/√k. The much-quoted 7.901901 to
// 7.903037 divides by k instead, and noise fails it more often than not.
func LocalEntropyLimits(channels int, alpha float64) (least, most Value) {
	margin := normalQuantile(1-alpha/2) * noiseBlockDeviation / math.Sqrt(float64(localBlocks*channels))
	return Value(noiseBlockEntropy - margin), Value(noiseBlockEntropy + margin)
}
