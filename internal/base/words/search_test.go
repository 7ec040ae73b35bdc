package words

import (
	"math/rand/v2"
	"testing"
)

func TestSearchAgreesWithContainsAny(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(least, most int) string {
		bytes := make([]byte, least+random.IntN(most))
		for i := range bytes {
			bytes[i] = "abc\x00\xff"[random.IntN(5)]
		}
		return string(bytes)
	}
	for range 200 {
		parts := []string{text(1, 4), text(2, 3), text(2, 3)}
		search := NewSearch(parts...)
		for range 50 {
			if in := text(0, 9); search.IsIn(in) != ContainsAny(in, parts...) {
				t.Fatalf("%q in %q: got %v", parts, in, search.IsIn(in))
			}
		}
	}
}
