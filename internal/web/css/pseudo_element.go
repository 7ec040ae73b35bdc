package css

import "strings"

func isPseudoElement(name string) bool {
	switch name {
	case "after", "backdrop", "before", "checkmark", "column", "cue", "details-content", "file-selector-button",
		"first-letter", "first-line", "grammar-error", "interest-button", "marker", "permission-icon", "picker-icon",
		"placeholder", "scroll-marker", "scroll-marker-group", "search-text", "select-listbox", "selection",
		"spelling-error", "target-text", "view-transition":
		return true
	}
	return strings.HasPrefix(name, "-webkit-") && stateOf(name) == nil
}

const scrollbarStates = "corner-present decrement double-button end horizontal increment no-button single-button start vertical"

// canFollow reports whether Chromium allows s after a pseudo-element.
func canFollow(element, s *Simple) bool {
	if s.Kind == PseudoElement {
		return canHold(element.Name, s)
	}
	if s.Kind != PseudoClass || element.Name == "slotted" || element.Name == "column" {
		return false
	}
	if s.isPseudoClass("is", "where", "not") {
		return true // their arguments have passed this test
	}
	const userActions = "active focus focus-visible focus-within hover"
	switch name := element.Name; {
	case isElementBacked(name):
		structural := strings.HasSuffix(s.Name, "-child") || strings.HasSuffix(s.Name, "-of-type")
		return !structural && !among(s.Name, "-webkit-any current empty has host host-context root scope "+scrollbarStates)
	case name == "-webkit-resizer" || strings.HasPrefix(name, "-webkit-scrollbar"):
		return among(s.Name, "active disabled enabled hover window-inactive "+scrollbarStates)
	case strings.HasPrefix(name, "-webkit-") || name == "file-selector-button" || name == "cue" && element.Args == nil:
		return among(s.Name, userActions)
	case name == "scroll-marker":
		return among(s.Name, "target-after target-before target-current "+userActions)
	case name == "scroll-button":
		return among(s.Name, "disabled enabled "+userActions)
	case name == "scroll-marker-group":
		return among(s.Name, "focus-within hover")
	case strings.HasPrefix(name, "view-transition-"):
		return s.Name == "only-child"
	}
	return element.Name == "selection" && s.Name == "window-inactive" || element.Name == "search-text" && s.Name == "current"
}

// canHold reports whether a pseudo-element can have inner as a pseudo-element of its own.
func canHold(outer string, inner *Simple) bool {
	switch outer {
	case "before", "after":
		return inner.Name == "marker"
	case "column":
		return inner.Name == "scroll-marker"
	case "slotted":
		return inner.Name != "part" && isElementBacked(inner.Name) || strings.HasPrefix(inner.Name, "view-transition") ||
			among(inner.Name, "after backdrop before checkmark file-selector-button interest-button marker picker-icon placeholder")
	}
	return isElementBacked(outer) && inner.Name != "part" && inner.Args == nil
}

func isElementBacked(name string) bool {
	return name == "part" || name == "details-content" || name == "picker" || name == "permission-icon" || name == "select-listbox"
}
