package volatile_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/traits/volatile"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func TestSteadyWords(t *testing.T) {
	for text, want := range map[string]string{
		"Basket (12)": "Basket", "7 Drafts": "Drafts", "Show 4 replies": "Show", "Pay €4,50 now": "Pay", "Synced 5 minutes ago": "Synced",
		"Backup of 2031-02-03T04:05:06Z": "Backup of", "Edited 6/7/31, 8:09 PM": "Edited", "Due Mar 3, 2031": "Due", "Stand: 03.02.2031": "Stand",
		"更新 2031年2月3日": "更新", "Engine v2.10.1": "Engine", "Took 35ms": "Took", "2 neue Nachrichten": "neue Nachrichten", "17:45": "", "21.00": "",
		"Tasks 2/5": "Tasks", "Page 3 of 12": "Page",
	} {
		parts := volatile.Parts(text)
		if got := volatile.Steady(text, parts); len(parts) == 0 || got != want {
			t.Errorf("%q has the parts %v and the steady words %q, want %q", text, parts, got, want)
		}
	}
}

func TestNamesWithNumbersAreSteady(t *testing.T) {
	const names = "Address line 2|Step 3|#41|Python 3 (ipykernel)|Windows 11 Pro|10 Downing Street|Set up 2FA|Shift+F11|Last 7 days|(555) 010-9999|Order 1042|Heat (1995)|Ratio 16:9|Open 24/7"
	for text := range strings.SplitSeq(names, "|") {
		if parts := volatile.Parts(text); len(parts) > 0 {
			t.Errorf("%q has %v", text, parts)
		}
	}
}

// marked returns the element with the attribute "it".
func marked(t *testing.T, markup string) *dom.Node {
	t.Helper()
	p, err := snapshots.Parse("page.html", []byte(markup))
	if err != nil {
		t.Fatal(err)
	}
	return bridge.Page(p).DOM().Top().ByAttribute("it")[0]
}

func TestThePageTellsCountsFromNames(t *testing.T) {
	for markup, changes := range map[string]bool{
		`<a it>Alerts <b>4</b></a>`:                                                       true,
		`<a it>Level 4</a>`:                                                               false,
		`<a>Stars</a><a it>4</a>`:                                                         true,
		`<ul><li><a>3</a><li><a it>4</a><li><a>5</a></ul>`:                                false,
		`<button>9:00</button><button it>9:30</button><button>10:00</button>`:             false,
		`<p><a it>Order 4 details</a><p><a>Order 9 details</a><p><a>Order 11 details</a>`: false,
	} {
		n := marked(t, markup)
		if parts := volatile.PartsIn(n, jstext.Normalize(n.TextContent())); len(parts) > 0 != changes {
			t.Errorf("%s has %v", markup, parts)
		}
	}
}

func TestSeries(t *testing.T) {
	for markup, want := range map[string]volatile.Series{
		`<i id=opt0 it></i><i id=opt1></i><i id=opt2></i>`:                         {Size: 3, Other: "opt1", IsSure: true},
		`<i id=pop-menu-7 it></i><i id=pop-item-8></i><i id=pop-item-9></i>`:       {Size: 3, Other: "pop-item-8"},
		`<i id=line1 it></i><i id=line2></i>`:                                      {},
		`<i id=step-1 it>Step 1</i><i id=step-2>Step 2</i><i id=step-3>Step 3</i>`: {},
		`<i id=post-9 it></i><i id=post-8></i><i id=post-7></i>`:                   {},
		`<i id=sku-14 it></i><i id=sku-52></i><i id=sku-90></i>`:                   {},
	} {
		n := marked(t, markup)
		if got := volatile.SeriesOf(n.Tree, "for", n.Attr("id")); got != want {
			t.Errorf("%s: got %+v, want %+v", markup, got, want)
		}
	}
}
