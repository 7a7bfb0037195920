// Print writes the licence notices of the command scramble to standard output, for the
// system that its arguments name, as in GOOS=windows.
package main

import (
	"fmt"
	"log"
	"os"

	"example.com/scramble/cmd/internal/notices"
)

func main() {
	text, err := notices.Of("example.com/scramble/cmd/scramble", os.Args[1:]...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
}
