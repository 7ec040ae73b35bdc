package rules_test

import (
	"fmt"
	"strings"
	"testing"
)

// key writes a definition. A strategy is "type=query", or JSON.
func key(name, fields string, strategies ...string) string {
	for i, s := range strategies {
		if kind, query, _ := strings.Cut(s, "="); s[0] != '{' {
			strategies[i] = fmt.Sprintf(`{"type": %q, %[1]q: %q}`, kind, query)
		}
	}
	return fmt.Sprintf(`%q: {%s"tries": [%s]}`, name, fields, strings.Join(strategies, ", "))
}

func scoped(scope string) string { return fmt.Sprintf(`"scopeKey": %q, `, scope) }

func selectors(keys ...string) string { return "{" + strings.Join(keys, ",\n") + "}" }

func button(name string) string {
	return fmt.Sprintf(`{"type": "role", "role": "button", "name": %q}`, name)
}

const page = `<meta name="description" content="Tea">
<form id="checkout"><label>Email <input name="email" data-qa="mail"></label><input placeholder="Coupon"><label for="x">Phone</label>
<button class="pay-button" tooltip="x"><span>Pay now</span></button></form>
<a href="/" id="home">Home</a> <div onclick="">Close</div> <div aria-hidden="true"><button>Help</button></div>
<x-a><template shadowrootmode="open"><b id="open">1</b></template></x-a>
<x-b><template shadowrootmode="closed"><button>Secret</button></template></x-b>
<iframe id="card" srcdoc="<input name=cvc>"></iframe> <iframe id="ad" src="ad.html"></iframe>`

func TestOneCauseGivesOneFinding(t *testing.T) {
	for _, c := range []struct{ want, selectors string }{
		{"", selectors(key("a", "", button("Pay now"), "text=Pay now"))},
		{"", selectors(key("a", "", "name=description"))},
		{"", selectors(key("a", "", `{"type": "dataAttr", "key": "tooltip"}`))},
		{"", selectors(key("a", "", "id=card"), key("b", scoped("a"), "xpath=//input"))},
		{"", selectors(key("a", "", `{"type": "css", "css": "input", "uniqueInScope": false}`))},
		{"", selectors(key("a", "", `{"type": "id", "id": "gone", "tags": ["lint-ignore:fallback-used"]}`, "id=home"))},
		{"invalid-css", selectors(key("a", "", "css=a:", "id=home"))},
		{"invalid-role", selectors(key("a", "", "role=buton"), key("b", scoped("a"), "id=gone"))},
		{"invalid-xpath", selectors(key("a", "", "xpath=count(//a)"))},
		{"schema", selectors(key("a", `"scopeKey": 1, `, "id=gone"))},
		{"schema selector-miss", selectors(`"a": []`, key("b", "", "id=gone"))},
		{"selector-miss syntax", "// why\n" + selectors(key("a", "", "id=gone"))},
		{"syntax", `{` + key("a", scoped("b"), "id=gone") + ` "b"`},
		{"unknown-scope", selectors(key("a", scoped("x"), "id=gone"), key("b", scoped("a"), "id=home"))},
		{"selector-miss", selectors(key("a", "", "id=gone"), key("b", scoped("a"), "id=home"), key("c", scoped("b"), "css=a"))},
		{"selector-miss", selectors(key("a", "", "id=ad"), key("b", scoped("a"), "id=x"), key("c", scoped("a"), "id=y"))},
		{"duplicate-definition", selectors(key("a", "", "id=home"), key("b", "", "css=#home"))},
		{"scope-cycle scope-cycle", selectors(key("a", scoped("b"), "id=a"), key("b", scoped("c"), "id=b"), key("c", scoped("b"), "id=c"), key("d", scoped("d"), "id=d"))},
		{"unused-ignore", selectors(key("a", `"tags": ["lint-ignore:selector-mis", "lint-ignore:no-fallback"], `, "id=home"))},
	} {
		if findings, _ := (project{selectors: c.selectors, page: page}).run(t, false); ids(findings) != c.want {
			t.Errorf("%s\n got %q, want %q", c.selectors, ids(findings), c.want)
		}
	}
}

func TestAMissSaysWhy(t *testing.T) {
	for _, c := range []struct{ fields, strategy, reason, nearest string }{
		{"", button("Pay later"), `the nearest button is named "Pay now"`, "<button"},
		{"", button(""), "no button has that name", "<button"},
		{"", button("Home"), "has the role link", "<a"},
		{"", button("Close"), "does not have the role button", "<div"},
		{"", button("Help"), "hidden by aria-hidden", "<button>Help"},
		{"", button("Secret"), "in a closed shadow root", "<button>Secret"},
		{"", "text=Pay new", `the nearest text is "Pay now"`, "<span"},
		{"", "label=E-mail", `the nearest label is "Email"`, "<input"},
		{"", "label=Coupon", "a placeholder", "<input"},
		{"", "label=Phone", "belongs to no control", "<label"},
		{"", "id=open", "in a shadow root", "<b"},
		{"", "name=cvc", "in a frame", "<input"},
		{"", "testId=mail", "the attribute on the page is data-qa", "<input"},
		{"", "css=form .pay-btn", `the nearest class is "pay-button"`, "<button"},
		{"", "css=form > label > select", `as far as "form > label"`, "<label"},
		{"", "xpath=//form[@id='check-out']/button", `the nearest id is "checkout"`, "<form"},
		{"", "xpath=//form/table", `as far as "//form"`, "<form"},
		{scoped("form"), "css=a", "outside the scope", "<a"},
	} {
		findings, _ := project{selectors: selectors(key("form", "", "id=checkout"), key("k", c.fields, c.strategy)), page: page}.run(t, false)
		if len(findings) != 1 || !strings.Contains(findings[0].Message, c.reason) || !strings.HasPrefix(findings[0].Related[0].Markup, c.nearest) {
			t.Errorf("%s: got %+v", c.strategy, findings)
		}
	}
}

func TestShadowing(t *testing.T) {
	const substring = `{"type": "role", "role": "button", "name": "pay", "exact": false}`
	for _, pair := range [][2]string{
		{"text=pay", "text=Pay now"}, {substring, button("Pay now")}, {"css=button", "css=form > button.pay"},
		{"css=form a", "css=form.x > a[href]"}, {"id=pay", "css=form button#pay"}, {"xpath=//a", "xpath=//a[@href]"},
		{`{"type": "dataAttr", "key": "data-testid"}`, "testId=pay"}, {"label=email", `{"type": "label", "label": "Email", "exact": true}`},
	} {
		wide, narrow := pair[0], pair[1]
		if findings, _ := (project{selectors: selectors(key("k", "", wide, narrow))}).run(t, false); !strings.Contains(ids(findings), "shadowed-strategy") {
			t.Errorf("%s does not shadow %s", wide, narrow)
		}
		if findings, _ := (project{selectors: selectors(key("k", "", narrow, wide))}).run(t, false); strings.Contains(ids(findings), "shadowed-strategy") {
			t.Errorf("%s shadows %s", narrow, wide)
		}
	}
}

func TestALongLoopIsReportedOnceAndWhole(t *testing.T) {
	const n = 20_000
	keys := make([]string, n)
	for i := range keys {
		keys[i] = key(fmt.Sprint("k", i), scoped(fmt.Sprint("k", (i+1)%n)), "id=home")
	}
	findings, _ := project{selectors: selectors(keys...), page: page}.run(t, false)
	if len(findings) != 1 || strings.Count(findings[0].Message, " -> ") != n {
		t.Errorf("got %d findings", len(findings))
	}
}

func TestCostlyStrategy(t *testing.T) {
	costly := key("a", "", "xpath=//*[following::*[position() > 1][preceding::*[position() = string-length() + 999]]]", "id=home")
	if findings, _ := (project{selectors: selectors(costly), page: page + strings.Repeat("<i></i>", 600)}).run(t, false); !strings.HasPrefix(ids(findings), "costly-strategy") {
		t.Errorf("got %q", ids(findings))
	}
}
