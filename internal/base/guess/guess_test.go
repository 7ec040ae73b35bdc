package guess

import "testing"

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
