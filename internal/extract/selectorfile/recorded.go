package selectorfile

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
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
			b.Add(dialect.Foreign(locator.Link{}, &call.Call{Name: "shadowRoot"}, intoShadowRoots), at)
		}
		b.Add(recordedLink(b, text), at)
	}
	return b.Finish()
}

func intoShadowRoots(r *dialect.Run, reached []*dom.Node) []*dom.Node {
	return r.Union(reached, func(n *dom.Node) []*dom.Node {
		if shadow := n.OpenShadow(); shadow != nil {
			return []*dom.Node{shadow.Root}
		}
		return []*dom.Node{n}
	})
}

func recordedLink(b *dialect.Builder, selector call.Text) locator.Link {
	engine, _, _ := strings.Cut(selector.Value, "/")
	rest := selector.Slice(len(engine)+1, len(selector.Value))
	method := &call.Call{Name: engine, Args: []call.Value{{Kind: call.String, Text: rest}}}
	switch engine {
	case "xpath":
		return b.XPath(rest)
	case "text":
		return locator.Link{Search: &schema.Strategy{Type: schema.Text, Query: rest.Value}, Query: rest}
	case "aria":
		return dialect.Foreign(locator.Link{}, method, byNameAndRole(rest.Value))
	case "pierce":
		link := b.CSS(rest)
		if link.CSS == nil {
			return link
		}
		return dialect.Foreign(link, method, inEveryScope(func(r *dialect.Run, scope *dom.Node) []*dom.Node {
			found, _ := link.CSS.QueryAll(scope, r.Budget) // The budget keeps its error.
			return found
		}))
	}
	return b.CSS(selector)
}

var ariaAttribute = memo.Regexp(`\[\s*(name|role)\s*=\s*(?:"([^"]*)"|'([^']*)')\s*\]`)

// byNameAndRole reads Name[role="button"], of which either part may be left out.
func byNameAndRole(selector string) step {
	wanted := map[string]string{"name": jstext.Normalize(ariaAttribute().ReplaceAllString(selector, ""))}
	for _, match := range ariaAttribute().FindAllStringSubmatch(selector, -1) {
		wanted[match[1]] = match[2] + match[3]
	}
	// That is Chromium's own name for it.
	if wanted["role"] == "image" {
		wanted["role"] = "img"
	}
	return inEveryScope(func(r *dialect.Run, scope *dom.Node) []*dom.Node {
		semantics := r.Page.Aria()
		return r.Keep(scope.Descendants(), func(n *dom.Node) bool {
			hasRole := wanted["role"] == "" || cmp.Or(semantics.Role(n), "generic") == wanted["role"]
			if !hasRole || semantics.Hidden(n) {
				return false
			}
			return wanted["name"] == "" || jstext.Normalize(semantics.NameWithin(n, false, r.Budget)) == wanted["name"]
		})
	})
}

// step leads from the nodes reached so far to the next.
type step = func(r *dialect.Run, reached []*dom.Node) []*dom.Node

func inEveryScope(search func(r *dialect.Run, scope *dom.Node) []*dom.Node) step {
	return func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return r.Union(reached, func(root *dom.Node) (found []*dom.Node) {
			aria.EachScope(root, func(scope *dom.Node) { found = append(found, search(r, scope)...) })
			return found
		})
	}
}
