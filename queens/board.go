package queens

// A board is a solver's placement with the number of queens on each line, so that
// a move updates the conflicts in constant time.
type board struct {
	queens    Placement
	columns   []int32
	rising    []int32 // the diagonals, by row+col
	falling   []int32 // the other diagonals, by row-col+size
	conflicts int64
}

// linesPerSquare counts a column and two diagonals. A row never has two queens.
const linesPerSquare = 3

// newBoard keeps p, which must lie on the board, and changes it with every move.
func newBoard(p Placement) *board {
	n := len(p)
	b := &board{
		queens:  p,
		columns: make([]int32, n),
		rising:  make([]int32, 2*n),
		falling: make([]int32, 2*n),
	}
	for row, col := range p {
		b.put(row, col)
	}
	return b
}

func (b *board) size() int { return len(b.queens) }

// onLines adds up the queens on the three lines through a square. A queen on the
// square itself is on all three.
func (b *board) onLines(row, col int) int64 {
	return int64(b.columns[col]) + int64(b.rising[row+col]) + int64(b.falling[row-col+len(b.queens)])
}

// attackers returns the number of conflicts that a row's queen is in.
func (b *board) attackers(row int) int64 { return b.onLines(row, b.queens[row]) - linesPerSquare }

// addToLines changes the counts of the three lines through a square.
func (b *board) addToLines(row, col int, change int32) {
	b.columns[col] += change
	b.rising[row+col] += change
	b.falling[row-col+len(b.queens)] += change
}

// put sets a queen into a row that has none.
func (b *board) put(row, col int) {
	b.conflicts += b.onLines(row, col)
	b.addToLines(row, col, +1)
	b.queens[row] = col
}

// lift takes a row's queen off the board.
func (b *board) lift(row int) {
	b.conflicts -= b.attackers(row)
	b.addToLines(row, b.queens[row], -1)
}

func (b *board) move(row, col int) {
	b.lift(row)
	b.put(row, col)
}
