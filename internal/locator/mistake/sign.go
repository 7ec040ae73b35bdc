package mistake

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/shape"
)

// Names has each class and id that some locators ask for, with its sign: ".menu" or "#cart".
type Names map[string]bool

// Add takes in the names of a locator.
func (n Names) Add(l *locator.Locator) {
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
func (n Names) missingSign(link *locator.Link) *Mistake {
	for _, term := range link.Terms() {
		name := term.Text.Value
		if term.Kind != locator.TagTerm || !term.IsLiteral() || shape.IsElement(name) {
			continue
		}
		found := &Mistake{At: term.At, Message: "asks for a <" + name + "> element", FindsNothing: term.IsNeeded()}
		for _, signed := range []string{"#" + name, "." + name} {
			if n[signed] && !mayBeComponent(signed) {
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
