package selectorfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/schema"
)

// readSeleniumIDE makes a key of each command whose target is a locator. It is named by its test and its number there.
func (f *File) readSeleniumIDE(root *node) {
	f.HasSteps = true
	for testIndex, test := range root.get("tests").elements() {
		inFrame := false
		for i, command := range test.get("commands").elements() {
			name, target := command.get("command").string(), command.get("target")
			kind, written := ideTarget(name, target)
			if kind != "" {
				l := compileAs(kind, written)
				if inFrame {
					l.Partial, l.Unsupported = true, "it is in a frame that an earlier command chose"
				}
				key := &Key{Name: fmt.Sprintf("%s.%d", test.label(testIndex), i+1), At: target.at, Expect: keyset.Expect{Count: keyset.First}, Tries: []Try{{Locator: l, At: target.at}}}
				if strings.Contains(name, "NotPresent") || strings.Contains(name, "NotVisible") || name == "storeXpathCount" {
					key.Expect = keyset.Expect{Miss: keyset.Optional}
				}
				f.Keys = append(f.Keys, key)
			}
			if name == "selectFrame" {
				inFrame = target.string() != "relative=top"
			}
		}
	}
}

// ideTarget returns no kind for a command that is turned off, or whose target is an address, a script or a text.
func ideTarget(command string, target *node) (kind string, written call.Text) {
	takesNoLocator := []string{"//", "open", "echo", "execute", "runScript", "if", "elseIf", "while", "repeatIf", "selectWindow"}
	if target == nil || command == "store" || slices.ContainsFunc(takesNoLocator, func(start string) bool { return strings.HasPrefix(command, start) }) {
		return "", written
	}
	written = target.text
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

// readRecorder makes a key of each step that has selectors. Each is a string, or a list that leads through shadow roots.
func (f *File) readRecorder(root *node) {
	f.HasSteps, f.IsRecorded = true, true
	for i, step := range root.get("steps").elements() {
		selectors := step.get("selectors")
		if len(selectors.elements()) == 0 {
			continue
		}
		key := &Key{Name: fmt.Sprintf("steps.%d", i), At: selectors.nameAt, Expect: keyset.Expect{Either: true}}
		if step.get("type").string() == "waitForElement" && (step.get("count") != nil || step.get("visible") != nil) {
			key.Expect = keyset.Expect{Miss: keyset.Optional}
		}
		for _, selector := range selectors.elements() {
			parts := selector.elements()
			if selector.kind == text {
				parts = []*node{selector}
			}
			key.Tries = append(key.Tries, Try{Locator: recorded(parts, len(step.get("frame").elements()) > 0), At: selector.at})
		}
		f.Keys = append(f.Keys, key)
	}
}

func recorded(parts []*node, inFrame bool) *locator.Locator {
	var texts []string
	for _, part := range parts {
		texts = append(texts, part.string())
	}
	b := dialect.NewBuilder(locator.Recorder, strings.Join(texts, " >>>> "))
	if inFrame || len(parts) == 0 {
		b.Unknown("it is in a frame")
	}
	for i, part := range parts {
		at := part.text.Place(0, len(part.text.Value))
		if i > 0 {
			b.Add(dialect.Foreign(locator.Link{}, &call.Call{Name: "shadowRoot"}, intoShadowRoots), at)
		}
		b.Add(recordedLink(b, part.text), at)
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

var ariaAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[\s*(name|role)\s*=\s*(?:"([^"]*)"|'([^']*)')\s*\]`)
})

// byNameAndRole reads Name[role="button"], of which either part may be left out.
func byNameAndRole(selector string) func(*dialect.Run, []*dom.Node) []*dom.Node {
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
			return hasRole && !semantics.Hidden(n) && (wanted["name"] == "" || jstext.Normalize(semantics.NameWithin(n, false, r.Budget)) == wanted["name"])
		})
	})
}

func inEveryScope(search func(r *dialect.Run, scope *dom.Node) []*dom.Node) func(*dialect.Run, []*dom.Node) []*dom.Node {
	return func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return r.Union(reached, func(root *dom.Node) (found []*dom.Node) {
			aria.EachScope(root, func(scope *dom.Node) { found = append(found, search(r, scope)...) })
			return found
		})
	}
}
