package style_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

func answersOf(page *dom.Forest, styles *style.Cascade) (all []string) {
	for _, n := range page.Elements {
		all = append(all, fmt.Sprint(n.Path(), styles.Of(n), styles.OfPseudo(n, style.Before), styles.Declared(n, "height")))
	}
	return all
}

func TestTrimmedSheetsGiveTheSameAnswers(t *testing.T) {
	rules := strings.Split(`p { display: none; color: red }|.a { display: flex !important }|.b::before { content: "}" }|:root { --d: none; --h: 0 }
		.a { --d: grid; --unused: { a: b } }|.b { display: var(--d) }|p, .c { height: var(--h, 4px) }|@layer one, two;|@layer two { .c { display: inline } }
		@layer one { p.c { display: table; visibility: hidden } }|@layer two { .unused { display: none } }|@layer one { .a { display: revert-layer } }
		@media print { p { display: grid } }|@media (min-width: 1px) { .b { visibility: collapse } }|@supports (display: grid) { .c { all: unset } }
		div { color: red; & .b { display: contents } @media screen { display: inline } p:not(.a) { height: 2px } }|@scope (div) { display: none; p { display: ruby } }
		@property --h { syntax: "*"; inherits: false; initial-value: 7px }|/* { */ .c { DISPLAY : none }|@container (width > 0) { p { display: none } }
		@font-face { font-family: unused }|.a:bogus, p { display: none }|:host { display: none }|::slotted(p) { display: inline }`, "\n")
	rules = strings.Split(strings.Join(rules, "|"), "|")
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		sheet := func() (text string) {
			for _, i := range random.Perm(len(rules))[:8] {
				text += rules[i] + "\n"
			}
			return "<style>" + text + "</style>"
		}
		page := domtest.Parse(t, "<!doctype html>"+sheet()+sheet()+`<p class=a><p class=b><div class=a><p class="b c"><p class=c></div>
			<section><template shadowrootmode=open>`+sheet()+`<p class=b></p><slot></slot></template><p class=c></section>`)
		trimmer := style.NewTrimmer(page, style.Options{})
		want := answersOf(page, trimmer.Cascade)
		if got := answersOf(page, style.NewCascade(page, style.Options{Sheets: trimmer.Sheets})); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got\n%s\nwant\n%s", seed, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		for _, kept := range trimmer.Sheets(page.Top()) {
			if words.ContainsAny(kept.Text, "color", "unused", "print") {
				t.Fatalf("seed %d keeps\n%s", seed, kept.Text)
			}
		}
	}
}
