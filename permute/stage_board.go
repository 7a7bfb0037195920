// Frozen: this file defines the stage "board" of docs/format.md.

package permute

import "context"

// boardStage moves all pixels along one tour. The output, read row by row,
// holds the input in the order of the knight's visits: out[i] = in[tour[i]].
func boardStage(ctx context.Context, s setting) ([]move, Part, error) {
	if given := s.key.toursOf(s.size); given != nil {
		return []move{tourMove{runs: oneRun(given[0])}}, Part{}, nil
	}
	runs, _, err := s.stream(0).visits(ctx, s.size)
	if err != nil {
		return nil, Part{}, err
	}
	return []move{tourMove{runs: runs}}, Part{}, nil
}
