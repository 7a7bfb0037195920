package notation

// DropLabels drops the words that keep coming back, as in "step 1: c3" or "x": 2. A title may
// come back too, but only after more values than least.
func (text *Text) DropLabels(least int) {
	text.nameLoneSquares()
	text.markMissingFields()
	text.dropPadding()

	const leastRepeats = 3
	type streak struct{ length, weightBefore int }
	streaks := map[int32]streak{}
	isLabel := map[int32]bool{}
	weight := 0
	for i, t := range text.Tokens {
		if weight += weigh(text.Tokens[i : i+1]); t.Kind != Word {
			continue
		}
		s := streaks[t.X]
		if between := weight - s.weightBefore; between > least {
			s.length = 1
		} else if between > 0 || s.length == 0 {
			s.length++
		}
		streaks[t.X] = streak{length: s.length, weightBefore: weight}
		isLabel[t.X] = isLabel[t.X] || s.length >= leastRepeats
	}

	// A line that begins as the entries do is one, whatever else it says.
	isEntry := map[int32]bool{}
	for line := range Lines(text.Tokens) {
		if len(line) > 1 && line[0].Kind == Word && isLabel[line[0].X] && line[1].IsValue() {
			isEntry[line[0].Line] = true
		}
	}
	text.Tokens = Keep(text.Tokens, func(t Token) bool { return t.Kind != Word || !isLabel[t.X] && !isEntry[t.Line] })
}

// nameLoneSquares makes a word of a name such as board1 or int32. It is a square only among others.
func (text *Text) nameLoneSquares() {
	const firstOfThreeLetters, reach = 26 * 27, 4
	for i, t := range text.Tokens {
		if t.Kind != Square || t.X < firstOfThreeLetters {
			continue
		}
		before, after := text.Tokens[max(i-reach, 0):i], text.Tokens[i+1:min(i+1+reach, len(text.Tokens))]
		if Find(before, Square) < 0 && Find(after, Square) < 0 {
			text.Tokens[i] = text.Spelt(t, Word, text.Spelling(t))
		}
	}
}

// IsLetter reports whether a token is one letter by itself.
func (text *Text) IsLetter(t Token) bool { return t.Kind == Word && len(text.Spelling(t)) == 1 }
