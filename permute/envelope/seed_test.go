package envelope

import (
	"example.com/scramble/internal/keycost"
	"example.com/scramble/internal/slow"
)

func init() {
	keycost.Lower()
	slow.SetRapidDefaults()
}
