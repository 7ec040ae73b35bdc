package xpath

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
)

func TestHtmlqueryAgreesOnChildPaths(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var branch func(depth int) string
	branch = func(depth int) (markup string) {
		for range min(depth, 1) * (2 + random.IntN(5)) {
			markup += fmt.Sprintf(`<%[1]s %s>%s</%[1]s>`, pick("div", "div", "or", "x-1"), pick("", "id=a", "id=A", "id", `id='"'`), branch(depth-1))
			markup += pick("", "div", "<!--div-->", "<svg><text id=a></text></svg>", "<template><div></div></template>")
		}
		return markup
	}
	page := domtest.Parse(t, "<!doctype html><body>"+branch(3)+"<span><template shadowrootmode=open>"+branch(3))
	matched := 0
	for range 4000 {
		text := pick("", "", "/html/body/", "/HTML[1]/")
		for range 1 + random.IntN(3) {
			text += pick("div", "div", "DIV", "or", "x-1", "svg", "text", "template") +
				pick("", "", "", "[1]", "[2]", "[0]", "[1.5]", "[@id='a']", "[@ID='']", `[@id='"']`) + "/"
		}
		expr, err := Parse(strings.TrimSuffix(text, "/"))
		if err != nil {
			t.Fatal(err)
		}
		context := page.Elements[random.IntN(len(page.Elements))].Parent
		if expr.childPath == nil || !expr.childPath.suits(context) {
			continue
		}
		got, _ := expr.childPath.selectFrom(context, nil)
		want, _ := expr.evaluate(context, nil)
		if !slices.Equal(got, want) {
			t.Fatalf("%s from %s: htmlquery finds %d elements, not %d", expr.Text, context.Name, len(got), len(want))
		}
		matched += min(len(got), 1)
	}
	if matched < 200 {
		t.Errorf("only %d paths went to htmlquery and matched", matched)
	}
}

func BenchmarkChildPath(b *testing.B) {
	root := domtest.Parse(b, "<!doctype html><ul>"+strings.Repeat("<li><a href=/>Row</a>", 3000)).Top().Root
	for _, text := range []string{"/html/body/ul", "/html/body/ul/li[2000]/a", "/html/body/ul/li/a[@href='/']"} {
		expr, _ := Parse(text)
		b.Run("htmlquery"+text, func(b *testing.B) {
			for b.Loop() {
				_, _ = expr.childPath.selectFrom(root, nil)
			}
		})
		b.Run("own"+text, func(b *testing.B) {
			for b.Loop() {
				_, _ = expr.evaluate(root, nil)
			}
		})
	}
}
