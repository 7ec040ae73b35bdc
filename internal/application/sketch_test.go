package application

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

func TestASketchRulesOutNothingThatCompares(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		parts := []string{"save", "Save", "all", "7", "é", "\u212a", "k", " ", "-", call.Hole}
		var joined strings.Builder
		for range 1 + random.IntN(4) {
			joined.WriteString(parts[random.IntN(len(parts))])
		}
		return joined.String()
	}
	comparisons := []locator.Comparison{locator.Equals, locator.Contains, locator.Prefix, locator.Word, locator.OwnText}
	fitting, ruledOut := 0, 0
	for i := range 100_000 {
		pattern := locator.Pattern{Text: call.Text{Value: text()}, Comparison: comparisons[i%len(comparisons)], IgnoreCase: i%2 == 0}
		s, value := newSought(locator.NewTerm(locator.TextTerm, pattern)), text()
		if s == nil {
			continue
		}
		fits, mayFit := s.compare(value) > none, sketchOf(value).mayFit(s.sketch)
		switch {
		case fits && !mayFit:
			t.Fatalf("%q is ruled out for %q", value, s.value)
		case fits:
			fitting++
		case !mayFit:
			ruledOut++
		}
	}
	if fitting < 1000 || ruledOut < 1000 {
		t.Errorf("only %d values fit, and %d are ruled out", fitting, ruledOut)
	}
}

func TestTheLastOfManyTestIDsIsAnsweredAsTheFirst(t *testing.T) {
	markup := "const A = () => <p data-testid='save-all' title='load-all'><b data-testid={`row-${id}`} /></p>"
	a := New(Options{List: func() ([]string, error) { return []string{"A.jsx"}, nil }})
	a.Unsaved = map[string]*source.File{"A.jsx": source.Decode("A.jsx", []byte(markup))}
	for range 30 {
		for id, want := range map[string]string{"save-all": "false ", "row-7": "false ", "load-all": "true ", "safe-all": "true save-all"} {
			term := locator.NewTerm(locator.TestIDTerm, locator.Pattern{Text: call.Text{Value: id}, Comparison: locator.Equals})
			if lacks, nearest, err := a.Lacks(term); err != nil || fmt.Sprint(lacks, " ", nearest) != want {
				t.Fatalf("%s: got %v, %q and %v, want %s", id, lacks, nearest, err, want)
			}
		}
	}
}
