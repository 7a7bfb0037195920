package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/chromedp"
)

// oneFile is the page in one file, in the work folder.
const oneFile = "scramble.html"

// The tasks that are timed, by their addresses.
const (
	restore    = "task=restore"
	hideByChat = "task=hide&mode=chat"
)

const inTask = ".task:not([hidden]) "

// startInPage presses the task's button, and gives the seconds until the result can be downloaded.
const startInPage = `{
	const began = performance.now();
	const part = (selector) => document.querySelector("` + inTask + `" + selector);
	part(".seed").value = "42";
	part(".primary").click();
	new MutationObserver((_, observer) => {
		observer.disconnect();
		window.seconds = (performance.now() - began) / 1000;
	}).observe(part(".made"), { childList: true });
	true
}`

func openTab() (context.Context, func()) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	return ctx, func() {
		closeTab()
		stopBrowser()
	}
}

// printPage sets the page in one file, in Chromium, beside the command on one core.
func printPage() {
	const rounds = 7
	ctx, closeTab := openTab()
	defer closeTab()

	printHeadings("restore 12 MP", "the command, `-j 1`, s", "the page, s", "slower by", "reading it when chosen, s")
	for _, mode := range []struct{ scheme, scrambled, restored string }{
		{scheme: "default", scrambled: "page.png", restored: "out.png"},
		{scheme: "dct", scrambled: "page-dct.jpg", restored: "out.jpg"},
		{scheme: "mosaic", scrambled: "page-mosaic.jpg", restored: "out.png"},
	} {
		run("./scramble", "encrypt", input("phone.jpg"), "--scheme", mode.scheme, "--seed=42", "-fo", mode.scrambled)
		command := oursTo(mode.restored, "decrypt -j 1", mode.scrambled)
		var byCommand, byPage, reading []float64
		for range rounds {
			byCommand = append(byCommand, race(1, 1, command)[command])
			read, restored := timePage(ctx, restore, mode.scrambled)
			reading = append(reading, read)
			byPage = append(byPage, restored)
		}
		fmt.Printf("| `%s` | %.2f | %.2f | %.1f× | %.2f |\n",
			mode.scheme, median(byCommand), median(byPage), median(byPage)/median(byCommand), median(reading))
	}
	fmt.Printf("\nThe file has %.1f MB.\n", fileMB(oneFile))
}

// timePage loads the page afresh, so that no code is warm from an earlier round. The time of
// reading includes that of starting the worker.
func timePage(ctx context.Context, task, file string) (reading, working float64) {
	wait := func(value string) float64 {
		poll := chromedp.Poll[float64](value, chromedp.WithPollingInterval(20*time.Millisecond))
		return must(chromedp.Run(ctx, poll))
	}
	address := "file://" + filepath.ToSlash(must(filepath.Abs(oneFile))) + "#scramble?" + task
	check(chromedp.Do(ctx, chromedp.Navigate("about:blank"), chromedp.Navigate(address)))
	began := time.Now()
	check(chromedp.Do(ctx, chromedp.SetUploadFiles(chromedp.CSS(inTask+".file"), []string{must(filepath.Abs(file))})))
	wait(`Number(document.querySelector("` + inTask + `.about").textContent.includes("×"))`)
	reading = time.Since(began).Seconds()

	must(chromedp.Run(ctx, chromedp.Evaluate[bool](startInPage)))
	return reading, wait("window.seconds")
}
