package eval

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/testinglibrary"
)

func isQueryName(name string) bool { return testinglibrary.Subject(name) != "" }

func (e *Evaluator) testingLibraryQuery(root *chain, name string, x expression, arguments []*syntax.Node) value {
	if name == "at" && len(arguments) == 1 {
		return root.item(e.argumentValue(x.with(arguments[0])))
	}
	if testinglibrary.IsDOMQuery(name) && len(arguments) == 1 {
		found := root.extend(x, e.callOf(name, x, arguments))
		e.use(found, Use{several: true, miss: true})
		return found
	}
	if !isQueryName(name) || len(arguments) == 0 {
		return nil
	}
	// A third argument says only how long findBy waits.
	found := root.extend(x, e.callOf(name, x, arguments[:min(2, len(arguments))]))
	isList, mayMiss := strings.Contains(name, "AllBy"), strings.HasPrefix(name, "query")
	e.use(found, Use{one: !isList, several: isList, needed: !mayMiss, miss: mayMiss})
	return found
}

// container returns the start of the queries within an element.
func (e *Evaluator) container(x expression) *chain {
	if element, ok := e.eval(x).(*chain); ok && element.framework == TestingLibrary {
		return element.then()
	}
	switch subjectName(x.Node) {
	case "body", "container", "baseelement", "canvaselement", "document":
		return &chain{framework: TestingLibrary}
	}
	return untraced(TestingLibrary)
}

func (e *Evaluator) untracedTestingLibrary(x expression) value {
	name := x.Callee()
	isDOMQuery := testinglibrary.IsDOMQuery(name) && x.X.Kind == syntax.Member
	if len(x.Items) == 0 || name != "within" && !isQueryName(name) && !isDOMQuery || !e.mentionsOf(x.frame.file).testingLibrary {
		return nil
	}
	if isDOMQuery {
		return e.testingLibraryQuery(e.container(x.with(x.X.X)), name, x, x.Items)
	}
	screen := &chain{framework: TestingLibrary}
	if x.X.Kind == syntax.Member {
		if name == "within" || looksLikePage(subjectName(x.X.X)) && e.mentionsOf(x.frame.file).playwright {
			return nil
		}
		if subject := subjectName(x.X.X); subject != "screen" && subject != "canvas" && !isRendered(x.with(x.X.X)) {
			screen = untraced(TestingLibrary)
		}
		return e.testingLibraryQuery(screen, name, x, x.Items)
	}
	if name == "within" {
		return e.container(x.with(x.Items[0]))
	}
	// The queries that the library exports take a container first. The others come from a render of the project's own.
	if first, _ := e.eval(x.with(x.Items[0])).(constant); first.Kind == call.Unknown && len(x.Items) > 1 && x.Items[1].Kind != syntax.Object {
		return e.testingLibraryQuery(e.container(x.with(x.Items[0])), name, x, x.Items[1:])
	}
	return e.testingLibraryQuery(screen, name, x, x.Items)
}

// isRendered reports whether an object with queries is no parameter, and so comes from a render of some kind.
func isRendered(x expression) bool {
	if x.Kind != syntax.Name {
		return x.Kind == syntax.Call
	}
	variable := x.frame.file.Lookup(x.Node, x.Text)
	return variable != nil && !slices.ContainsFunc(variable.Writes, func(write *syntax.Node) bool {
		return write.Parent.Kind == syntax.Function || write.Parent.Item(0).Callee() == "within"
	})
}
