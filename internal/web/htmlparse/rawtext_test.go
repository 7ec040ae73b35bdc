package htmlparse

import (
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestLongRawTextGivesTheSameTree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	long := strings.Repeat("a{b:c} ", longRawText/4)
	parts := []string{
		"<style>" + long, "<script>" + long, "<style>" + long + "</style>", "<script id=a>" + long + "\r\n</SCRIPT >",
		"<style title='>'>" + long, "</style>", "</styles>", "</script>", "<svg>", "</svg>", "<textarea>", "<table>",
		"<!--", "-->", "<p title='", "'>", "&amp;", "<b>", "\r", "\x00", "<template>", "<select>", "<noscript>",
	}
	render := func(root *html.Node, err error) string {
		var out strings.Builder
		if err != nil || html.Render(&out, root) != nil {
			t.Fatal("a page could not be parsed and written")
		}
		return out.String()
	}
	for range 2000 {
		page := ""
		for range 1 + random.IntN(6) {
			page += parts[random.IntN(len(parts))]
		}
		if render(parseAroundRawText(page)) != render(parseWhole(page)) {
			t.Fatalf("another tree for %q", strings.ReplaceAll(page, long, "…"))
		}
	}
}
