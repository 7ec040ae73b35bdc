package form

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	floatPattern = lazyPattern(`^-?((\d+|\d*\.\d+)([eE][-+]?\d+)?|\d+\.[eE][-+]?\d+)$`)
	datePattern  = lazyPattern(`^(\d{4,6})-(\d\d)-(\d\d)$`)
	weekPattern  = lazyPattern(`^(\d{4,6})-W(\d\d)$`)
	timePattern  = lazyPattern(`^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d{1,3})?))?$`)
)

const (
	secondMillis = 1000
	dayMillis    = 24 * 60 * 60 * secondMillis
	// lastMillis is the last time that JavaScript can hold, in the year 275760.
	lastMillis = 100_000_000 * dayMillis
)

func parseFloat(s string) (float64, bool) {
	if !floatPattern().MatchString(s) {
		return 0, false
	}
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil
}

// nonNegativeInteger reads the digits that s starts with, as HTML does.
func nonNegativeInteger(s string) (int, bool) {
	s = strings.TrimPrefix(ascii.Trim(s), "+")
	n, err := strconv.Atoi(s[:len(s)-len(strings.TrimLeft(s, "0123456789"))])
	return n, err == nil
}

// toNumber reads a value of an input type: a month as months, other times as milliseconds.
func toNumber(kind, s string) (float64, bool) {
	switch kind {
	case "date":
		date, ok := parseDate(s)
		return float64(date.UnixMilli()), ok
	case "month":
		date, ok := parseDate(s + "-01")
		return float64((date.Year()-1970)*12 + int(date.Month()) - 1), ok
	case "week":
		return parseWeek(s)
	case "time":
		return parseTime(s)
	case "datetime-local":
		day, clock, _ := strings.Cut(strings.Replace(s, " ", "T", 1), "T")
		date, dateOK := parseDate(day)
		millis, timeOK := parseTime(clock)
		return float64(date.UnixMilli()) + millis, dateOK && timeOK
	}
	return parseFloat(s)
}

// groups returns the numbers that a pattern captures, with 0 for a group that is absent.
func groups(pattern *regexp.Regexp, s string) []float64 {
	var numbers []float64
	for i, text := range pattern.FindStringSubmatch(s) {
		if i > 0 {
			number, _ := strconv.ParseFloat(text, 64)
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func parseDate(s string) (time.Time, bool) {
	g := groups(datePattern(), s)
	if g == nil {
		return time.Time{}, false
	}
	date := time.Date(int(g[0]), time.Month(g[1]), int(g[2]), 0, 0, 0, 0, time.UTC)
	return date, g[0] > 0 && date.UnixMilli() <= lastMillis && date.Month() == time.Month(g[1]) && date.Day() == int(g[2])
}

func parseWeek(s string) (float64, bool) {
	g := groups(weekPattern(), s)
	if g == nil {
		return 0, false
	}
	// The fourth of January is always in week 1.
	fourth := time.Date(int(g[0]), time.January, 4, 0, 0, 0, 0, time.UTC)
	monday := fourth.AddDate(0, 0, 7*(int(g[1])-1)-(int(fourth.Weekday())+6)%7)
	year, _ := monday.ISOWeek()
	return float64(monday.UnixMilli()), year > 0 && year == int(g[0])
}

func parseTime(s string) (float64, bool) {
	g := groups(timePattern(), s)
	if g == nil {
		return 0, false
	}
	return math.Round((g[0]*3600 + g[1]*60 + g[2]) * secondMillis), true
}

// normalDateTime returns the shortest spelling of a valid local date and time.
func normalDateTime(s string, millis float64) string {
	clock := time.UnixMilli(int64(millis)).UTC().Format("15:04:05.999")
	return s[:strings.IndexAny(s, "T ")] + "T" + strings.TrimSuffix(clock, ":00")
}

// limits are what min, max and step allow, in the unit of toNumber.
type limits struct {
	min, max float64
	// A value is base plus a multiple of step, unless step is 0.
	base, step float64
}

func limitsOf(input *dom.Node, kind string) limits {
	l := limits{min: math.Inf(-1), max: math.Inf(1), step: stepOf(input, kind)}
	switch kind {
	case "range":
		l.min, l.max = 0, 100
	case "week":
		l.base = -3 * dayMillis // the Monday before 1970
	}
	if value, ok := toNumber(kind, input.Attr("value")); ok {
		l.base = value
	}
	if least, ok := toNumber(kind, input.Attr("min")); ok {
		l.min, l.base = least, least
	}
	if most, ok := toNumber(kind, input.Attr("max")); ok {
		l.max = most
	}
	if kind == "range" {
		l.max = max(l.min, l.max)
	}
	return l
}

func stepOf(input *dom.Node, kind string) float64 {
	text := input.Attr("step")
	if ascii.EqualFold(text, "any") {
		return 0
	}
	step, ok := parseFloat(text)
	if !ok || step <= 0 {
		step = 1
		if kind == "time" || kind == "datetime-local" {
			step = 60
		}
	}
	whole := max(1, math.Round(step))
	switch kind {
	case "date":
		return whole * dayMillis
	case "week":
		return whole * 7 * dayMillis
	case "month":
		return whole
	case "time", "datetime-local":
		return max(1, math.Round(step*secondMillis))
	}
	return step
}

func (l limits) excludes(kind string, value float64) bool {
	if kind == "time" && l.min > l.max { // a range that spans midnight
		return l.max < value && value < l.min
	}
	return value < l.min || value > l.max
}

func (l limits) offStep(value float64) bool {
	if l.step == 0 {
		return false
	}
	steps := (value - l.base) / l.step
	return math.Abs(steps-math.Round(steps)) > 1.0/(1<<24) // Chromium's tolerance
}
