package jpeg

import "example.com/scramble/internal/slow"

func init() { slow.SetRapidDefaults() }
