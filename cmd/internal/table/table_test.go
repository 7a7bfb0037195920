package table

import "testing"

func TestCSVHoldsNoFormula(t *testing.T) {
	got := string(CSV([][]string{{"=1+1.png", "-0.5", "-x", " @a", "a=b"}}))
	if got != "'=1+1.png,-0.5,'-x,' @a,a=b\n" {
		t.Error(got)
	}
}
