package web

// These are the scenes of the knight and queens views.

import (
	"bytes"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"example.com/scramble/knight"
)

const inKnight, inQueens = "[data-view=knight] ", "[data-view=queens] "

func knightView(p tab) {
	p.press("[data-to=knight]", kb.Enter)
	p.press("[name=start]", "c2"+kb.Enter)
	p.untilInSight(inKnight + ".film")
	log, err := knight.LogReader{}.Read(bytes.NewReader(p.download(".log", "KnightsTour.txt")))
	check(p.T, err)
	const c2 = 10
	if len(log.Tours) != 1 || log.Tours[0].Squares[0] != c2 {
		p.Fatal("the log is not a tour from c2")
	}

	numberedSquares := count(inKnight + "text[fill='#ffffff']:not([hidden])")
	p.press(".player input", kb.ArrowLeft+kb.ArrowLeft)
	p.until(numberedSquares + " === 62")
	counter := "Move 62 of 64: " + log.Board.Square(log.Tours[0].Squares[61]).String()
	p.untilSays(inKnight+"output", counter)
	p.look("knight")
	if svg := p.download(".save", "board.svg"); bytes.Count(svg, []byte(`fill="#ffffff"`)) != 62 {
		p.Error("the saved board is not the one shown")
	}

	// The board and its step come back after a reload, and after Back.
	p.reload()
	p.untilSays(inKnight+"output", counter)
	p.fill("[name=width]", "20")
	p.fill("[name=height]", "20")
	p.click(inKnight + ".starts")
	p.untilSays(inKnight+"output", "Move 400 of 400")
	p.click(inKnight + ".enlarge")
	p.until(element(inKnight+"text[fill='#ffffff']") + ".getBoundingClientRect().height >= 14")
	p.look("enlarged")
	p.back()
	p.untilSays(inKnight+"output", counter)
	p.until(element("[name=width]") + `.value === "8"`)

	p.click(".play")
	p.until(numberedSquares + " === 64")
}

func tourAsTheKey(p tab) {
	p.click(".use")
	p.useSample()
	p.click("#show-stages")
	p.untilSays("#studied .mode", "with a tour as the key")
	scrambled := p.download("#studied .download", "sample.scrambled.png")
	tours := p.download("#studied .save-key", "tour.txt")
	p.look("tour-key")

	p.afresh("#scramble")
	p.uploadWhileTyping("by-tour.png", scrambled, func() { p.untilSays(inTask+".about", "with a tour as the key") })
	p.pick("task", "hide")
	p.upload("again.png", scrambled)
	p.untilFocused(".pick-tours")

	p.restore("by-tour.png", scrambled, "42")
	p.refused("choose that tour's file")
	p.uploadTo(inTask+".tours", "mine.txt", tours)
	p.click("#decrypt")
	original := p.decode(p.sampleFile())
	if !bytes.Equal(p.decode(p.restored("by-tour.restored.png")).Pix(), original.Pix()) {
		p.Error("the tour file does not restore the picture")
	}
	p.evaluate(`location.hash = "knight?width=8&height=8"; true`)
	p.untilShown(inKnight + ".film")
}

func longSearch(p tab) {
	earlier := p.text(inKnight + ".summary")

	// A closed tour of 8×8 by random walks from this seed takes far longer than the test waits.
	p.evaluate(element(inKnight+"select") + `.value = "random"; true`)
	p.fill("[name=start]", "d4")
	p.fill(inKnight+"[name=seed]", "1")
	p.click("[name=closed]")
	p.click(inKnight + ".starts")
	p.untilSays(inKnight+".count", "iterations")
	p.untilInSight(inKnight + ".cancel")
	p.evaluate("window.stopped = 0; true")
	p.click(inKnight + ".cancel")
	p.until(count(".running") + " === 0 && document.activeElement.matches('.starts')")
	if strings.HasPrefix(p.home, "file:") {
		p.until("stopped === 1")
	}
	if p.text(inKnight+".summary") != earlier {
		p.Error("Cancel did not keep the earlier board")
	}
}

func queensView(p tab) {
	p.click("[data-to=queens]")
	p.press(inQueens+"[name=seed]", "1"+kb.Enter)
	p.untilSays(inQueens+".summary", "Solved")
	p.click(inQueens + ".next")
	p.untilSays(inQueens+"output", "Move 1 of")

	arrowheads := count(inQueens + "polygon[fill='#d62828']:not([hidden])")
	p.until(arrowheads + " > 0")
	p.look("queens")
	p.press(inQueens+".player input", kb.End)
	p.until(arrowheads + " === 0")

	p.fill("[name=size]", "20")
	p.evaluate(element(inQueens+"select") + `.value = "random"; true`)
	p.click(inQueens + ".starts")
	p.untilSays(inQueens+".failed output", "gave up")
	p.press(inQueens+".player input", kb.ArrowLeft)
	p.untilSays(inQueens+"output", "moves skipped")
	p.look("queens-failed")
}
