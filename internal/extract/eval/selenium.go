package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

var seleniumEntry = &Framework{
	dialect: locator.Selenium,
	hints:   []string{"selenium", "By.", "@FindBy", "find_element"},
	// Angular's tests have a By of their own.
	isUsedIn:    func(file clues) bool { return file.language != language.JavaScript || file.has("selenium") },
	isStartType: func(name string, _ bool) bool { return name == "WebDriver" || name == "RemoteWebDriver" },
	builtIn:     (*Evaluator).byCall,
	untraced:    (*Evaluator).untracedSelenium,
	call:        (*Evaluator).seleniumCall,
	hasLists:    true,
	TestID:      testingLibraryTestID,
	Compile: func(calls call.Chain, o Options) *locator.Locator {
		return selenium.Compile(calls, o.Language.Selenium)
	},
	LastCallIsWhole: true,
	Write:           writeBy,
}

// isByConstant reports whether a node is Python's By.ID or one of its kin.
func isByConstant(n *syntax.Node) bool {
	return n.Kind == syntax.Member && n.X.Text == "By" && n.Text == strings.ToUpper(n.Text) && selenium.Method(n.Text) != ""
}

// by returns the locator of one By. Code may hand it to any element, so an XPath that needs one has an unknown start.
func (e *Evaluator) by(x expression, method string, query *syntax.Node) *chain {
	made := call.Call{Name: method, Args: []call.Value{e.argumentValue(x.with(query))}, At: x.frame.place(x.Node)}
	if i := slices.Index(x.Items, query); i > 0 {
		made.At.Span = source.Span{Start: x.Items[i-1].Span.Start, End: query.Span.End}
	}
	start := startOf(locator.Selenium)
	if text := strings.TrimLeft(made.Args[0].Text.Value, "( "); method == "xpath" && !strings.HasPrefix(text, "/") && !strings.HasPrefix(text, ".//") {
		start = untraced(locator.Selenium)
	}
	found := start.extend(x, made)
	e.use(found, Use{first: true})
	return found
}

// byPair reads Python's By.ID, "name".
func (e *Evaluator) byPair(x expression, pair []*syntax.Node) value {
	kind, _ := e.knownString(x.with(pair[0]))
	if selenium.Method(kind) == "" {
		return nil
	}
	return e.by(x, selenium.Method(kind), pair[1])
}

// byCall reads By.id(…), new By.ById(…) and Java's annotations. It returns nil for any other call.
func (e *Evaluator) byCall(x expression) value {
	name := x.Callee()
	switch {
	case len(x.Items) == 0:
		return nil
	case name == "@FindBy":
		return e.findBy(x)
	case name == "@FindBys", name == "ByChained", name == "@FindAll", name == "ByAll":
		return e.byList(x, strings.HasSuffix(name, "All"))
	case x.X.Kind != syntax.Member || x.X.X.Text != "By" || !e.mayUse(x, locator.Selenium):
		return nil
	}
	if method := selenium.Method(strings.TrimPrefix(name, "By")); method != "" {
		return e.by(x, method, x.Items[0])
	}
	return nil
}

func (e *Evaluator) findBy(x expression) value {
	fields := x.Items[0]
	if how, using := fields.Field("how"), fields.Field("using"); how != nil && using != nil && selenium.Method(how.Text) != "" {
		return e.asField(x, e.by(x, selenium.Method(how.Text), using))
	}
	if field := fields.Item(0); fields.Keywords && field.X != nil && selenium.Method(field.Text) != "" {
		return e.asField(x, e.by(x, selenium.Method(field.Text), field.X))
	}
	return nil
}

// asField notes that a field which is a list may be empty.
func (e *Evaluator) asField(annotation expression, found *chain) *chain {
	if annotation.Parent.Type == "List" {
		e.use(found, Use{several: true, miss: true})
	}
	return found
}

// byList reads locators that each search under every match of the last, or of which any may match.
func (e *Evaluator) byList(x expression, isAny bool) value {
	items := x.Items
	if list := cmp.Or(items[0].Field("value"), items[0]); list.Kind == syntax.Array {
		items = list.Items
	}
	var calls call.Chain
	for i, item := range items {
		part, ok := e.eval(x.with(item)).(*chain)
		if !ok || part.framework != locator.Selenium || !part.hasSearch() {
			part = untraced(locator.Selenium)
		}
		last := part.calls[len(part.calls)-1]
		switch {
		case i == 0:
			calls = slices.Clone(part.calls)
		case isAny:
			calls = append(calls, call.Call{Name: "or", Args: []call.Value{{Kind: call.Locator, Chain: part.calls, At: last.At}}, At: last.At})
		default:
			calls = append(calls, last)
		}
	}
	found := startOf(locator.Selenium).extend(x, calls...)
	e.use(found, Use{first: true})
	return e.asField(x, found)
}

func (e *Evaluator) seleniumCall(c *chain, x expression) value {
	name := methodName(x)
	legacy, isFind := strings.CutPrefix(name, "findElement")
	if name == "get" && c.hasSearch() && len(x.Items) == 1 {
		return c.item(e.argumentValue(x.with(x.Items[0])))
	}
	if !isFind || len(x.Items) == 0 {
		return nil
	}
	legacy, isList := strings.CutPrefix(legacy, "s")
	by, ok := e.byArgument(x, selenium.Method(strings.TrimPrefix(legacy, "By"))).(*chain)
	if !ok || by.framework != locator.Selenium || !by.hasSearch() {
		return untraced(locator.Selenium)
	}
	use := Use{first: !isList, needed: !isList, several: isList, miss: isList}
	e.use(by, use)
	isInline := by.origins != nil && by.origins[0].path == x.frame.file.Path && liesIn(call.Place{Span: by.origins[0].span}, call.Place{Span: x.Span})
	if !isInline && !c.hasSearch() {
		return by
	}
	calls := by.calls
	if calls[0].Name == "" {
		calls = calls[1:]
	}
	if c.hasSearch() {
		c = c.then(call.Call{Name: "first"})
	}
	found := c.extend(x, calls...)
	e.use(found, use)
	return found
}

// byArgument reads what findElement is given, in each of its spellings.
func (e *Evaluator) byArgument(x expression, legacyMethod string) value {
	first, last := x.Items[0], x.Items[len(x.Items)-1]
	switch {
	case legacyMethod != "":
		return e.by(x, legacyMethod, first)
	case last.Keywords && last.Field("value") != nil:
		return e.byPair(x, []*syntax.Node{cmp.Or(last.Field("by"), first), last.Field("value")})
	case len(x.Items) == 2:
		return e.byPair(x, x.Items)
	case first.Kind == syntax.Spread:
		if pair, ok := e.eval(x.with(first.X)).(literal); ok && len(pair.Items) == 2 {
			return e.byPair(pair.expression, pair.Items)
		}
		return e.eval(x.with(first.X))
	case first.Kind == syntax.Object && len(first.Items) == 1 && selenium.Method(first.Items[0].Text) != "":
		return e.by(x, selenium.Method(first.Items[0].Text), first.Items[0].X)
	}
	return e.eval(x.with(first))
}

func (e *Evaluator) untracedSelenium(x expression) value {
	name := methodName(x)
	if strings.HasPrefix(name, "findElement") && x.X.Kind == syntax.Member {
		if subject := subjectName(x.X.X); containsAny(subject, "driver", "browser", "selenium") {
			return e.seleniumCall(startOf(locator.Selenium), x)
		}
		return e.seleniumCall(untraced(locator.Selenium), x)
	}
	if lower := strings.ToLower(name); containsAny(lower, "invisibility", "numberofelements", "stalenessof") && len(x.Items) > 0 {
		if by, ok := e.eval(x.with(x.Items[0])).(*chain); ok {
			e.use(by, Use{miss: true})
		}
	}
	return nil
}

// writeBy spells one of Selenium's locators in the form that the old one has, or returns "".
func writeBy(w *language.Writer, old string, calls call.Chain) string {
	method, text := calls[0].Name, w.Value(calls[0].Args[0])
	qualifier, _, usesBy := strings.Cut(strings.TrimPrefix(old, "new "), "By.")
	switch {
	case len(calls) > 1:
		return ""
	case strings.HasPrefix(old, "@FindBy("):
		return "@FindBy(" + method + " = " + text + ")"
	case !usesBy || strings.ContainsAny(qualifier, "(= "):
		return ""
	}
	return qualifier + "By." + w.Language.By(method, text)
}
