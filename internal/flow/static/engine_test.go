package static_test

import (
	"sync"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/flow/static"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func TestASharedPageNeverChanges(t *testing.T) {
	shared, err := snapshots.Parse("page.html", []byte(`<form><details><summary>More</summary><input type=checkbox name=a aria-label=A></details></form>`))
	if err != nil {
		t.Fatal(err)
	}
	doc, err := jsondoc.Parse(source.Decode("flow.json", []byte(`{"initial_path": "/", "capture": {"type": "form_snapshot"},
		"steps": [{"op": "click", "text": "More"}, {"op": "click", "label": "A"}]}`)))
	if err != nil {
		t.Fatal(err)
	}
	f, _ := flow.Read(doc)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			runner := flow.Runner{Engine: &static.Engine{Open: func(string) (*page.Page, error) { return bridge.Page(shared), nil }}}
			// Both clicks toggle, so a run that saw another's state would end with no entry.
			captured, err := runner.Run(t.Context(), f)
			if snapshot, _ := captured.(*flow.FormSnapshot); err != nil || len(snapshot.Entries) != 1 {
				t.Errorf("got %+v, %v", captured, err)
			}
		})
	}
	runs.Wait()
	for _, n := range bridge.Page(shared).DOM().Elements {
		if n.Control != nil || n.HasAttr("open") {
			t.Errorf("%s has changed", n.Path())
		}
	}
}
