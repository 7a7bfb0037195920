package queens

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Parse reads a list of columns, "1,3,0,2", or of (row, column) pairs in any
// order, "(0,1) (1,3) (2,0) (3,2)". Both count from 0.
func Parse(text string) (Placement, error) {
	numbers, err := parseNumbers(text)
	if err != nil {
		return nil, err
	}
	pairs := countPairs(text)

	// Brackets around a whole list of two do not make it a pair. The only
	// placement of one pair is (0, 0).
	listOfTwo := len(numbers) == 2 && (numbers[0] > 0 || numbers[1] > 0)
	if pairs == 0 || listOfTwo {
		p := Placement(numbers)
		return p, p.validate()
	}
	if len(numbers) != 2*pairs {
		return nil, errors.New("the placement mixes (row, column) pairs with other numbers")
	}
	return fromPairs(numbers)
}

func parseNumbers(text string) ([]int, error) {
	var numbers []int
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		n, err := strconv.Atoi(field)
		if err != nil {
			return nil, fmt.Errorf("%q is not a whole number", field)
		}
		numbers = append(numbers, n)
	}
	if len(numbers) == 0 {
		return nil, errors.New("the placement is empty")
	}
	return numbers, nil
}

func isSeparator(c rune) bool {
	const noBreakSpace, byteOrderMark = "\u00a0", "\ufeff"
	return strings.ContainsRune(",;()[]{} \t\r\n"+noBreakSpace+byteOrderMark, c)
}

// countPairs returns how often two numbers stand alone in brackets of any kind.
func countPairs(text string) int {
	const (
		opening = `[(\[{]\s*`
		number  = `-?\d+`
		between = `[\s,;]+`
		closing = `\s*[)\]}]`
	)
	pair := regexp.MustCompile(opening + number + between + number + closing)
	return len(pair.FindAllStringIndex(text, -1))
}

// fromPairs reads numbers as a row, its column, the next row, and so on.
func fromPairs(numbers []int) (Placement, error) {
	n := len(numbers) / 2
	p := make(Placement, n)
	given := make([]bool, n)
	for i := range n {
		row := numbers[2*i]
		if row < 0 || row >= n || given[row] {
			const format = "row %d is off the board or given twice: %d queens need rows 0 to %d, once each"
			return nil, fmt.Errorf(format, row, n, n-1)
		}
		given[row] = true
		p[row] = numbers[2*i+1]
	}
	return p, p.validate()
}
