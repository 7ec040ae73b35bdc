package xpath_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
)

// No index can answer a predicate inside not(not()), so that form tests every element.
func TestTextPredicatesFindTheSameThroughTheIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var markup strings.Builder
	for i := range 600 {
		fmt.Fprintf(&markup, "<p id=p%d>%s<b id=b%[1]d>w%[3]d</b>%s</p>", i, pick("", "a", " x  "), random.IntN(200), pick("", "z", " y", "<!--w7-->"))
	}
	root := domtest.Parse(t, "<!doctype html><main id=m>"+markup.String()).Top().Root
	matched := 0
	for range 300 {
		literal := fmt.Sprint(pick("", "a", "x "), "w", random.IntN(200), pick("", "", "z", " y"))
		subject := pick(".", "text()", "normalize-space()", "normalize-space(text())")
		predicate := fmt.Sprintf(pick("contains(%s,'%s')", "starts-with(%s,'%s')", "%s='%s'"), subject, literal)
		step := pick("//*", "//p", "//main//b")
		got, err := selectIDs(root, step+"["+predicate+"]", nil)
		want, _ := selectIDs(root, step+"[not(not("+predicate+"))]", nil)
		if err != nil || got != want {
			t.Fatalf("%s[%s]: got %q, want %q (%v)", step, predicate, got, want, err)
		}
		matched += min(len(want), 1)
	}
	if matched < 50 {
		t.Errorf("only %d expressions matched", matched)
	}
}
