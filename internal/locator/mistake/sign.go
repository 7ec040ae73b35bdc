package mistake

import (
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/shape"
)

// Names returns each class and id that some locators ask for, with its sign: ".menu" or "#cart".
type Names func() map[string]bool

// NamesIn gathers them on first use, since few locators give a reason to ask.
func NamesIn(locators []*locator.Locator) Names {
	return sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, l := range locators {
			addNames(names, l)
		}
		return names
	})
}

func addNames(n map[string]bool, l *locator.Locator) {
	for _, term := range locator.Terms(l) {
		switch term.Kind {
		case locator.ClassTerm:
			n["."+term.Text.Value] = true
		case locator.IDTerm:
			n["#"+term.Text.Value] = true
		}
	}
}

// missingSign finds a class or an id that is written as a tag.
func (n Names) missingSign(terms []locator.Term) *Mistake {
	for _, term := range terms {
		name := term.Text.Value
		if term.Kind != locator.TagTerm || !term.IsLiteral() || shape.IsElement(name) {
			continue
		}
		found := &Mistake{At: term.At, Message: "asks for a <" + name + "> element", FindsNothing: term.IsNeeded()}
		for _, signed := range []string{"#" + name, "." + name} {
			if n()[signed] && !mayBeComponent(signed) {
				found.Help = "did you mean " + signed + ", as another locator has it?"
				return found
			}
		}
		if strings.Contains(name, "_") && !strings.Contains(name, "-") {
			found.Help = "write # before an id, or . before a class"
			return found
		}
	}
	return nil
}

// A component often has its own name for an id. One from a library has a short prefix, and that name for a class too, as mat-select has.
var componentName = memo.Regexp(`^(#[a-z]+|\.([a-z]{1,4}|vaadin|paper|lightning|kendo|ember|router))(-[a-z\d]+)+$`)

func mayBeComponent(signed string) bool { return componentName().MatchString(signed) }
