package main

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/web"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "open a page to try scrambling, tours and queens in",
		UsageText: "scramble serve [flags]",
		Description: `Listens on 127.0.0.1 only, stores nothing, and runs until Ctrl-C.

Example:
  scramble serve --port 8080 --no-open`,
		Flags:  []cli.Flag{option("port", "listen on port `N` (default: any free one)", "p"), toggle("no-open", "do not start a browser")},
		Action: action(0, 0, serve),
	}
}

func serve(c *call) error {
	port := c.number("port", 0, 65535)
	if c.err != nil {
		return c.err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return withHint(err, "choose another --port, or leave it out")
	}
	url := "http://" + listener.Addr().String() + "/"
	c.say("serving on %s until Ctrl-C", url)
	if !c.Bool("no-open") && isTerminal(os.Stderr) {
		opener := cmp.Or(map[string]string{"darwin": "open", "windows": "explorer"}[runtime.GOOS], "xdg-open")
		go func() { _ = exec.Command(opener, url).Run() }() // without a browser, the address above will do
	}
	server := &http.Server{
		Handler:           web.Handler(listener.Addr().(*net.TCPAddr).Port),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 2 * time.Minute, WriteTimeout: 5 * time.Minute, IdleTimeout: time.Minute,
	}
	failed := make(chan error, 1)
	graceful.Store(true)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-c.Done():
		return server.Close()
	}
}
