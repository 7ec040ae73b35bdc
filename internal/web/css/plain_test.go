package css

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
)

func TestCascadiaAgreesOnPlainCompounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	value := func() string {
		return pick("a", "A", "a b", "a-b", "a\tb", " ", "", "é", "É", "1", "a:b", "-", `a\`, "\u00a0", "😀")
	}
	name := func() string { return pick("id", "class", "title", "type", "data-X", "xlink:href", "href") }

	var markup strings.Builder
	for range 300 {
		fmt.Fprintf(&markup, pick("%s", "%s", "<svg>%s</svg>"),
			fmt.Sprintf(`<%[1]s %s="%s" %s="%s"></%[1]s>`, pick("a", "x-y", "clipPath"), name(), value(), name(), value()))
	}
	compared := 0
	for _, doctype := range []string{"<!doctype html>", ""} {
		elements := domtest.Parse(t, doctype+markup.String()).Elements
		for range 1000 {
			text := pick("", "a", "A", "x-y", "clipPath") + pick(
				"#"+Escape(value()), "."+Escape(value()), "["+Escape(name())+"]",
				"["+Escape(name())+pick("=", "~=", "|=", "^=", "$=", "*=")+Quote(value())+pick("]", " i]"))
			selector, err := Parse(text)
			if err != nil || selector.List[0].Subject().plain == nil {
				continue
			}
			compared++
			m, withLibrary := NewMatcher(nil), selector.List[0].Subject()
			alone := *withLibrary
			alone.plain = nil
			for _, n := range elements {
				if got, want := m.compound(withLibrary, n), m.compound(&alone, n); got != want {
					t.Fatalf("%s on <%s %v>: cascadia says %t", text, n.Name, n.Attrs, got)
				}
			}
		}
	}
	if compared < 1000 {
		t.Errorf("cascadia took only %d of 2000 compounds", compared)
	}
}
