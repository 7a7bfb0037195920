package jpeg

import (
	"cmp"
	"slices"
)

// A tally counts how often each symbol is needed.
type tally [symbolCount]int64

// optimalTable returns a Huffman code for a tally, as in section K.2.
func optimalTable(t *tally) *huffmanTable {
	var symbols []byte
	for symbol, count := range t {
		if count > 0 {
			symbols = append(symbols, byte(symbol))
		}
	}
	slices.SortStableFunc(symbols, func(a, b byte) int { return cmp.Compare(t[b], t[a]) })

	// No code may be all ones, since that is what fills the last byte. A made-up
	// symbol, rarer than any other, takes that code and is then dropped.
	weights := []int64{0}
	for _, symbol := range slices.Backward(symbols) {
		weights = append(weights, t[symbol])
	}
	counts := countCodeLengths(weights)
	limitCodeLengths(counts)

	longest := maxCodeLength
	for counts[longest] == 0 {
		longest--
	}
	counts[longest]--

	var byLength [maxCodeLength]byte
	for i := range byLength {
		byLength[i] = byte(counts[i+1])
	}
	return newHuffmanTable(byLength, symbols)
}

// countCodeLengths runs Huffman's algorithm on weights in ascending order, and
// returns how many codes have each length.
func countCodeLengths(weights []int64) []int {
	// A tree is its weight and the leaves under it.
	type tree struct {
		weight int64
		leaves []int
	}
	var forest []tree
	for leaf, weight := range weights {
		forest = append(forest, tree{weight: weight, leaves: []int{leaf}})
	}

	depths := make([]int, len(weights))
	for len(forest) > 1 {
		a, b := forest[0], forest[1]
		joined := tree{weight: a.weight + b.weight, leaves: slices.Concat(a.leaves, b.leaves)}
		for _, leaf := range joined.leaves {
			depths[leaf]++
		}
		forest = append(forest[2:], joined)
		slices.SortStableFunc(forest, func(a, b tree) int { return cmp.Compare(a.weight, b.weight) })
	}

	counts := make([]int, max(len(weights), maxCodeLength+1))
	for _, depth := range depths {
		counts[depth]++
	}
	return counts
}

// limitCodeLengths shortens the codes of over 16 bits (figure K.3). The longest
// codes come in pairs. One of a pair takes their common prefix, and the other
// becomes the sibling of a shorter code, which grows by a bit.
func limitCodeLengths(counts []int) {
	for length := len(counts) - 1; length > maxCodeLength; length-- {
		for counts[length] > 0 {
			shorter := length - 2
			for counts[shorter] == 0 {
				shorter--
			}
			counts[length] -= 2
			counts[length-1]++
			counts[shorter]--
			counts[shorter+1] += 2
		}
	}
}
