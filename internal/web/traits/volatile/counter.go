package volatile

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// Series is the values of an attribute that differ only by a running number.
type Series struct {
	// Size is how many the page has, and 0 for a value that is in no series.
	Size int
	// Other is another of them.
	Other string
	// IsSure is set for ids that count from 0, as neither people nor databases do.
	IsSure bool
}

// fewestInSeries leaves out pairs such as address1 and address2.
const fewestInSeries = 3

// SeriesOf returns the series of a value that an element of the tree has in that attribute.
// The number of a record is in none: it shows in the element's text or link, or the records have gaps or come newest first.
func SeriesOf(tree *dom.Tree, attribute, value string) Series {
	if !hasDigit(value) {
		return Series{}
	}
	if id, refers := ReferredID(attribute, value); refers {
		attribute, value = "id", id
	} else if attribute == "href" || attribute == "value" {
		return Series{} // these say which record or choice is meant
	}
	indexes := dom.Derived(tree, func(*dom.Tree) *seriesIndexes { return &seriesIndexes{} })
	index, known := indexes.byAttribute.Load(attribute)
	if !known {
		index, _ = indexes.byAttribute.LoadOrStore(attribute, sync.OnceValue(func() map[string]Series { return indexSeries(tree, attribute) }))
	}
	return index.(func() map[string]Series)()[value]
}

// ReferredID returns the first id that an attribute points to.
func ReferredID(attribute, value string) (id string, refers bool) {
	switch attribute {
	case "for", "form", "list", "popovertarget", "aria-labelledby", "aria-describedby", "aria-controls", "aria-owns":
		id, _, _ = strings.Cut(value, " ")
		return id, true
	case "href", "data-target", "data-bs-target":
		return strings.CutPrefix(value, "#")
	}
	return "", false
}

type seriesIndexes struct{ byAttribute sync.Map }

type member struct {
	element *dom.Node
	value   string
	// numbers are those in the value.
	numbers []int
}

func indexSeries(tree *dom.Tree, attribute string) map[string]Series {
	families := map[string][]member{}
	for _, n := range tree.ByAttribute(attribute) {
		value := n.Attr(attribute)
		if !hasDigit(value) || len(value) > longestJudged {
			continue
		}
		next := member{element: n, value: value, numbers: numbersIn(value)}
		shape := Shape(value)
		families[shape] = append(families[shape], next)
		if wider := withoutLastWord(shape); wider != "" {
			families[wider] = append(families[wider], next)
		}
	}
	index := map[string]Series{}
	for _, family := range families {
		// Radio buttons share their name.
		family = slices.CompactFunc(family, func(a, b member) bool { return a.value == b.value })
		lowest, runs := runningNumber(family)
		if !runs {
			continue
		}
		for i, m := range family {
			series := Series{Size: len(family), Other: family[(i+1)%len(family)].value, IsSure: attribute == "id" && lowest == 0}
			if series.Size > index[m.value].Size || series.Size == index[m.value].Size && series.Other < index[m.value].Other {
				index[m.value] = series
			}
		}
	}
	return index
}

// withoutLastWord makes one family of "menu_item_#" and "menu_list_#", since one counter often serves both.
func withoutLastWord(shape string) string {
	stem, isLast := strings.CutSuffix(shape, "#")
	cut := strings.LastIndexAny(strings.TrimRight(stem, "-_"), "-_")
	if !isLast || cut <= 0 {
		return ""
	}
	return stem[:cut] + "\x00" + strconv.Itoa(strings.Count(shape, "#"))
}

func numbersIn(value string) (numbers []int) {
	for run := range strings.FieldsFuncSeq(value, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(run) // One too long to read follows no other.
		numbers = append(numbers, number)
	}
	return numbers
}

// runningNumber reports whether one of the numbers in a family's values counts its elements, and from where.
func runningNumber(family []member) (lowest int, runs bool) {
	if len(family) < fewestInSeries {
		return 0, false
	}
	places := len(slices.MinFunc(family, func(a, b member) int { return len(a.numbers) - len(b.numbers) }).numbers)
	for place := range places {
		column, shown := make([]int, len(family)), 0
		for i, m := range family {
			column[i] = m.numbers[place]
			if shows(m.element, column[i]) {
				shown++
			}
		}
		isNewestFirst := slices.IsSortedFunc(column, func(a, b int) int { return b - a })
		slices.Sort(column)
		if !isNewestFirst && 2*shown <= len(family) && isDense(slices.Compact(column)) {
			return column[0], true
		}
	}
	return 0, false
}

// isDense reports whether most of some sorted numbers follow the one before.
func isDense(numbers []int) bool {
	following := 0
	for i := 1; i < len(numbers); i++ {
		if numbers[i] == numbers[i-1]+1 {
			following++
		}
	}
	return following >= fewestInSeries-1 && 2*following >= len(numbers)
}

// shows reports whether a number stands in the first texts or links of an element, or in its label or value.
func shows(n *dom.Node, number int) bool {
	has := func(text string) bool { return len(text) <= longestJudged && slices.Contains(numbersIn(text), number) }
	if has(n.Attr("aria-label")) || has(n.Attr("placeholder")) || has(n.Attr("value")) {
		return true
	}
	const mostNodes = 60
	for _, inner := range n.Tree.Nodes[n.Order:min(n.End, n.Order+mostNodes)] {
		if inner.Kind == dom.Text && has(inner.Data()) {
			return true
		}
		if href := inner.Attr("href"); !strings.HasPrefix(href, "#") && has(href) {
			return true
		}
	}
	return false
}
