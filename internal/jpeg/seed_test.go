package jpeg

import (
	"flag"
	"log"
)

// Property tests are seeded; -rapid.seed=0 draws fresh cases.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
}
