package compile

import (
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/schema"
)

func (c *compiler) calls(calls call.Chain) *chain {
	built := &chain{}
	for i := range calls {
		method := &calls[i]
		if !c.search(built, method) {
			c.refine(built, method, i == 0)
		}
	}
	// A page object may keep a FrameLocator. It is judged as its frame element, if it names one.
	if built.atFrame && len(built.links) == 1 && built.links[0].Kind == locator.AnyFrame {
		built.links[0] = c.Unknown("frameLocator() names no frame")
	}
	return built
}

func (built *chain) add(link locator.Link, at call.Place) {
	link.At = at
	built.links = append(built.links, link)
}

// enter goes into the frame, if the chain stands at one.
func (built *chain) enter(at call.Place) {
	if built.atFrame && len(built.links) > 0 && built.links[len(built.links)-1].Kind != locator.AnyFrame {
		built.add(locator.Link{Kind: locator.EnterFrame}, at)
	}
	built.atFrame = false
}

// search compiles a method that the page has too, and reports whether it is one.
func (c *compiler) search(built *chain, method *call.Call) bool {
	var link locator.Link
	switch method.Name {
	case "locator":
		c.locatorCall(built, method)
		return true
	case "frameLocator":
		if built.enter(method.At); len(method.Args) == 0 {
			built.add(locator.Link{Kind: locator.AnyFrame}, method.At)
		} else {
			c.selector(built, c.text(method, method.Arg(0)))
		}
		built.atFrame = true
		return true
	case "getByRole":
		link = c.roleCall(method)
	case "getByText":
		link = byWords(schema.Text, c.wanted(method))
	case "getByLabel":
		link = byWords(schema.Label, c.wanted(method))
	case "getByPlaceholder", "getByTitle", "getByAltText":
		link = byAttribute(strings.ToLower(strings.TrimSuffix(method.Name[len("getBy"):], "Text")), c.wanted(method))
	case "getByTestId":
		c.options(method, 1)
		link = byTestID(c.TestIDAttribute, c.pattern(method, method.Arg(0), true))
	default:
		return false
	}
	built.enter(method.At)
	built.add(link, method.At)
	return true
}

func (c *compiler) locatorCall(built *chain, method *call.Call) {
	target, wasAtFrame := method.Arg(0), built.atFrame
	built.enter(method.At)
	switch {
	case target == nil || target.Kind != call.Locator:
		c.selector(built, c.text(method, target))
	case wasAtFrame || len(built.links) == 0:
		built.links = append(built.links, c.close(c.calls(target.Chain))...)
	default:
		c.nestCall(built, locator.Link{Kind: locator.Under}, method, target)
	}
	c.filter(built, method, 1)
}

// refine compiles a method that only a locator has.
func (c *compiler) refine(built *chain, method *call.Call, first bool) {
	switch method.Name {
	case "":
		built.enter(method.At)
		built.add(c.Unknown(""), method.At)
		return
	case "first":
		built.add(locator.Link{Kind: locator.Nth}, method.At)
	case "last":
		built.add(locator.Link{Kind: locator.Nth, Index: -1}, method.At)
	case "nth":
		built.add(c.nthCall(method), method.At)
	case "filter":
		c.filter(built, method, 0)
	case "visible":
		built.add(locator.Link{Kind: locator.Visible}, method.At)
	case "and":
		c.nestCall(built, locator.Link{Kind: locator.And}, method, method.Arg(0))
	case "or":
		c.nestCall(built, locator.Link{Kind: locator.Or}, method, method.Arg(0))
	case "within":
		outer := c.chainOf(method, method.Arg(0))
		outer.enter(method.At)
		outer.add(c.nest(outer, locator.Link{Kind: locator.Under, At: method.At}, built), method.At)
		*built = *outer
	case "contentFrame", "owner":
		built.atFrame = method.Name == "contentFrame"
	case "describe":
	default:
		c.failAt(method.At, methodHint(method.Name), "%.40s() is not a method that makes a locator", method.Name)
	}
	if first {
		c.failAt(method.At, "start with a search, such as getByRole(…)", "%s() cannot come first", method.Name)
	}
}

func (c *compiler) nthCall(method *call.Call) locator.Link {
	switch index := method.Arg(0); {
	case index != nil && index.Kind == call.Number:
		return nth(index.Number)
	case index == nil || index.Kind != call.Unknown && index.Kind != call.String:
		c.wrongArgument(method, index, "a number")
	case index.Kind == call.String:
		return c.nthEngine(index.Text)
	}
	return c.Unknown("")
}

func (c *compiler) nestCall(built *chain, link locator.Link, method *call.Call, inner *call.Value) {
	link.At = method.At
	built.add(c.nest(built, link, c.chainOf(method, inner)), method.At)
}

// filter compiles the options at an index. Playwright applies them in this order, however they are written.
func (c *compiler) filter(built *chain, method *call.Call, index int) {
	if given := method.Arg(index); given != nil && given.Kind == call.String && index == 0 {
		c.failAt(given.At, "filter() with a selector is Cypress's and jQuery's; write and(page.locator(…))", "filter() takes options, such as { hasText: … }")
	}
	options := c.options(method, index, "hasText", "hasNotText", "has", "hasNot", "visible")
	if given := method.Arg(index); given != nil && given.Kind == call.Unknown {
		built.add(c.Unknown(""), method.At)
	}
	for _, name := range []string{"hasText", "hasNotText"} {
		if text := options.Field(name); text != nil && (text.Kind != call.String || text.Text.Value != "") {
			built.add(locator.Link{Kind: locator.HasText, Pattern: c.pattern(method, text, false), Negated: name != "hasText"}, method.At)
		}
	}
	for _, name := range []string{"has", "hasNot"} {
		if inner := options.Field(name); inner != nil {
			c.nestCall(built, locator.Link{Kind: locator.Has, Negated: name != "has"}, method, inner)
		}
	}
	if visible := options.Field("visible"); visible != nil {
		built.add(locator.Link{Kind: locator.Visible, Negated: !c.flag(method, visible)}, method.At)
	}
}

func (c *compiler) wanted(method *call.Call) *locator.Pattern {
	exact := c.flag(method, c.options(method, 1, "exact").Field("exact"))
	return c.pattern(method, method.Arg(0), exact)
}

func (c *compiler) roleCall(method *call.Call) locator.Link {
	states := []string{"checked", "disabled", "selected", "expanded", "level", "pressed"}
	role := c.text(method, method.Arg(0))
	if role.Value == "" {
		c.failAt(method.At, "", "the role is empty")
	}
	given := c.options(method, 1, append(states, "name", "exact", "description", "includeHidden")...)
	exact := c.flag(method, given.Field("exact"))
	options := &locator.RoleOptions{IncludeHidden: c.flag(method, given.Field("includeHidden"))}
	for _, name := range states {
		switch value := given.Field(name); {
		case value == nil:
		case value.Kind == call.Unknown || value.Text.HasHole():
			c.Result.Partial = true
		case name == "level" && value.Kind == call.String:
			c.state(options, role, locator.RoleState{Name: name, Value: c.level(value.Text)}, value.At)
		case name == "level" && value.Kind != call.Number:
			c.wrongArgument(method, value, "a number")
		default:
			c.state(options, role, locator.RoleState{Name: name, Value: strings.Trim(value.String(), "'")}, value.At)
		}
	}
	if description := given.Field("description"); description != nil {
		options.Description = c.pattern(method, description, exact)
	}
	if name := given.Field("name"); name != nil {
		return byRole(role, c.pattern(method, name, exact), options)
	}
	if strings.Contains(role.Value, "[") && given == nil {
		// Playwright puts the role into a selector as it is, and some tests rely on that.
		return c.roleEngine(role, true)
	}
	return byRole(role, nil, options)
}
