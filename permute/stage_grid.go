// Frozen: this file defines the stage "grid" of docs/format.md.

package permute

import (
	"context"

	"example.com/scramble/knight"
)

// gridStage moves whole blocks along a tour of the grid that they form: block i
// of the output is block tour[i] of the input.
func gridStage(ctx context.Context, s setting) ([]move, Part, error) {
	var m blockMove
	var shown Part
	for _, r := range regions(s.size, s.scheme.Block()) {
		runs, isTour, err := s.stream(r.number).visits(ctx, r.grid)
		if err != nil {
			return nil, Part{}, err
		}
		tour := make([]int32, 0, r.grid.Area())
		for run := range runs {
			tour = append(tour, run...)
		}
		m = append(m, newRegionMove(r, s.size, arrangement{source: tour}))

		if isTour && r.number == 0 {
			shown = Part{Stage: s.name, Tour: knight.Walk{Board: r.grid, Squares: tour}}
		}
	}
	return []move{m}, shown, nil
}
