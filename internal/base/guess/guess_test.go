package guess

import (
	"math"
	"testing"
)

func TestClosest(t *testing.T) {
	candidates := []string{"xpath", "scopeKey", "tries", "id", "css", "role", "name", "cart.summary"}
	for word, want := range map[string]string{
		"XPath": "xpath", "scope_key": "scopeKey", "trys": "tries", "ID": "id", "rloe": "role", "cart.sumary": "cart.summary",
		"if": "", "note": "", "owner": "", "": "",
	} {
		if got := Closest(word, candidates); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

func TestDice(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want float64
	}{{"night", "NACHT", 0.25}, {"a b", "ab", 1}, {"ヘルプを見る", "ヘルプ", 4.0 / 7}, {"שלח טופס", "שלח", 0.5}, {"買", "買", 1}, {"", "", 0}} {
		if got := Dice(PairsOf(c.a), PairsOf(c.b)); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%q and %q: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
}
