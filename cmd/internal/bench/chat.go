package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/panel"
)

// printChat times --chat on a photo of a phone's size, by the command and in the page.
func printChat() {
	const (
		rounds = 7
		region = "--region=1400,1000,1265x949" // a tenth of the photo
	)
	photo := input("phone.jpg")
	received := func(name string, flags ...string) string {
		run(append([]string{"./scramble", "encrypt", photo, "--chat", "--seed=42", "-fo", "sent.png"}, flags...)...)
		sent := imaging.Fit(load("sent.png"), 1024, 1024, imaging.Lanczos)
		check(imaging.Save(sent, name, imaging.JPEGQuality(70)))
		return name
	}
	whole, withRegion := received("whole.jpg"), received("region.jpg", region)
	tab, closeTab := openTab()
	defer closeTab()

	printHeadings("job", "s", "peak memory, MB", "the page, s")
	for _, job := range []struct{ name, command, task, file string }{
		{name: "encrypt, 12 MP JPEG", command: ours("encrypt --chat", photo), task: hideByChat, file: photo},
		{name: "decrypt, at 1024 and quality 70", command: oursTo("out.jpg", "decrypt", whole), task: restore, file: whole},
		{name: "encrypt, a tenth as a region", command: oursTo("out.jpg", "encrypt --chat "+region, photo)},
		{name: "decrypt that", command: ours("decrypt", withRegion), task: restore, file: withRegion},
	} {
		inPage := ""
		if job.task != "" {
			var seconds []float64
			for range rounds {
				_, working := timePage(tab, job.task, job.file)
				seconds = append(seconds, working)
			}
			inPage = fmt.Sprintf("%.2f", median(seconds))
		}
		seconds := race(rounds, 1, job.command)[job.command]
		fmt.Printf("| %s | %.2f | %.0f | %s |\n", job.name, seconds, peakMB(job.command), inPage)
	}
	fmt.Println()
	printSearchForPanels()
}

// printSearchForPanels shows what the search costs a file that has neither a header nor a panel.
func printSearchForPanels() {
	const rounds = 7
	check(imaging.Save(imaging.Fit(load(input("phone.jpg")), 640, 640, imaging.Lanczos), "small.png"))
	printHeadings("a stripped file", "decrypt, s", "of which the search for a panel")
	for _, c := range []struct{ name, source, scheme string }{
		{name: "12 MP PNG", source: input("phone.jpg"), scheme: "default"},
		{name: "12 MP mosaic", source: input("phone.jpg"), scheme: "mosaic"},
		{name: "0.3 MP PNG", source: "small.png", scheme: "default"},
		{name: "0.3 MP mosaic", source: "small.png", scheme: "mosaic"},
	} {
		run("./scramble", "encrypt", c.source, "--scheme", c.scheme, "--seed=42", "-fo", "headed.png")
		m := must(imgio.Decode(bytes.NewReader(must(os.ReadFile("headed.png"))), nil)).WithMeta(nil)
		var stripped bytes.Buffer
		check(imgio.Encode(&stripped, m, nil))
		check(os.WriteFile("stripped.png", stripped.Bytes(), 0o666))

		var searches []float64
		for range rounds {
			began := time.Now()
			_, _ = panel.Find(context.Background(), m) // There is none.
			searches = append(searches, time.Since(began).Seconds())
		}
		command := ours("decrypt --scheme "+c.scheme, "stripped.png")
		seconds := race(rounds, 1, command)[command]
		fmt.Printf("| %s | %.3f | %.1f%% |\n", c.name, seconds, 100*median(searches)/seconds)
	}
}
