package similar_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/similar"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// parse returns a page and the element with the attribute "it", which is no evidence; nil if there is none.
func parse(t *testing.T, markup string) (*page.Page, *dom.Node) {
	t.Helper()
	parsed, err := snapshots.Parse("page.html", []byte("<!doctype html>"+markup))
	if err != nil {
		t.Fatal(err)
	}
	p := bridge.Page(parsed)
	for _, n := range p.DOM().Elements {
		if n.HasAttr("it") {
			return p, n
		}
	}
	return p, nil
}

func path(n *dom.Node) string {
	if n == nil {
		return "gone"
	}
	return n.Path()
}

func row(name, mark string) string {
	return "<li><b>" + name + "</b> <button class=remove " + mark + ">Remove</button></li>"
}

func TestMatcher(t *testing.T) {
	cart := "<ul>" + row("Tea", "") + row("Teapot", "it") + row("Cups", "") + "</ul>"
	for name, c := range map[string]struct{ old, now string }{
		"moved and restyled": {
			`<nav><a href=/a>About</a><a it href=/help class=x>Help</a></nav>`,
			`<header><div><a it href="https://shop.example/help/?utm_source=top" class=y>Help</a></div><a href=/a>About</a></header>`,
		},
		"reworded, same link": {
			`<a href=/a>About</a><a it href=/claims>File a claim</a>`,
			`<a it href=/claims>Damaged parcels</a><a href=/a>About</a>`,
		},
		"link became a button": {`<p>Done?</p><a it href=#>Check out</a>`, `<p>Done?</p><button it>Check out</button>`},
		"a sibling took its place": {
			`<nav><a class=n href=/a>About</a><a it class=n href=/blog>Blog</a><a class=n href=/jobs>Jobs</a></nav>`,
			`<nav><a class=n href=/a>About</a><a class=n href=/jobs>Jobs</a></nav>`,
		},
		"a stranger took its place": {
			`<nav><a class=n href=/a>About</a><a it class=n href=/blog>Blog</a><a class=n href=/jobs>Jobs</a></nav>`,
			`<nav><a class=n href=/a>About</a><a class=n href=/press>Press</a><a class=n href=/jobs>Jobs</a></nav>`,
		},
		"another action in its place": {
			`<form id=f><input name=q><button it class=btn>Save</button></form>`,
			`<form id=f><input name=q><button class=btn>Delete</button></form>`,
		},
		"the opposite action in its place": {
			`<form id=f><p>News</p><button it class=btn>Subscribe</button></form>`,
			`<form id=f><p>News</p><button class=btn>Unsubscribe</button></form>`,
		},
		"reworded in every row": {cart, strings.ReplaceAll(cart, "Remove", "Delete")},
		"rows reordered":        {cart, "<ul>" + row("Cups", "") + row("Tea", "") + row("Teapot", "it") + "</ul>"},
		"row removed":           {cart, "<ul>" + row("Tea", "") + row("Cups", "") + "</ul>"},
		"row replaced":          {cart, "<ul>" + row("Tea", "") + row("Sugar", "") + row("Cups", "") + "</ul>"},
		"rows added to the only one": {
			"<ul>" + row("Teapot", "it") + "</ul>", "<ul>" + row("Tea", "") + row("Teapot", "it") + row("Cups", "") + "</ul>",
		},
		"its twin has an old self": {
			`<header><a it href=/help>Help</a></header><footer><p>Legal</p><a href=/help>Help</a></footer>`,
			`<header></header><footer><p>Legal</p><a href=/help>Help</a></footer>`,
		},
		"generated ids shifted": {
			`<label>Name <input id=ember12></label><label>Town <input it id=ember13></label>`,
			`<label>Title <input id=ember12></label><label>Name <input id=ember13></label><label>Town <input it id=ember14></label>`,
		},
		"radio buttons swapped": {
			`<input type=radio name=s value=post><input it type=radio name=s value=courier>`,
			`<input it type=radio name=s value=courier><input type=radio name=s value=post>`,
		},
		"into a shadow root": {
			`<p>合計</p><button it>注文を確定する</button>`, `<p>合計</p><x-pay><template shadowrootmode=open><button it>注文を確定</button></template></x-pay>`,
		},
	} {
		old, was := parse(t, c.old)
		now, want := parse(t, c.now)
		if got := similar.NewMatcher(old, now).Find(was); got.Element != want || len(got.Reasons) == 0 {
			t.Errorf("%s: got %s (%v), want %s", name, path(got.Element), got.Reasons, path(want))
		}
	}
}

func TestTwoEqualCandidatesGiveNoConfidence(t *testing.T) {
	old, was := parse(t, `<button it>Pay now</button>`)
	now, _ := parse(t, `<p><button>Pay now</button></p><div><button>Pay now</button></div>`)
	if got := similar.NewMatcher(old, now).Find(was); got.Element == nil || got.Confidence > 0.6 {
		t.Errorf("got %+v", got)
	}
}

func TestVote(t *testing.T) {
	recorded := similar.Recorded{Tag: "button", Text: "Pay now", XPath: "/html/body/form/button", Attributes: map[string]string{"class": "btn"}}
	for _, markup := range []string{
		`<form><button class=btn>Cancel</button><button it class=btn>Pay now</button></form>`,
		`<main><form><div><button it>Pay now!</button></div></form></main>`,
		`<form><button class=btn>Cancel</button></form>`,
	} {
		now, want := parse(t, markup)
		if got := similar.NewIndex(now).Vote(now.DOM().Top(), recorded); got.Element != want {
			t.Errorf("%s: got %s, want %s", markup, path(got.Element), path(want))
		}
	}
}

func TestAnUnchangedPageKeepsEveryElement(t *testing.T) {
	markup := strings.Repeat(`<div><ul><li><a href=#></a><li hidden><a href=#></a><li><input type=checkbox></ul><p></p></div>`, 150)
	old, _ := parse(t, markup)
	now, _ := parse(t, markup)
	matcher, index := similar.NewMatcher(old, now), similar.NewIndex(now)
	for i, n := range old.DOM().Elements[:100] {
		vote := index.Vote(now.DOM().Top(), similar.Recorded{Tag: n.Name, XPath: n.Path()})
		if want := now.DOM().Elements[i]; matcher.Find(n).Element != want || vote.Element != want {
			t.Errorf("%s is matched with %s, and voted to be %s", n.Path(), path(matcher.Find(n).Element), path(vote.Element))
		}
	}
}
