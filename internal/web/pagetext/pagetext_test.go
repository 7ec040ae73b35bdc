package pagetext_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/pagetext"
)

func TestTextOfAnElement(t *testing.T) {
	for markup, want := range map[string]string{
		"<p id=x>  Pay\n<b> now </b>\u00a0!</p>":                             "Pay now !",
		"<p id=x>a<script>b</script><style>c</style><!--d-->e":               "ae",
		"<p id=x><input type=submit value=Send><input value=typed>":          "Send",
		"<p id=x><template shadowrootmode=open>inner</template>light ":       "light inner",
		"<p id=x><template shadowrootmode=closed>inner</template>light":      "light",
		"<p><template shadowrootmode=closed><i id=x>inner</i></template>out": "inner",
		"<title id=x>Shop</title>":                                           "",
	} {
		page := domtest.Parse(t, "<!doctype html>"+markup)
		if got := pagetext.New(page).Of(domtest.ByID(t, page, "x")); got != want {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}

func TestSmallestFindsTheInnermostHolders(t *testing.T) {
	page := domtest.Parse(t, `<!doctype html><div id=host><template shadowrootmode=open><i id=shadow>Pay now</i></template></div>
		<div id=outer><p id=whole>Pay now</p><p id=split>Pay <b>now</b> please</p><p id=loud>PAY  NOW</p></div>`)
	for _, c := range []struct {
		form  pagetext.Form
		whole bool
		want  string
	}{
		{0, true, "whole shadow"},
		{0, false, "whole split shadow"},
		{pagetext.LowerCase, true, "whole loud shadow"},
		{pagetext.LowerCase | pagetext.RawSpace, true, "whole shadow"},
	} {
		found, err := pagetext.New(page).In(c.form).Smallest(page.Top().Root, "Pay now", c.whole, nil)
		var ids []string
		for _, n := range found {
			ids = append(ids, n.Attr("id"))
		}
		if got := strings.Join(ids, " "); err != nil || got != c.want {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

// The later searches go through an index, and all of them jump along the list.
func TestEachRowOfALongListIsFound(t *testing.T) {
	const rows = 400
	var markup strings.Builder
	for i := range rows {
		fmt.Fprintf(&markup, "<li id=row%d>Order <b>no.</b> %[1]d;</li>loose", i)
	}
	page := domtest.Parse(t, "<!doctype html><ul id=list>"+markup.String())
	text := pagetext.New(page).In(0)
	ids := func(root *dom.Node, phrase string) (ids []string) {
		found, _ := text.Smallest(root, phrase, false, nil)
		for _, n := range found {
			ids = append(ids, n.Attr("id"))
		}
		return ids
	}
	for i := range rows {
		if got := ids(page.Top().Root, fmt.Sprintf("no. %d;", i)); !slices.Equal(got, []string{fmt.Sprint("row", i)}) {
			t.Fatalf("row %d: got %v", i, got)
		}
	}
	for phrase, want := range map[string][]string{"99;": {"row99", "row199", "row299", "row399"}, "7;loose": {"list"}, "no. 400": nil} {
		if got := ids(page.Top().Root, phrase); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", phrase, got, want)
		}
	}
}
