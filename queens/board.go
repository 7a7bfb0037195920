package queens

// A board is a placement with the number of queens on each line, so that a move
// updates the conflicts in constant time.
type board struct {
	Placement
	columns, rising, falling []int32
	conflicts                int64
}

// newBoard takes p as its own.
func newBoard(p Placement) *board {
	n := len(p)
	b := &board{p, make([]int32, n), make([]int32, 2*n), make([]int32, 2*n), 0}
	for row, col := range p {
		b.put(row, col)
	}
	return b
}

// onLines returns the number of queens on the three lines through a square.
func (b *board) onLines(row, col int) int64 {
	return int64(b.columns[col]) + int64(b.rising[row+col]) + int64(b.falling[row-col+len(b.Placement)])
}

// attackers returns the number of conflicts that a row's queen is in.
func (b *board) attackers(row int) int64 { return b.onLines(row, b.Placement[row]) - 3 }

func (b *board) count(row, col int, by int32) {
	b.columns[col] += by
	b.rising[row+col] += by
	b.falling[row-col+len(b.Placement)] += by
}

func (b *board) put(row, col int) {
	b.conflicts += b.onLines(row, col)
	b.count(row, col, +1)
	b.Placement[row] = col
}

func (b *board) lift(row int) {
	b.conflicts -= b.attackers(row)
	b.count(row, b.Placement[row], -1)
}

func (b *board) move(row, col int) {
	b.lift(row)
	b.put(row, col)
}

func (b *board) swap(row, other int) {
	col := b.Placement[row]
	b.move(row, b.Placement[other])
	b.move(other, col)
}
