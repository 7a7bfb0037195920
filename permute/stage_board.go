// Frozen: this file defines the stage "board" of docs/format.md.

package permute

// boardStage moves all pixels along one tour. The output, read row by row,
// holds the input in the order of the knight's visits: out[i] = in[tour[i]].
func boardStage(s setting) ([]move, Part) {
	if given := s.key.toursOf(s.size); given != nil {
		return []move{tourMove{runs: oneRun(given[0])}}, Part{}
	}
	runs, _ := s.stream(0).visits(s.size)
	return []move{tourMove{runs: runs}}, Part{}
}
