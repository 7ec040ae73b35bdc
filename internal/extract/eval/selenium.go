package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect/selenium"
)

var seleniumEntry = &Framework{
	dialect: locator.Selenium,
	hints:   []string{"selenium", "By.", "@FindBy", "FindsBy", "find_element"},
	// Angular's tests have a By of their own.
	isUsedIn:   func(file clues) bool { return !file.isJavaScript() || file.has("selenium") },
	startTypes: []string{"WebDriver", "RemoteWebDriver", "IWebDriver"},
	read:       (*Evaluator).readSelenium,
	untraced:   (*Evaluator).untracedSelenium,
	unknown:    (*Evaluator).pairPassedBy,
	call:       (*Evaluator).seleniumCall,
	hasLists:   true,
	Compile: func(calls call.Chain, s Settings) *locator.Locator {
		return selenium.Compile(calls, s.Language.Selenium)
	},
	LastCallIsWhole: true,
	Spell:           selenium.Spell,
	Write:           writeBy,
}

// isByConstant reports whether a node is Python's By.ID or one of its kin.
func isByConstant(n *syntax.Node) bool {
	return n.Is(syntax.Member) && n.X.Text == "By" && n.Text == strings.ToUpper(n.Text) && selenium.Method(n.Text) != ""
}

// readSelenium knows By.ID, the pair (By.ID, "…"), By.id(…), new By.ById(…) and Java's annotations.
func (e *Evaluator) readSelenium(x expression) value {
	switch name := x.Callee(); {
	case isByConstant(x.Node):
		return stringAt(x, call.Verbatim(strings.ToLower(strings.ReplaceAll(x.Text, "_", " ")), x.place()))
	case x.Kind == syntax.Array && len(x.Items) == 2 && isByConstant(x.Items[0]):
		return e.byPair(x, x.Items[0], x.Items[1])
	case name == "", len(x.Items) == 0:
	case name == "@FindBy", name == "@FindsBy":
		return e.findBy(x)
	case name == "@FindBys", name == "ByChained", name == "@FindAll", name == "ByAll":
		return e.byList(x, strings.HasSuffix(name, "All"))
	case name == "ByIdOrName":
		return e.byIDOrName(x, x.Items[0])
	case x.X.Kind == syntax.Member && x.X.X.Text == "By" && e.mayUse(x, locator.Selenium):
		return e.by(x, strings.TrimPrefix(name, "By"), x.Items[0])
	}
	return nil
}

// by returns the locator of one By, whose kind may have any language's spelling, or nil if that is no kind.
func (e *Evaluator) by(x expression, kind string, query *syntax.Node) value {
	made := call.Call{Name: selenium.Method(kind), At: x.place()}
	if made.Name == "" || query == nil {
		return nil
	}
	made.Args = []call.Value{e.argumentValue(x.with(query))}
	if i := slices.Index(x.Items, query); i > 0 {
		made.At.Span = source.Span{Start: x.Items[i-1].Span.Start, End: query.Span.End}
	}
	// Code may hand a By to any element, so an XPath that needs one has an unknown start.
	start, text := startIf(!e.isInFrame(x), locator.Selenium), strings.TrimLeft(made.Args[0].Text.Value, "( ")
	if made.Name == "xpath" && !strings.HasPrefix(text, "/") && !strings.HasPrefix(text, ".//") {
		start = untraced(locator.Selenium)
	}
	return e.use(start.extend(x, made), byUse(x))
}

func (e *Evaluator) byIDOrName(x expression, query *syntax.Node) value {
	id, isRead := e.by(x, "id", query).(*chain)
	if !isRead {
		return nil
	}
	name := id.calls[len(id.calls)-1]
	name.Name = "name"
	return id.extend(x, alternative(call.Chain{name}))
}

// alternative is the call that adds the matches of another By.
func alternative(other call.Chain) call.Call {
	at := other[len(other)-1].At
	return call.Call{Name: "or", Args: []call.Value{{Kind: call.Locator, Chain: other, At: at}}, At: at}
}

// byUse notes that the field of an annotation may be empty if it is a list.
func byUse(x expression) Use {
	isList := strings.HasPrefix(x.Callee(), "@") && strings.HasSuffix(x.Parent.Type, "List")
	return Use{first: true, several: isList, miss: isList}
}

// byPair reads Python's By.ID, "name".
func (e *Evaluator) byPair(x expression, kind, query *syntax.Node) value {
	name, _ := e.knownString(x.with(kind))
	return e.by(x, name, query)
}

// pairPassedBy reads a call of a helper that takes a By's kind and its text as two arguments.
func (e *Evaluator) pairPassedBy(x expression) value {
	if i := slices.IndexFunc(x.Items, isByConstant); i >= 0 {
		if by, ok := e.byPair(x, x.Items[i], x.Item(i+1)).(*chain); ok {
			return passed{by}
		}
	}
	return nil
}

func (e *Evaluator) findBy(x expression) value {
	fields := x.Items[0]
	how, using := cmp.Or(fields.Field("how"), fields.Field("How")), cmp.Or(fields.Field("using"), fields.Field("Using"))
	switch {
	case using != nil && (how == nil || how.Text == "UNSET"):
		return e.by(x, "id", using)
	case how != nil && how.Text == "ID_OR_NAME":
		return e.byIDOrName(x, using)
	case how != nil:
		return e.by(x, how.Text, using)
	case !fields.Keywords:
		return nil
	}
	return e.by(x, fields.Items[0].Text, fields.Items[0].X)
}

// byList reads locators that each search under every match of the last, or of which any may match.
func (e *Evaluator) byList(x expression, isAny bool) value {
	items := x.Items
	if list := cmp.Or(items[0].Field("value"), items[0]); list.Kind == syntax.Array {
		items = list.Items
	}
	var calls call.Chain
	for i, item := range items {
		part := e.chainOf(x.with(item), locator.Selenium)
		if !part.hasSearch() {
			part = untraced(locator.Selenium)
		}
		switch {
		case i == 0:
			calls = slices.Clone(part.calls)
		case isAny:
			calls = append(calls, alternative(part.calls))
		default:
			calls = append(calls, part.calls[len(part.calls)-1])
		}
	}
	return e.use(startOf(locator.Selenium).extend(x, calls...), byUse(x))
}

func (e *Evaluator) seleniumCall(c *chain, name string, x expression) value {
	legacy, isFind := strings.CutPrefix(name, "findElement")
	if name == "get" && c.hasSearch() && len(x.Items) == 1 {
		return c.item(e.argumentValue(x.with(x.Items[0])))
	}
	if !isFind || len(x.Items) == 0 {
		return nil
	}
	legacy, isList := strings.CutPrefix(legacy, "s")
	by, ok := e.byArgument(x, strings.TrimPrefix(legacy, "By")).(*chain)
	if !ok || by.framework != locator.Selenium || !by.hasSearch() {
		return untraced(locator.Selenium)
	}
	use := Use{first: !isList, needed: !isList, several: isList, miss: isList}
	e.use(by, use)
	isInline := by.origins != nil && by.origins[0].liesIn(x)
	isApart := e.isInFrame(x) || strings.Contains(subjectName(x.Receiver()), "shadow")
	if isApart && len(c.calls) == 0 {
		c = untraced(locator.Selenium)
	}
	if !isInline && !c.hasSearch() {
		// Such a By is judged on the document, which does not have what a frame or a shadow root holds.
		return e.use(by, Use{miss: isApart})
	}
	calls := by.calls
	if calls[0].Name == "" {
		calls = calls[1:]
	}
	if c.hasSearch() && c.calls[len(c.calls)-1].Name != "first" {
		c = c.then(call.Call{Name: "first"})
	}
	return e.use(c.extend(x, calls...), use)
}

// byArgument reads what findElement is given, in each of its spellings.
func (e *Evaluator) byArgument(x expression, legacyKind string) value {
	first, last := x.Items[0], x.Items[len(x.Items)-1]
	switch {
	case selenium.Method(legacyKind) != "":
		return e.by(x, legacyKind, first)
	case first.Keywords && first.Field("by") == nil:
		return e.by(x, "id", first.Field("value"))
	case last.Keywords && last.Field("value") != nil:
		return e.byPair(x, cmp.Or(last.Field("by"), first), last.Field("value"))
	case len(x.Items) == 2:
		return e.byPair(x, first, last)
	case first.Kind == syntax.Spread:
		if pair, ok := e.eval(x.with(first.X)).(literal); ok && len(pair.Items) == 2 {
			return e.byPair(pair.expression, pair.Items[0], pair.Items[1])
		}
		return e.eval(x.with(first.X))
	case first.Kind == syntax.Object && len(first.Items) == 1:
		return e.by(x, first.Items[0].Text, first.Items[0].X)
	}
	return e.eval(x.with(first))
}

func (e *Evaluator) untracedSelenium(x expression) value {
	switch name := methodName(x); {
	case words.ContainsAny(strings.ToLower(name), "invisibility", "numberofelements", "stalenessof"):
		// These conditions of a wait may hold with no element.
		e.use(e.chainOf(x.with(x.Item(0)), locator.Selenium), Use{miss: true})
	case x.X.Kind == syntax.Name && selenium.Method(name) != "" && importsBy(x):
		return e.by(x, name, x.Item(0))
	case !strings.HasPrefix(name, "findElement"), x.Receiver() == nil:
	case e.isWebElement(x.with(x.Receiver())):
		return e.seleniumCall(untraced(locator.Selenium).then(call.Call{Name: "first"}), name, x)
	case words.ContainsAny(subjectName(x.Receiver()), "driver", "browser", "selenium"):
		return e.seleniumCall(startOf(locator.Selenium), name, x)
	default:
		return e.seleniumCall(untraced(locator.Selenium), name, x)
	}
	return nil
}

// importsBy reports whether the function of a call is a static import from the class By.
func importsBy(x expression) bool {
	const class = "static org.openqa.selenium.By."
	return words.ContainsAny(x.frame.file.Source.Text, class+x.Callee()+";", class+"*", "static OpenQA.Selenium.By;")
}

// writeBy spells one of Selenium's locators in the form that the old one has, or returns "".
func writeBy(w *language.Writer, old string, calls call.Chain) string {
	if len(calls) > 1 || len(calls[0].Args) != 1 {
		return ""
	}
	method, text := calls[0].Name, w.Value(calls[0].Args[0])
	qualifier, _, usesBy := strings.Cut(strings.TrimPrefix(old, "new "), "By.")
	switch {
	case strings.HasPrefix(old, "@FindBy("):
		return "@FindBy(" + method + " = " + text + ")"
	case !usesBy, w.Language.By == nil, strings.ContainsAny(qualifier, "(= "):
		return ""
	}
	return qualifier + "By." + w.Language.By(strings.Replace(method, "css", "cssSelector", 1), text)
}
