package selectorfile

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/puppeteer"
)

// readSeleniumIDE makes a key of each command whose target is a locator. It is named by its test and its number there.
func (f *File) readSeleniumIDE(root *jsondoc.Value) {
	f.HasSteps = true
	for _, test := range root.Get("tests").Elements() {
		inFrame := false
		for i, command := range test.Get("commands").Elements() {
			name, target := command.Get("command").Str(), command.Get("target")
			if kind, written := ideTarget(name, f.textOf(target)); kind != "" {
				try := Try{Locator: compileAs(kind, written), At: target.Span()}
				if inFrame {
					try.Partial, try.Unsupported = true, "it is in a frame that an earlier command chose"
				}
				key := &Key{Name: fmt.Sprintf("%s.%d", label(test), i+1), At: try.At, Tries: []Try{try}}
				key.Expect = keyset.Expect{Count: keyset.First}
				if words.ContainsAny(name, "NotPresent", "NotVisible", "storeXpathCount") {
					key.Expect = keyset.Expect{Miss: keyset.Optional}
				}
				f.Keys = append(f.Keys, key)
			}
			if name == "selectFrame" {
				inFrame = target.Str() != "relative=top"
			}
		}
	}
}

// ideTarget returns no kind for a command that is turned off, or whose target is an address, a script or a text.
func ideTarget(command string, written call.Text) (kind string, selector call.Text) {
	takesNoLocator := strings.Fields("// open echo execute runScript if elseIf while repeatIf selectWindow")
	if command == "store" || startsWithAny(command, takesNoLocator...) {
		return "", written
	}
	if strings.HasPrefix(written.Value, "//") {
		return "xpath", written
	}
	name, _, prefixed := strings.Cut(written.Value, "=")
	if !prefixed {
		return "", written
	}
	written = written.Slice(len(name)+1, len(written.Value))
	if command == "storeAttribute" {
		written = written.Slice(0, max(0, strings.LastIndexByte(written.Value, '@')))
	}
	return kindNamed(name), written
}

// readRecorder makes a key of each step that has selectors. Each is a string, or a path through shadow roots.
func (f *File) readRecorder(root *jsondoc.Value) {
	f.HasSteps, f.IsRecorded = true, true
	for i, step := range root.Get("steps").Elements() {
		selectors := step.Get("selectors")
		if len(selectors.Elements()) == 0 {
			continue
		}
		key := &Key{Name: fmt.Sprintf("steps.%d", i), At: selectors.NameSpan(), Expect: keyset.Expect{Either: true}}
		hasCondition := step.Get("count") != nil || step.Get("visible") != nil
		if step.Get("type").Str() == "waitForElement" && hasCondition {
			key.Expect = keyset.Expect{Miss: keyset.Optional}
		}
		inFrame := len(step.Get("frame").Elements()) > 0
		for _, selector := range selectors.Elements() {
			key.Tries = append(key.Tries, Try{Locator: f.recorded(selector, inFrame), At: selector.Span()})
		}
		f.Keys = append(f.Keys, key)
	}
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
