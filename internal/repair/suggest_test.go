package repair_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/locator/brittle"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

const account = `<header><a href="https://shop.example/help?sid=8f3a">Help</a><a href=/cart>Cart (3)</a></header>
<form id=profile><label>Full name <input id=":r5:" name=fullName class=css-1x2y3z></label>
  <label>Town</label><input class=field><label>Post code</label><input class=field>
  <label><input type=radio name=mail value=yes>Yes</label><label><input type=radio name=mail value=no>No</label>
  <button data-testid=save>Say "hi" &amp; it's \ done</button><button hidden>Undo</button></form>
<table><tr><td>Green tea<td><button>Remove</button><tr><td>Teapot<td><button>Remove</button></table>
<ul><li>Cups <button>Drop</button><li>Spoons <button>Drop</button></ul>
<iframe title=Payment srcdoc="<input placeholder='Card number'>"></iframe>
<x-chat><template shadowrootmode=open><button>送信</button></template></x-chat>
<footer><a href="https://shop.example/help?sid=8f3a">Help</a></footer>`

func suggest(t *testing.T, pages ...*snapshots.Page) (*schema.Map, []repair.Omission) {
	t.Helper()
	var models []*page.Page
	for _, p := range pages {
		models = append(models, bridge.Page(p))
	}
	m, omissions := repair.Suggest(models, repair.Controls(models[0]), predict.Browser)
	var printed strings.Builder
	if err := repair.WriteMap(&printed, m, predict.Browser); err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate("map", "map.json", []byte(printed.String())); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(printed.String(), "8f3a") {
		t.Errorf("a session id is in\n%s", &printed)
	}
	return parseMap(t, printed.String()), omissions
}

func TestEverySuggestedStrategyFindsItsElementAlone(t *testing.T) {
	p := parsePage(t, account)
	m, omissions := suggest(t, p)
	controls := repair.Controls(bridge.Page(p))
	for _, result := range resolve.New(m, p).All() {
		controls = slices.DeleteFunc(controls, bridge.Node(result.Element).Contains)
		types := map[string]bool{}
		for _, attempt := range result.Attempts {
			if attempt.Count != 1 || attempt.Matches[0] != result.Element || types[attempt.Strategy.Type] || len(brittle.Analyze(compile.Strategy(attempt.Strategy, nil)).Flaws) > 0 {
				t.Errorf("%s: %s matches %d", result.Key, attempt.Strategy, attempt.Count)
			}
			types[attempt.Strategy.Type] = true
		}
	}
	if len(controls) > 0 || len(omissions) > 0 {
		t.Errorf("%d controls have no key; omitted: %v", len(controls), omissions)
	}
}

func TestKeysReadWell(t *testing.T) {
	m, _ := suggest(t, parsePage(t, account))
	for key, first := range map[string]string{
		"cart_link":                 `role=link "Cart"`,
		"full_name_input":           `role=textbox "Full name"`,
		"yes_radio":                 `role=radio "Yes"`,
		"say_hi_its_done_button":    `testId=save`,
		"teapot_row":                `role=row text "Teapot"`,
		"teapot_remove_button":      `role=button "Remove"`,
		"spoons_item":               `role=listitem text "Spoons"`,
		"spoons_drop_button":        `role=button "Drop"`,
		"footer_help_link":          `role=link "Help"`,
		"payment_card_number_input": `role=textbox "Card number"`,
		"post_code_input":           `xpath=.//label[normalize-space()='Post code']/following-sibling::input[1]`,
		"送信_button":                 `role=button "送信"`,
	} {
		if d := m.Lookup(key); d == nil || d.Tries[0].String() != first {
			t.Errorf("%s is %+v, want %s; the keys are %v", key, d, first, m.Keys())
		}
	}
	if tags := m.Lookup("undo_button").Tags; !slices.Equal(tags, []string{"lint-ignore:hidden-element"}) {
		t.Errorf("the hidden button has the tags %v", tags)
	}
}

func TestLinksOutliveSmallChanges(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"a short caption grows":    {`<a href=/in>登录</a>`, `<a href=/news>如何登录</a><a href=/enter class=it>登录/注册</a>`},
		"the words after it go":    {`<a href=/a><b>Support</b> <i>for products</i></a>`, `<a href=/b class=it>Support</a>`},
		"a front page has a query": {`<a href=https://radio.example/>Our radio</a>`, `<a href=https://radio.example/shows>Shows</a><a href=https://radio.example/?from=top class=it>FM</a>`},
		"words and address together": {
			`<a href=/retail/>Town Store</a><a href=/retail/>Opening hours</a><a href=/app/>The app of a Town<br>Store</a><a href=/x/ hidden>Town Store app</a>`,
			`<a href=/x/>Town Store app</a><a href=/retail/>Opening hours</a><a href=/retail/ class=it>Find a Town Store</a>`,
		},
		"a closed menu gets a twin": {
			`<nav aria-label=Products><a href=/plans hidden>Plans</a></nav>`,
			`<nav aria-label=Phone><a href=/plans hidden>Plans</a></nav><nav aria-label=Products><a href=/plans hidden class=it>Plans</a></nav>`,
		},
	} {
		before := bridge.Page(parsePage(t, c.before))
		m, _ := repair.Suggest([]*page.Page{before}, before.DOM().Top().ByTag("a")[:1], predict.Browser)
		results := resolve.New(m, parsePage(t, c.after)).All()
		if found := results[len(results)-1].Element; found == nil || bridge.Node(found).Attr("class") != "it" {
			t.Errorf("%s: %v finds %v", name, m.Definitions[len(results)-1].Tries, found)
		}
	}
}

func TestSeveralSnapshotsKeepWhatHoldsOnAll(t *testing.T) {
	m, omissions := suggest(t,
		parsePage(t, `<a id=account href=/account>Signed in as Ada</a><a href=/sale>Spring sale</a>`),
		parsePage(t, `<a id=account href=/account>Signed in as Grace</a>`))
	if len(m.Definitions) != 1 || len(omissions) != 1 || !strings.Contains(omissions[0].Reason, "is not on") {
		t.Fatalf("got %v, and omitted %v", m.Keys(), omissions)
	}
	for _, s := range m.Definitions[0].Tries {
		if strings.Contains(s.String(), "Ada") {
			t.Errorf("%s holds on one page only", s)
		}
	}
}

func TestBundlesResolveToTheirElements(t *testing.T) {
	p := parsePage(t, account+`<x-a><template shadowrootmode=open><iframe srcdoc="<x-b><template shadowrootmode=open>`+
		`<svg><a href=#z><text>Zoom</text></a></svg></template></x-b>"></iframe></template></x-a>`)
	controls := repair.Controls(bridge.Page(p))
	var printed strings.Builder
	if err := repair.WriteBundles(&printed, bridge.Page(p), controls); err != nil {
		t.Fatal(err)
	}
	recording, err := schema.ParseRecording("bundles.json", []byte(printed.String()))
	if err != nil || len(recording.Steps) != len(controls) {
		t.Fatal(err, len(controls))
	}
	replayer := resolve.NewReplayer(p, nil)
	for i, step := range recording.Steps {
		hit, vote := replayer.FirstHit(step.Bundle), replayer.Vote(step.Bundle)
		if bridge.Node(hit.Element) != controls[i] || hit.Index != 0 || vote.Element != hit.Element {
			t.Errorf("%s: the tiers give %+v and the vote %+v", controls[i].Path(), hit, vote)
		}
	}
}

func TestControlsAreWhatAPersonCanActOn(t *testing.T) {
	p := bridge.Page(parsePage(t, `<style>.card { cursor: pointer }</style><button hidden>unseen</button>
		<div class=card><b>cursor</b></div><span tabindex=0>focus</span><p onclick="go()">handler</p><ul tabindex=0><li>item</ul>
		<main tabindex=-1>region</main><a href=/ class=card><i class=card>link</i></a><div class=card><button>wrapped</button></div><p>prose`))
	var got []string
	for _, n := range repair.Controls(p) {
		got = append(got, n.Name+" "+n.TextContent())
	}
	if want := []string{"div cursor", "span focus", "p handler", "li item", "a link", "button wrapped", "button unseen"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongTablesGiveEachRowItsOwnKey(t *testing.T) {
	for _, kind := range rowKinds {
		p := parsePage(t, table(kind.cells, 300, ""))
		m, _ := suggest(t, p)
		found := map[string]bool{}
		for _, result := range resolve.New(m, p).All() {
			found[bridge.Node(result.Element).Path()] = true
		}
		for _, n := range repair.Controls(bridge.Page(p)) {
			if !found[n.Path()] {
				t.Fatalf("%s: no key finds %s", kind.name, n.Path())
			}
		}
	}
}

func parsePage(tb testing.TB, markup string) *snapshots.Page {
	tb.Helper()
	page, err := snapshots.Parse("page.html", []byte("<!doctype html>"+markup))
	if err != nil {
		tb.Fatal(err)
	}
	return page
}

func parseMap(tb testing.TB, text string) *schema.Map {
	tb.Helper()
	m, err := schema.ParseMap("map.json", []byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	return m
}
