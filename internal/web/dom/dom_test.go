package dom_test

import (
	"slices"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

const card = `<!doctype html><p id=a class="one Two"></p><div id=host><template shadowrootmode=open>` +
	`<slot id=named name=top><i id=fallback></i></slot></template><b id=slotted slot=top></b><u id=left></u></div>` +
	`<p id=a data-K=v></p><svg><a id=link xlink:href=v></a></svg>`

func ids(nodes []*dom.Node) (ids []string) {
	for _, n := range nodes {
		ids = append(ids, n.Attr("id"))
	}
	return ids
}

func TestIndexes(t *testing.T) {
	page := domtest.Parse(t, card)
	top, host := page.Top(), domtest.ByID(t, page, "host")
	for name, c := range map[string]struct {
		got  []*dom.Node
		want []string
	}{
		"repeated id":     {top.ByID("a"), []string{"a", "a"}},
		"id in a shadow":  {top.ByID("named"), nil},
		"class":           {top.ByClass("Two"), []string{"a"}},
		"class case":      {top.ByClass("two"), nil},
		"value":           {top.ByAttributeValue("data-k", "v"), []string{"a"}},
		"qualified value": {top.ByAttributeValue("xlink:href", "v"), []string{"link"}},
		"below":           {host.Below(top.ByAttribute("id")), []string{"slotted", "left"}},
		"composed":        {slices.Collect(host.Composed()), []string{"named", "fallback", "slotted", "left"}},
	} {
		if !slices.Equal(ids(c.got), c.want) {
			t.Errorf("%s: got %v, want %v", name, ids(c.got), c.want)
		}
	}
}

func TestFlatParent(t *testing.T) {
	page := domtest.Parse(t, card)
	for id, want := range map[string]string{"slotted": "named", "named": "host", "left": "", "fallback": ""} {
		got := ""
		if parent := domtest.ByID(t, page, id).FlatParent(); parent != nil {
			got = parent.Attr("id")
		}
		if got != want {
			t.Errorf("%s is rendered in %q, want %q", id, got, want)
		}
	}
}

func TestPosition(t *testing.T) {
	second := domtest.Parse(t, card).Top().ByID("a")[1]
	if got, want := second.Position(), (dom.Position{Index: 3, FromEnd: 2, OfType: 2, OfTypeFromEnd: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
