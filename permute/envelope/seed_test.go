package envelope

import (
	"cmp"
	"flag"
	"log"
	"os"

	"example.com/scramble/internal/keycost"
)

// Property tests are seeded; -rapid.seed=0 draws fresh cases.
func init() {
	keycost.Lower()
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	// This package has many, so they try fewer cases unless more are asked for.
	if err := flag.Set("rapid.checks", cmp.Or(os.Getenv("RAPID_CHECKS"), "25")); err != nil {
		log.Fatal(err)
	}
}
