// Package slow is the switch for tests that take long, such as those that start a browser or
// Octave, and the long counts. The environment variable SCRAMBLE_SLOW turns them on.
package slow

import (
	"flag"
	"log"
	"os"
	"testing"
)

// On reports whether the slow tests are wanted.
func On() bool {
	return os.Getenv("SCRAMBLE_SLOW") != ""
}

// Test skips a test unless the slow tests are wanted.
func Test(t testing.TB) {
	t.Helper()
	if !On() {
		t.Skip("slow; set SCRAMBLE_SLOW=1 to run it")
	}
}

// SetRapidDefaults seeds a package's property tests, and has each try 25 cases, or rapid's own 100
// if the slow tests are wanted. Call it from init. The flag -rapid.seed=0 still draws fresh cases,
// and -rapid.checks or RAPID_CHECKS still sets how many.
func SetRapidDefaults() {
	setFlag("rapid.seed", "1")
	if !On() && os.Getenv("RAPID_CHECKS") == "" {
		setFlag("rapid.checks", "25")
	}
}

func setFlag(name, value string) {
	if err := flag.Set(name, value); err != nil {
		log.Fatal(err)
	}
}
