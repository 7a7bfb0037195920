package main

import (
	"context"
	"fmt"
	"math"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/shutdown"
	"example.com/scramble/cmd/internal/web"
)

func serveCommand() *cli.Command {
	return flags.Bind(new(serveFlags), &cli.Command{
		Name:      "serve",
		Usage:     "open a page to try scrambling, tours and queens in",
		UsageText: "scramble serve [flags]",
		Description: `Listens on 127.0.0.1 only, stores nothing, and runs until Ctrl-C.

Example:
  scramble serve --port 8080 --no-open`,
	})
}

type serveFlags struct {
	port   int
	noOpen bool
}

func (f *serveFlags) Declare(set *flags.Set) {
	set.Flag("port", "listen on port `N` (default: any free one)").Short("p").Int(&f.port, 0, math.MaxUint16)
	set.Flag("no-open", "do not start a browser").Toggle(&f.noOpen)
}

func (f *serveFlags) Run(ctx context.Context, _ []string) error {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", f.port))
	if err != nil {
		return failure.WithHint(err, "choose another --port, or leave it out")
	}
	address := listener.Addr().(*net.TCPAddr)
	url := "http://" + address.String() + "/"
	console.Reporter{}.Say("serving on %s until Ctrl-C", url)
	if !f.noOpen && console.IsTerminal(os.Stderr) {
		go openBrowser(url)
	}

	server := &http.Server{
		Handler:           web.Handler(address.Port),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      5 * time.Minute,
		IdleTimeout:       time.Minute,
	}
	return shutdown.Gracefully(func() error {
		failed := make(chan error, 1)
		go func() { failed <- server.Serve(listener) }()
		select {
		case err := <-failed:
			return err
		case <-ctx.Done(): // Ctrl-C is the usual way to stop, and so no error.
			return server.Close()
		}
	})
}

func openBrowser(url string) {
	opener := "xdg-open"
	switch runtime.GOOS {
	case "darwin":
		opener = "open"
	case "windows":
		opener = "explorer"
	}
	_ = exec.Command(opener, url).Run() // Without a browser, the printed address will do.
}
