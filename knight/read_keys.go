package knight

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"example.com/scramble/internal/notation"
	"example.com/scramble/internal/otherkeys"
)

// A text that is now refused, or read otherwise, may once have been taken as a key. This file
// finds the tours that stand anywhere in a text, whatever is around them, and so the keys that
// any reader could have made of it. Only something that can tell the right key may use them.

func init() { otherkeys.Search = LogReader.possibleKeys }

// possibleKeys returns the few lists of tours that a text could stand for, the likelier first.
func (lr LogReader) possibleKeys(text []byte) (keys [][]Walk) {
	scanner := newScanner(bytes.NewReader(text))
	for t := scanner.Next(); !t.IsZero(); t = scanner.Next() {
		scanner.Tokens = append(scanner.Tokens, t)
	}
	tokens := slices.Clone(scanner.Tokens)
	lists := [][]Walk{toursOfPassages(scanner)}
	scanner.Tokens = tokens
	lists = append(lists, findTours(&scanner.Text)...)
	for _, tours := range slices.Clone(lists) {
		lists = append(lists, selections(tours)...)
	}
	for _, tours := range lists {
		// Only the tours of the largest board count, or of the one that is given.
		var board Board
		for _, tour := range tours {
			board = cmp.Or(lr.Board, board.union(tour.Board))
		}
		isOther := func(w Walk) bool { return w.Board != board && w.Board != lr.Board.transposed() }
		tours = slices.DeleteFunc(slices.Clone(tours), isOther)

		both := [][]Walk{tours, transposeAll(tours)}
		if lr.Transpose {
			slices.Reverse(both)
		}
		for _, key := range both {
			isSame := func(other []Walk) bool { return slices.EqualFunc(key, other, Walk.equal) }
			if len(key) > 0 && !slices.ContainsFunc(keys, isSame) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// toursOfPassages passes over whatever has a fault.
func toursOfPassages(scanner *notation.Scanner) (tours []Walk) {
	r := &reader{Scanner: scanner, transposes: true} // So no heading is obeyed.
	for _, p := range passages(&scanner.Text) {
		for _, one := range r.readPassage(p) {
			tours = append(tours, slices.DeleteFunc(one.walks, func(w Walk) bool { return !w.Complete() })...)
		}
	}
	return tours
}

// selections stand for a reader that has passed over some tours: any of a few, or the first or last of many.
func selections(tours []Walk) (all [][]Walk) {
	const few = 4
	if len(tours) > few {
		return [][]Walk{tours[1:], tours[:len(tours)-1]}
	}
	all = [][]Walk{nil}
	for _, tour := range tours {
		for _, earlier := range all {
			all = append(all, append(slices.Clone(earlier), tour))
		}
	}
	return all
}

func (w Walk) equal(other Walk) bool {
	return w.Board == other.Board && slices.Equal(w.Squares, other.Squares)
}

// A search tries each place of a list of values as the beginning of a tour.
type search struct {
	steps int // It gives up after too many, since each try may be long.
	found []foundTour

	// A closed tour can be entered at any square, so a stray one before it gives the wrong
	// beginning. Searching from the end mends that.
	backwards bool
}

type foundTour struct {
	Walk
	notation string
	start    notation.Token
}

// findTours returns all the tours of a text in order, and then those of each notation.
func findTours(text *notation.Text) (lists [][]Walk) {
	text.Tokens = notation.Keep(text.Tokens, func(t notation.Token) bool {
		isEnglish := t.Kind == notation.Word && !text.IsLetter(t) && text.Spelling(t)[0] < utf8.RuneSelf
		return isEnglish || t.Kind == notation.Number || t.Kind == notation.Square
	})
	text.JoinColumns()
	var squares, numbers []notation.Token
	for _, t := range text.Tokens {
		switch t.Kind {
		case notation.Square:
			squares = append(squares, t)
		case notation.Number:
			t.X = max(t.X, -t.X) // A dash may part two numbers.
			numbers = append(numbers, t)
		}
	}

	for _, backwards := range []bool{false, true} {
		s := search{steps: 1<<24 + 32*len(text.Tokens), backwards: backwards}
		s.amongSquares(text, squares)
		s.amongPairs(numbers)
		s.amongMatrices(numbers)
		lists = append(lists, s.toursOf(asSquares, asPairs, asMatrix))
		lists = append(lists, s.toursOf(asSquares), s.toursOf(asMatrix), s.toursOf(asPairs))
	}
	return lists
}

// toursOf returns those that were found in some notations, in the order of the text.
func (s *search) toursOf(notations ...string) (tours []Walk) {
	slices.SortStableFunc(s.found, func(a, b foundTour) int {
		return cmp.Or(cmp.Compare(a.start.Line, b.start.Line), cmp.Compare(a.start.Column, b.start.Column))
	})
	for i, found := range s.found {
		isAgain := i > 0 && found.start == s.found[i-1].start
		if !isAgain && slices.Contains(notations, found.notation) {
			tours = append(tours, found.Walk)
		}
	}
	return tours
}

func (s *search) amongSquares(text *notation.Text, squares []notation.Token) {
	for _, piece := range append([]string{""}, pieces...) {
		bare := slices.Clone(squares)
		for i := range bare {
			bare[i], _ = text.WithoutPiece(bare[i], piece)
		}
		s.alongPath(asSquares, bare)
	}
}

// amongPairs takes the numbers two by two, with or without a counter for each pair or each two.
func (s *search) amongPairs(numbers []notation.Token) {
	for _, period := range []int{2, 3, 5} {
		for phase := range min(period, len(numbers)) {
			for base := range int32(2) {
				var squares []notation.Token
				for entry := range slices.Chunk(numbers[phase:], period) {
					for i := 0; i+1 < len(entry); i += 2 {
						square := entry[i]
						square.X, square.Y = square.X-base, entry[i+1].X-base
						squares = append(squares, square)
					}
				}
				s.alongPath(asPairs, squares)
			}
		}
	}
}

// alongPath passes over a square that is named twice in a row, as in from-to moves.
func (s *search) alongPath(name string, squares []notation.Token) {
	if s.backwards {
		slices.Reverse(squares)
	}
	s.find(name, squares, func(rest []notation.Token) (tour Walk, length int) {
		var v verifier
		inTour := 0
		for i, t := range rest {
			to := Square{X: int(t.X), Y: int(t.Y)}
			if s.steps--; i > 0 && to == v.last() {
				continue
			}
			if i > 0 && !v.last().attacks(to) || v.visit(to) != nil {
				break
			}
			if v.isTour() {
				tour.Board, inTour, length = v.extent, len(v.squares), i+1
			}
		}
		if s.backwards {
			slices.Reverse(v.squares[:inTour])
		}
		return walkOn(tour.Board, v.squares[:inTour]), length
	})
}

// amongMatrices takes the numbers with and without the first and the last of each line.
func (s *search) amongMatrices(numbers []notation.Token) {
	for _, margin := range [][2]int{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		var cells []notation.Token
		for row := range notation.Lines(numbers) {
			cells = append(cells, row[min(margin[0], len(row)-1):max(len(row)-margin[1], margin[0])]...)
		}
		s.find(asMatrix, cells, s.matrixAt)
	}
}

// matrixAt returns the longest tour whose matrix the cells begin with.
func (s *search) matrixAt(cells []notation.Token) (tour Walk, length int) {
	cellOf := map[int32]int32{}
	lowest, highest := int32(1), int32(0)
	for i, cell := range cells {
		if _, taken := cellOf[cell.X]; taken {
			break
		}
		s.steps--
		cellOf[cell.X] = int32(i)
		lowest, highest = min(lowest, cell.X), max(highest, cell.X)
		if int(highest-lowest) != i {
			continue
		}
		var order []int32
		for number := lowest; number <= highest; number++ {
			order = append(order, cellOf[number])
		}
		s.steps -= len(order)
		walk := Walk{Board: likeliestBoard(order, i+1, Board{Width: i + 1, Height: 1}), Squares: order}
		if i > 0 && walk.Verify() == nil {
			tour, length = walk, i+1
		}
	}
	return tour, length
}

func (s *search) find(name string, values []notation.Token, tourAt func([]notation.Token) (Walk, int)) {
	for start := 0; start < len(values) && s.steps > 0; {
		tour, length := tourAt(values[start:])
		if length > 0 {
			place := notation.Token{Line: values[start].Line, Column: values[start].Column}
			s.found = append(s.found, foundTour{Walk: tour, notation: name, start: place})
		}
		start += max(length, 1)
	}
}
