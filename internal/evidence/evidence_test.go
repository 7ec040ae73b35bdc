package evidence

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// setOf makes a key of each "name: selector, fallback", where "name in scope" gives it a scope.
func setOf(keys ...string) *keyset.Set {
	var definitions []*schema.Definition
	for _, text := range keys {
		name, selectors, _ := strings.Cut(text, ": ")
		name, scope, isScoped := strings.Cut(name, " in ")
		d := &schema.Definition{Key: name}
		if isScoped {
			d.ScopeKey = &scope
		}
		for selector := range strings.SplitSeq(selectors, ", ") {
			d.Tries = append(d.Tries, schema.Strategy{Type: schema.CSS, Query: selector})
		}
		definitions = append(definitions, d)
	}
	return keyset.Compile(schema.NewMap(definitions...))
}

// pagesOf names pages by their positions, and counts how often they are opened. An empty one fails.
func pagesOf(opened *atomic.Int32, markup ...string) []Opener {
	pages := make([]Opener, len(markup))
	for i, html := range markup {
		pages[i] = Opener{Name: fmt.Sprint(i), Open: func() (*page.Page, error) {
			opened.Add(1)
			if html == "" {
				return nil, errors.New("unreadable")
			}
			p, err := snapshots.Parse("page.html", []byte(html))
			return bridge.Page(p), err
		}}
	}
	return pages
}

func judgedOn(e *Evidence, k *keyset.Key) string {
	var names []string
	for _, o := range e.Judged[k] {
		names = append(names, o.Page)
	}
	return strings.Join(names, " ")
}

func TestAFreeKeyIsJudgedWhereItDoesBest(t *testing.T) {
	// Each page is better than the one before it.
	ladder := []string{
		`<p>nothing`,
		`<i class=b></i>`,
		`<i class=a>x</i><i class=a>y</i>`,
		`<i class=a>x</i><i class=b>y</i>`,
		`<i class="a b" hidden>x</i>`,
		`<i class=a>x</i>`,
		`<i class="a b">x</i>`,
	}
	set := setOf("k: .a, .b")
	for best := range ladder {
		markup := slices.Concat(ladder[:best+1], ladder[:best+1])
		if got := judgedOn(Gather(set, pagesOf(new(atomic.Int32), markup...), Options{}), set.Keys[0]); got != fmt.Sprint(best) {
			t.Errorf("of %q it is judged on %s", markup, got)
		}
	}
}

func TestABoundKeyAndItsScopeAreJudgedOnEachOfTheirPages(t *testing.T) {
	set := setOf("form: form", "pay in form: button", "free: b")
	pages := pagesOf(new(atomic.Int32), `<form><button>Pay</button></form>`, `<b>x</b><form></form>`, `<p>none`)
	pages[0].Binds = func(k *keyset.Key) bool { return k.Name == "pay" }
	pages[2].Binds = pages[0].Binds
	e := Gather(set, pages, Options{})
	for i, want := range []string{"0 2", "0 2", "1"} {
		if got := judgedOn(e, set.Keys[i]); got != want {
			t.Errorf("%s is judged on %q, want %q", set.Keys[i].Name, got, want)
		}
	}
	if last := e.Judged[set.Keys[1]][1]; !last.Blocked || !last.Bound {
		t.Errorf("under a scope that misses it is %+v", last)
	}
}

func TestAKeyThatMayBelongToAFailedPageIsNotJudged(t *testing.T) {
	set := setOf("found: b", "missing: i", "weak: u, b")
	e := Gather(set, pagesOf(new(atomic.Int32), `<b>x</b>`, ""), Options{})
	if len(e.Judged) != 1 || e.Judged[set.Keys[0]] == nil || e.Complete() {
		t.Errorf("got %+v", e.Judged)
	}
}

func TestAPageIsOpenedAgainOnlyForAFault(t *testing.T) {
	markup := []string{`<b>x</b>`, `<i>x</i><i>y</i>`, `<u>x</u>`}
	for want, set := range map[int32]*keyset.Set{3: setOf("b: b", "u: u"), 4: setOf("b: b", "i: i")} {
		var opened atomic.Int32
		if Gather(set, pagesOf(&opened, markup...), Options{}); opened.Load() != want {
			t.Errorf("%v: pages were opened %d times, want %d", set.Names(), opened.Load(), want)
		}
	}
}

func TestAMissIsExplainedOnThePageWithTheBestClue(t *testing.T) {
	set := setOf("pay: #pay-button", "twin: b", "again: p b")
	e := Gather(set, pagesOf(new(atomic.Int32), `<p><b>x</b>`, `<a id="pay-buton">Pay</a>`), Options{})
	if miss := e.Judged[set.Keys[0]][0]; miss.Page != "1" || miss.Searched != 2 || miss.Clue.Nearest == nil {
		t.Errorf("got %+v", miss)
	}
	if again := e.Judged[set.Keys[2]][0]; again.Twin != set.Keys[1] || again.Element().Markup != "<b>x</b>" {
		t.Errorf("got %+v", again)
	}
}

func TestAReplacementMustKeepTheElementOnEveryPage(t *testing.T) {
	set := setOf("pay: p > button")
	for want, other := range map[bool]string{true: `<p><button data-testid="pay">Pay</button>`, false: `<p><button>Buy</button></p><button data-testid="pay">Pay</button>`} {
		e := Gather(set, pagesOf(new(atomic.Int32), `<p><button data-testid="pay">Pay</button>`, other), Options{})
		r := &Replacement{Key: set.Keys[0]}
		e.Verify([]*Replacement{r})
		if got := len(r.Verified) > 0 && r.Verified[0].String() == "testId=pay"; got != want {
			t.Errorf("with %s the replacements are %v", other, r.Verified)
		}
	}
}
