package heal_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/heal"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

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

const (
	oldShop = `<h1>Welcome</h1><form id=checkout><input name=email placeholder=Email><button>Back</button><button>Pay now</button></form>
		<div id=extras><a href=/gift>Gift wrap</a><a href=/help>Help</a></div><a href=/blog>Blog</a>`
	newShop = `<h1>Good morning</h1><form id=order><input name=email placeholder=Email><button>Pay now</button><button>Back</button></form>
		<div id=extras><a href=/gift>Gift wrap</a></div><footer><a href=/help>Help</a></footer>`
	shopMap = `{
	"title": {"tries": [{"type": "css", "selector": "h1"}]},
	"form": {"tries": [{"type": "id", "id": "checkout"}]},
	"email": {"scopeKey": "form", "tries": [{"type": "name", "name": "email"}]},
	"pay": {"tries": [{"type": "xpath", "expression": "//form/button[2]"}]},
	"back": {"tries": [{"type": "css", "selector": "#checkout button"}, {"type": "text", "text": "Back"}]},
	"extras": {"tries": [{"type": "id", "id": "extras"}]},
	"help": {"scopeKey": "extras", "tries": [{"type": "role", "role": "link", "name": "Help"}]},
	"blog": {"tries": [{"type": "xpath", "expression": "(//a)[last()]"}]},
	"links": {"tags": ["multiple"], "tries": [{"type": "role", "role": "link"}]},
	"elsewhere": {"scopeKey": "elsewhere", "tries": [{"type": "id", "id": "none"}]}
}`
)

func TestHealStatuses(t *testing.T) {
	want := map[string]heal.Status{
		"title": heal.Intact, "form": heal.Missing, "email": heal.Intact, "pay": heal.Misdirected, "back": heal.Weakened,
		"extras": heal.Intact, "help": heal.Missing, "blog": heal.Gone, "links": heal.Intact, "elsewhere": heal.Unknown,
	}
	for _, h := range healMap(parseMap(t, shopMap), parsePage(t, oldShop), parsePage(t, newShop), 0.5) {
		if h.Status != want[h.Key.Name] || h.LeavesScope != (h.Key.Name == "help") {
			t.Errorf("%s is %s (%v), want %s", h.Key.Name, h.Status, h.Reasons, want[h.Key.Name])
		}
	}
}

func TestAHealedMapFindsEveryKeptElement(t *testing.T) {
	now := parsePage(t, newShop)
	healings := healMap(parseMap(t, shopMap), parsePage(t, oldShop), now, 0.5)
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"map.json": shopMap, "old.html": oldShop, "new.html": newShop} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	options := heal.Options{Paths: []string{"map.json"}, From: "old.html", To: "new.html", LeastConfidence: 0.5}
	report, err := heal.Heal(t.Context(), check.NewChecker(&pages.Saved{}, &config.Finder{}), options)
	if err != nil {
		t.Fatal(err)
	}
	err = report.Write()
	data, readErr := os.ReadFile("map.json")
	if err != nil || readErr != nil {
		t.Fatal(err, readErr)
	}
	healed := source.Decode("map.json", data)
	resolver, lines := resolve.New(parseMap(t, healed.Text), now), strings.Split(shopMap, "\n")
	for i, h := range healings {
		if found := bridge.Node(resolver.Key(h.Key.Name, nil).Element); h.Element != nil && found != h.Element {
			t.Errorf("%s does not find its element in\n%s", h.Key.Name, healed.Text)
		}
		if !h.IsRepair() && !strings.Contains(healed.Text, lines[i+1]) {
			t.Errorf("%s was rewritten", h.Key.Name)
		}
	}
	if strings.Contains(healed.Text, `"css":`) {
		t.Errorf("the map's spelling was not kept:\n%s", healed.Text)
	}
}

func TestADoubtfulRepairIsNotSure(t *testing.T) {
	h := healMap(parseMap(t, `{"pay": {"tries": [{"type": "id", "id": "pay"}]}}`), parsePage(t, `<button id=pay>Pay now</button>`),
		parsePage(t, `<p id=a><button>Pay now</button></p><div id=b><button>Pay now</button></div>`), 0.8)[0]
	if h.Element == nil || h.Sure {
		t.Errorf("%+v", h)
	}
}

// catalogue has 10 elements for each product. The new version has another wrapper, other classes and the reverse order.
func catalogue(products int, redesigned bool) string {
	var out strings.Builder
	for i := range products {
		id, class := i, "card"
		if redesigned {
			id, class = products-1-i, "tile"
		}
		fmt.Fprintf(&out, `<article class=%[2]s><div><img src=/img/%[1]d.png alt=""></div><h2><a href=/p/%[1]d>Teapot no. %[1]d</a></h2>`+
			`<p><span>%[3]d.50</span></p><form><input name=quantity><button>Add to cart</button></form></article>`, id, class, id%40)
	}
	if redesigned {
		return "<main><section>" + out.String()
	}
	return "<main>" + out.String()
}

func catalogueMap(keys int) string {
	entries := make([]string, keys)
	for i := range entries {
		entries[i] = fmt.Sprintf(`"k%d": {"tries": [{"type": "xpath", "xpath": "/html/body/main/article[%d]/%s"}]}`, i, 3*i+1, [...]string{"h2/a", "form/button"}[i%2])
	}
	return "{" + strings.Join(entries, ",") + "}"
}

func TestHealFollowsEachProductOfALongList(t *testing.T) {
	const products = 300
	for i, h := range healMap(parseMap(t, catalogueMap(20)), parsePage(t, catalogue(products, false)), parsePage(t, catalogue(products, true)), 0.8) {
		if want := fmt.Sprintf("/article[%d]/", products-3*i); h.Element == nil || !strings.Contains(h.Element.Path(), want) || !h.Sure {
			t.Errorf("%s: %+v", h.Key.Name, h)
		}
	}
}

// BenchmarkHeal heals 200 keys between two pages of 10,000 elements, parsing included.
func BenchmarkHeal(b *testing.B) {
	old, now, m := catalogue(1000, false), catalogue(1000, true), parseMap(b, catalogueMap(200))
	for b.Loop() {
		for _, h := range healMap(m, parsePage(b, old), parsePage(b, now), 0.8) {
			if h.Tries == nil {
				b.Fatalf("%s was not repaired", h.Key.Name)
			}
		}
	}
}

func healMap(m *schema.Map, old, now *snapshots.Page, leastConfidence float64) []*heal.Verdict {
	set, healer := keyset.Compile(m), heal.Healer{Old: bridge.Page(old), Now: bridge.Page(now), LeastConfidence: leastConfidence}
	return healer.Heal(set, set.Keys)
}

func TestHealKeepsWhatStillFindsTheControl(t *testing.T) {
	const byRole = `{"type": "role", "role": "button", "name": "Run"}`
	for name, c := range map[string]struct {
		tries, old, now string
		status          heal.Status
		first           string
	}{
		"a component around it": {
			tries: byRole, old: `<button class=go title=Start>Run</button>`, status: heal.Intact, first: `role=button "Run"`,
			now: `<x-go class=go title=Start><template shadowrootmode=open><button><slot></slot></button></template>Run</x-go>`,
		},
		"a caption inside it": {
			tries: byRole + `, {"type": "text", "text": "Run"}`, old: `<button>Run</button>`, now: `<button><b>Run</b></button>`,
			status: heal.Intact, first: `role=button "Run"`,
		},
		"a dead fallback": {
			tries: byRole + `, {"type": "id", "id": "go"}`, old: `<button id=go>Run</button>`, now: `<p><button>Run</button>`,
			status: heal.Weakened, first: `role=button "Run"`,
		},
		"a number that counted on": {
			tries: `{"type": "role", "role": "link", "name": "Queue 4"}`, old: `<a href=/q>Queue 4</a>`, now: `<a href=/q>Queue 5</a>`,
			status: heal.Missing, first: `role=link "Queue"`,
		},
	} {
		h := healMap(parseMap(t, `{"k": {"tries": [`+c.tries+`]}}`), parsePage(t, c.old), parsePage(t, c.now), 1)[0]
		if h.Status != c.status || len(h.Tries) == 0 || h.Tries[0].String() != c.first || h.Sure != (c.status != heal.Missing) {
			t.Errorf("%s: %+v", name, h)
		}
	}
}

// BenchmarkHealRows should take about ten times as long for ten times the rows.
func BenchmarkHealRows(b *testing.B) {
	for _, rows := range [...]int{500, 5000} {
		table, entries := "<table>", make([]string, rows)
		for i := range entries {
			table += fmt.Sprintf(`<tr><td>Customer %dx</td><td>open</td><td><button>Edit</button></td>`, i+1)
			entries[i] = fmt.Sprintf(`"k%d": {"tries": [{"type": "xpath", "xpath": "/html/body/table/tbody/tr[%[1]d]/td[last()]/*"}]}`, i+1)
		}
		m := parseMap(b, "{"+strings.Join(entries, ",")+"}")
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				for _, h := range healMap(m, parsePage(b, table), parsePage(b, "<main>"+table), 0.8) {
					if h.Tries == nil {
						b.Fatalf("%s was not repaired", h.Key.Name)
					}
				}
			}
		})
	}
}
