package repair

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/internal/locator/spell"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// Member is a named Playwright locator.
type Member struct {
	// Name is an identifier of JavaScript, and Scope that of the member that Calls start from, or "" for the page.
	Name, Scope string
	Calls       call.Chain

	whole call.Chain
}

// SuggestLocators is Suggest for Playwright. Each locator has been run as Playwright runs it, and finds its element alone on every page.
func SuggestLocators(pages []*page.Page, elements []*dom.Node) ([]*Member, []Omission) {
	w, omissions := draft(pages, elements, predict.Browser)
	var members []*Member
	memberOf, names := map[*dom.Node]*Member{}, map[string]bool{"page": true, "constructor": true}
	for i, p := range w.plans {
		var scope *Member
		if p.scope != nil {
			scope = memberOf[p.scope.element]
		}
		member := w.versions.memberFor(p, scope)
		if member == nil {
			omissions = append(omissions, Omission{p.element, "no locator of Playwright finds it alone"})
			continue
		}
		member.Name = words.CamelCase(w.definitions[i].Key)
		for names[member.Name] {
			member.Name += "_"
		}
		names[member.Name], memberOf[p.element] = true, member
		members = append(members, member)
	}
	return members, omissions
}

// memberFor returns the first of a plan's strategies that holds in Playwright too, or nil.
func (v *versions) memberFor(p *plan, scope *Member) *Member {
	var member Member
	var way call.Chain
	if p.scope != nil {
		if scope == nil {
			return nil
		}
		member.Scope, way = scope.Name, scope.whole
	}
	for i := range p.tries {
		member.Calls = spell.Strategy(&p.tries[i])
		if p.scope != nil && p.scope.element.IsFrame() {
			member.Calls = slices.Insert(member.Calls, 0, call.Call{Name: "contentFrame"})
		}
		member.whole = slices.Concat(way, member.Calls)
		l, holds := compile.Playwright(member.whole, compile.Options{}), true
		for version, on := range v.pages {
			holds = holds && Target{Page: on, Element: v.counterpart(p.element, version)}.isAllOf(l)
		}
		if holds {
			return &member
		}
	}
	return nil
}

// start is what a member's calls are made on.
func (m *Member) start(owner string) string {
	if m.Scope == "" {
		return "page"
	}
	return owner + m.Scope
}

// WriteLocators prints a constant for each member, to paste into a test.
func WriteLocators(w io.Writer, members []*Member) error {
	var out strings.Builder
	for _, m := range members {
		fmt.Fprintf(&out, "const %s = %s.%s;\n", m.Name, m.start(""), m.Calls)
	}
	_, err := io.WriteString(w, words.InertJSON(out.String()))
	return err
}

// WritePageObject prints a TypeScript class that is named after a subject, such as CartPage for "cart".
func WritePageObject(w io.Writer, subject string, members []*Member) error {
	var out strings.Builder
	fmt.Fprintf(&out, "import type { Locator, Page } from '@playwright/test';\n\nexport class %s {\n  readonly page: Page;\n", className(subject))
	for _, m := range members {
		fmt.Fprintf(&out, "  readonly %s: Locator;\n", m.Name)
	}
	out.WriteString("\n  constructor(page: Page) {\n    this.page = page;\n")
	for _, m := range members {
		fmt.Fprintf(&out, "    this.%s = %s.%s;\n", m.Name, m.start("this."), m.Calls)
	}
	out.WriteString("  }\n}\n")
	_, err := io.WriteString(w, words.InertJSON(out.String()))
	return err
}

func className(subject string) string {
	var name string
	for word := range strings.FieldsFuncSeq(subject, func(r rune) bool { return !unicode.IsLetter(r) }) {
		name += words.Capitalized(word)
	}
	name = strings.TrimSuffix(name, "Page")
	if name == "" {
		return "AppPage"
	}
	return name + "Page"
}
