package snapfile_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

func TestReadHeader(t *testing.T) {
	written := snapfile.Header{Format: snapfile.Live, Width: 390, Height: 844}
	if got, err := snapfile.ReadHeader(written.String() + "\n<p>"); err != nil || *got != written {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := snapfile.ReadHeader("<!doctype html>"); got != nil || err != nil {
		t.Errorf("a plain page gives %v, %v", got, err)
	}
	for text, want := range map[string]string{
		"<!-- dgx-lint snapshot 99, something new -->": "upgrade",
		"<!-- dgx-lint snapshot 1, viewport 0x9 -->":   "damaged",
	} {
		if _, err := snapfile.ReadHeader(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func restore(t *testing.T, restorer *snapfile.Restorer, markup string) (*dom.Forest, error) {
	t.Helper()
	src, err := htmlparse.Parse("<!doctype html>" + markup)
	if err != nil {
		t.Fatal(err)
	}
	err = restorer.Restore(src)
	return dom.Build(src), err
}

func TestRestoreUndoesWhatWasWrittenForABrowser(t *testing.T) {
	var restorer snapfile.Restorer
	page, err := restore(t, &restorer, `<p><dgx-element id=block data-dgx-lint='{"tag":"div"}'>a<!--`+snapfile.Break+`-->b</dgx-element></p>
		<table><tbody data-dgx-lint='{"added":true}'><tr id=row></table>
		<input id=field value=new data-dgx-lint='{"drop":["value"],"attrs":[["","value","old"]],"control":{"value":"new"}}'>
		<style data-dgx-lint='{"sheet":true}' id=sheet>b { display: none }</style><b id=styled></b>
		<b id=pinned data-dgx-lint='{"styles":{"self":{"display":"block"}}}'></b>`)
	if err != nil {
		t.Fatal(err)
	}
	byID := func(id string) *dom.Node { return domtest.ByID(t, page, id) }
	styles := restorer.Styles(style.NewCascade(page, style.Options{Sheets: restorer.Sheets}))
	for _, c := range [][2]string{
		{byID("block").Path(), "/html[1]/body[1]/p[1]/div[1]"},
		{byID("block").FirstChild.Next.Data(), "b"},
		{byID("row").Parent.Name, "table"},
		{byID("field").Attr("value") + " " + *byID("field").Control.Value, "old new"},
		{byID("field").Attr(snapfile.NoteAttribute) + byID("sheet").TextContent(), ""},
		{styles.Of(byID("styled")).Display + " " + styles.Of(byID("pinned")).Display, "none block"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestRestoreNamesADamagedNote(t *testing.T) {
	if _, err := restore(t, &snapfile.Restorer{}, `<b data-dgx-lint='{"tag'>`); err == nil || !strings.Contains(err.Error(), "<b> is damaged") {
		t.Errorf("got %v", err)
	}
}
