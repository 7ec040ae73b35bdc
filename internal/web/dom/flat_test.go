package dom_test

import (
	"testing"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
)

func TestManualSlots(t *testing.T) {
	src, err := htmlparse.Parse(`<p><template shadowrootmode=open><slot id=s></slot></template><b id=a></b>text<b id=b slot=other></b>`)
	if err != nil {
		t.Fatal(err)
	}
	for host, shadow := range src.Shadows {
		shadow.Manual = map[*html.Node][]int{shadow.Root.FirstChild: {2, 1, 2, 9}}
		src.Shadows[host] = shadow
	}
	page := dom.Build(src)
	assigned := domtest.ByID(t, page, "s").Assigned()
	if len(assigned) != 2 || assigned[0] != domtest.ByID(t, page, "b") || assigned[1].Data() != "text" {
		t.Errorf("the slot has %d nodes, or the wrong ones", len(assigned))
	}
	if domtest.ByID(t, page, "a").FlatParent() != nil {
		t.Error("a child that no script assigned is rendered")
	}
}
