package permute

import (
	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

// queensStage turns each row to the right by the place of its queen, and then
// each column downwards by the place of its queen in another solution.
func queensStage(s site) []move {
	m, rows := queensTurn(s.size, s.stream(0), s.stream(1))
	if rows != nil {
		*s.part = Part{Stage: s.name, Queens: rows}
	}
	return []move{m}
}

func queensTurn(size knight.Board, forRows, forColumns stream) (turnMove, queens.Placement) {
	right, rows := shifts(size.Height, size.Width, forRows)
	down, _ := shifts(size.Width, size.Height, forColumns)
	return turnMove{right, down}, rows
}

// shifts solves the queens problem for n lines and scales each queen's place to
// the length of a line. For 2 or 3 lines the places are a keyed shuffle.
func shifts(n, length int, s stream) ([]int32, queens.Placement) {
	places := make([]int32, n)
	solution, err := queens.Layout(n, s)
	if err != nil {
		places = s.shuffled(n)
	}
	for i, place := range solution {
		places[i] = int32(place)
	}
	for i, place := range places {
		places[i] = int32(int64(place) * int64(length) / int64(n))
	}
	return places, solution
}
