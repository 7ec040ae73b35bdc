package resolve_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/resolve"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func parsePage(t *testing.T, markup string) *snapshots.Page {
	t.Helper()
	page, err := snapshots.Parse("page.html", []byte(markup))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func resolver(t *testing.T, selectors, markup string) *resolve.Resolver {
	t.Helper()
	m, err := schema.ParseMap("map.json", []byte(selectors))
	if err != nil {
		t.Fatal(err)
	}
	return resolve.New(m, parsePage(t, markup))
}

func TestEveryAttemptIsRecorded(t *testing.T) {
	result := resolver(t, `{"k": {"tries": [{"type": "css", "css": "a["}, {"type": "id", "id": "none"},
		{"type": "css", "css": "i"}, {"type": "text", "text": "last"}]}}`, strings.Repeat("<i></i>", 25)+"<b>last").Key("k", nil)
	if result.Index != 2 || result.Element.Path() != "/html[1]/body[1]/i[1]" || result.Err != nil {
		t.Fatalf("%+v", result)
	}
	a := result.Attempts
	if a[0].Err == nil || a[1].Count != 0 || a[2].Count != 25 || len(a[2].Matches) != 20 || a[3].Count != 1 {
		t.Errorf("%+v", a)
	}
}

func TestScopes(t *testing.T) {
	const button = `"tries": [{"type": "role", "role": "button", "name": "Pay now"}, {"type": "xpath", "xpath": "//button"}]`
	r := resolver(t, `{
		"saved": {"tries": [{"type": "id", "id": "saved"}]}, "in_saved": {"scopeKey": "saved", `+button+`},
		"remote": {"tries": [{"type": "id", "id": "remote"}]}, "in_remote": {"scopeKey": "remote", `+button+`},
		"missing": {"tries": [{"type": "id", "id": "missing"}]}, "in_missing": {"scopeKey": "missing", `+button+`},
		"in_unknown": {"scopeKey": "unknown", `+button+`}, "in_itself": {"scopeKey": "in_itself", `+button+`}}`,
		`<button>Pay now</button><iframe id=saved srcdoc="<button>Pay now</button>"></iframe><iframe id=remote src="https://pay.example/"></iframe>`)
	if got := r.Key("in_saved", nil).Element.Path(); got != "/html[1]/body[1]/iframe[1]/#document/html[1]/body[1]/button[1]" {
		t.Errorf("got %s", got)
	}
	for _, key := range []string{"in_remote", "in_missing", "in_unknown", "in_itself"} {
		result := r.Key(key, nil)
		if !errors.Is(result.Err, resolve.ErrScope) || result.Element != nil || len(result.Attempts) != 2 || result.Attempts[1].Count != 0 {
			t.Errorf("%s: %+v", key, result)
		}
	}
	const want = `[DGX] Selector Miss: Failed to resolve key "in_missing". Attempted strategies: [role=button "Pay now", xpath=//button]`
	if got := r.Key("in_missing", nil).LogLine(); got != want {
		t.Errorf("got %s", got)
	}
	if r.Key("no such key", nil).Err == nil {
		t.Error("an unknown key has no error")
	}
}

func TestLongChainsAndLoops(t *testing.T) {
	const length = 50_000
	for _, loop := range []bool{false, true} {
		definitions := make([]*schema.Definition, length)
		for i := range definitions {
			definitions[i] = &schema.Definition{Key: strconv.Itoa(i), ScopeKey: new(strconv.Itoa((i + 1) % length)),
				Tries: []schema.Strategy{{Type: schema.Text, Query: "a"}}}
		}
		if !loop {
			definitions[length-1].ScopeKey = nil
		}
		for _, result := range resolve.New(schema.NewMap(definitions...), parsePage(t, "<p>a")).All() {
			if (result.Element == nil) != loop {
				t.Fatalf("loop %v: %+v", loop, result)
			}
		}
	}
}
