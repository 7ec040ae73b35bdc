package selectorfile

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/puppeteer"
)

// readRecorder makes a key of each step that has selectors. Each is a string, or a path through shadow roots.
func (f *File) readRecorder(root *jsondoc.Value) {
	f.HasSteps, f.IsRecorded = true, true
	for i, step := range root.Get("steps").Elements() {
		selectors := step.Get("selectors")
		if len(selectors.Elements()) == 0 {
			continue
		}
		key := &Key{Name: fmt.Sprintf("steps.%d", i), At: selectors.NameSpan(), Expect: keyset.Expect{Either: true}}
		if step.Get("type").Str() == "waitForElement" {
			key.Expect = awaitedBy(step)
		}
		inFrame := len(step.Get("frame").Elements()) > 0
		for _, selector := range selectors.Elements() {
			key.Tries = append(key.Tries, Try{Locator: f.recorded(selector, inFrame), At: selector.Span()})
		}
		f.Keys = append(f.Keys, key)
	}
}

// awaitedBy reads a wait, which is for at least one element unless it says otherwise. "visible": false turns it round.
func awaitedBy(step *jsondoc.Value) keyset.Expect {
	count, visible := step.Get("count"), step.Get("visible")
	expect := keyset.Expect{Count: keyset.Many, Either: true}
	if step.Get("operator").Str() == "<=" || count != nil && count.Text == "0" || visible != nil && visible.Text != "true" {
		expect.Miss = keyset.Optional
	}
	return expect
}

func (f *File) recorded(selector *jsondoc.Value, inFrame bool) *locator.Locator {
	if selector.Kind == jsondoc.String {
		selector = &jsondoc.Value{Kind: jsondoc.Array, Items: []*jsondoc.Value{selector}}
	}
	b := dialect.NewBuilder(locator.Recorder, strings.Join(selector.Strings(), " >>>> "))
	if inFrame || len(selector.Elements()) == 0 {
		b.Unknown("it is in a frame")
	}
	for i, part := range selector.Elements() {
		text := f.textOf(part)
		at := text.Place(0, len(text.Value))
		if i > 0 {
			b.Add(dialect.IntoShadowRoots(), at)
		}
		for _, link := range puppeteer.Links(b, text) {
			b.Add(link, at)
		}
	}
	return b.Finish()
}
