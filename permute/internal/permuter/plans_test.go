package permuter

import (
	"image"
	"testing"

	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
)

func TestPlansAreSharedOnlyWhereTheyAreEqual(t *testing.T) {
	var shared Plans
	find := func(key permute.Key, stage string, width int) *permute.Plan {
		scheme, err := permute.ParseScheme(stage)
		fixture.Check(t, err)
		plan, err := PlansBefore(&shared).find(key, scheme, image.Pt(width, 9))
		fixture.Check(t, err)
		return plan
	}
	key := permute.NewKey("42")
	if first := find(key, "board", 9); first != find(permute.NewKey("42"), "board", 9) {
		t.Error("one plan was derived twice")
	}
	for what, other := range map[string]func() *permute.Plan{
		"seed":   func() *permute.Plan { return find(permute.NewKey("43"), "board", 9) },
		"frame":  func() *permute.Plan { return find(key.Frame(1), "board", 9) },
		"scheme": func() *permute.Plan { return find(key, "grid", 9) },
		"size":   func() *permute.Plan { return find(key, "board", 10) },
	} {
		if find(key, "board", 9) == other() {
			t.Errorf("another %s got the same plan", what)
		}
	}
}
