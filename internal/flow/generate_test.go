package flow_test

import (
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"strings"
)

// formMaker writes a random page of forms, and steps that mostly fit its controls.
type formMaker struct {
	*rand.Rand
	controls int
	steps    []step
	buttons  []int
}

type step map[string]any

func (g *formMaker) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *formMaker) maybe(percent int, options ...string) string {
	if g.IntN(100) >= percent {
		return ""
	}
	return g.pick(options...)
}

func (g *formMaker) attribute(percent int, name string, values ...string) string {
	if g.IntN(100) >= percent {
		return ""
	}
	return fmt.Sprintf(` %s="%s"`, name, html.EscapeString(g.pick(values...)))
}

func randomCase(seed int) flowCase {
	g := &formMaker{Rand: rand.New(rand.NewPCG(uint64(seed), 7))}
	page := "<!doctype html><meta charset=utf-8>" + g.maybe(8, `<base href="/shop/de/">`, `<base href="https://cdn.example/a/b?c">`) +
		"<style>.off{display:none}.unseen{visibility:hidden}input:checked+.extra{display:none}</style>" + g.maybe(15, g.control()) + g.form("a")
	if g.IntN(3) == 0 {
		page += g.form("b")
	}
	page += g.maybe(30, g.control())
	var steps []step
	for _, i := range g.Perm(len(g.steps))[:min(len(g.steps), g.IntN(6))] {
		// A control that the page left out has a step too; most of those are dropped.
		if label, _ := g.steps[i]["for"].(string); strings.Contains(page, label) || g.IntN(20) == 0 {
			delete(g.steps[i], "for")
			steps = append(steps, g.steps[i])
		}
	}
	capture := step{"type": "form_snapshot"}
	if g.IntN(3) == 0 {
		capture["form_selector"] = g.pick("#a", "#a", "#a", "form:last-of-type")
	} else if g.IntN(4) > 0 {
		steps, capture = append(steps, g.submission()), step{"type": "submit_result"}
	}
	text, _ := json.Marshal(map[string]any{"initial_path": "/page.html" + g.maybe(15, "?from=a%20b"), "steps": append([]step{}, steps...), "capture": capture})
	return flowCase{name: fmt.Sprint("seed ", seed), flow: string(text), files: map[string]string{"page.html": page}}
}

func (g *formMaker) submission() step {
	if len(g.buttons) == 0 || g.IntN(4) == 0 {
		return step{"op": "submit"}
	}
	button := g.buttons[g.IntN(len(g.buttons))]
	if g.IntN(3) == 0 {
		return step{"op": "submit", "submitter_selector": fmt.Sprintf("#c%d", button)}
	}
	return step{"op": "click_button", "text": fmt.Sprintf("Field %d.", button)}
}

var actions = []string{
	"", " ", "/save", "save?x=1&y=2#top", "../up/./there", "?q=é ü", "#frag", "//other.example/p", "https://other.example", "/a b/ü/'\"<>`{}|^",
	`\back\slash`, "/a/%2e%2E/b/..", "/p?", "/p?'\"<>`{}", "mailto:a@shop.example?subject=a b", "/50%",
}

func (g *formMaker) form(id string) string {
	open := fmt.Sprintf(`<form id=%s%s%s%s>`, id, g.attribute(60, "action", actions...), g.attribute(60, "method", "post", "POST", "get", "dialog", "put", ""), g.maybe(25, " novalidate"))
	var body string
	for range 1 + g.IntN(6) {
		body += g.wrapped(2)
	}
	body += g.button()
	// The parser gives a form the controls up to its end tag, even where they do not end up inside it.
	switch g.IntN(20) {
	case 0:
		return "<table>" + open + "<tr><td>" + body + "</td></tr></form><tr><td>" + g.control() + "</table>"
	case 1:
		return "<div>" + open + g.control() + "</div>" + body + "</form>"
	case 2:
		return "<table><tr>" + open + "<td>" + body + "</table>" + g.control() + "</form>"
	case 3:
		return open + "<form id=nested>" + body + "</form>" + g.control() + "</form>"
	}
	return open + body + "</form>"
}

func (g *formMaker) wrapped(depth int) string {
	if depth == 0 || g.IntN(4) > 0 {
		return g.control()
	}
	inner := g.wrapped(depth-1) + g.wrapped(depth-1)
	switch g.IntN(9) {
	case 0, 1, 2:
		return "<fieldset" + g.maybe(50, " disabled") + g.attribute(30, "name", "set") + "><legend>" + g.control() + "</legend><legend>Other</legend>" + inner + "</fieldset>"
	case 3:
		return "<div" + g.pick(" hidden", " class=off", " class=unseen", " inert", " aria-disabled=true") + ">" + inner + "</div>"
	case 4:
		g.steps = append(g.steps, step{"op": "click", "selector": fmt.Sprintf("#s%d", g.controls), "for": fmt.Sprintf("id=s%d>", g.controls)})
		g.controls++
		return fmt.Sprintf("<details%s><summary id=s%d>More</summary>%s</details>", g.maybe(50, " open"), g.controls-1, inner)
	case 5:
		return "<datalist>" + inner + "</datalist>"
	}
	return "<div" + g.attribute(60, "dir", "rtl", "RTL", "ltr", "up") + ">" + inner + "</div>"
}

// identity returns the attributes that any control may have, and adds a step for it.
func (g *formMaker) identity(action step, labelField string) string {
	g.controls++
	label := fmt.Sprintf("Field %d.", g.controls)
	if action != nil {
		action[labelField], action["for"] = label, label
		g.steps = append(g.steps, action)
	}
	return fmt.Sprintf(` id=c%d aria-label="%s"`, g.controls, label) + g.attribute(90, "name", "a", "b", "b", "c[]", "ü x", "", "action", "elements", "_charset_") +
		g.maybe(5, " disabled") + g.attribute(8, "form", "a", "b", "none", "")
}

func (g *formMaker) control() string {
	switch g.IntN(16) {
	case 0, 1, 2:
		kind := g.pick("checkbox", "radio", "RADIO")
		return "<input type=" + kind + g.identity(step{"op": g.pick("check", "check", "choose", "uncheck")}, "label") +
			g.attribute(70, "value", "1", "2", "", "a\nb") + g.maybe(35, " checked") + g.maybe(12, " required") + g.maybe(5, " readonly") + ">"
	case 3, 4:
		return g.list()
	case 5:
		values := []string{"", "a", "one\ntwo", "one\r\ntwo\r", "\nlead", "  pad  ", "שלום a", "😀😀😀"}
		return "<textarea" + g.identity(step{"op": "fill_in", "value": g.pick(values...)}, "label") + g.lengths() + g.maybe(12, " required", " readonly") +
			g.maybe(20, " dirname=d", " dirname=d dir=auto") + ">" + g.pick(values...) + "</textarea>"
	case 6:
		return g.button()
	case 7:
		return g.pick("<output"+g.identity(nil, "")+">3</output>", "<object"+g.identity(nil, "")+"></object>",
			"<input type="+g.pick("hidden", "hidden", "file")+g.identity(nil, "")+g.attribute(70, "value", "x", "a\r\nb", "")+g.maybe(10, " required", " dirname=d")+">")
	}
	return g.field()
}

func (g *formMaker) lengths() string {
	return g.attribute(20, "maxlength", "0", "3", "5", "-1", "4x", "") + g.attribute(12, "minlength", "2", "5", "x")
}

// valuesByType has fitting and unfitting values, which serve as bounds too.
var valuesByType = map[string][]string{
	"text":           {"", "abc", " a b ", "Secret1", "a\nb", "ab\r\n", "\tx", "😀😀😀", "שלום", "12345", "a-b"},
	"email":          {"", "a@b.example", " a@b ", "a@b, c@d", "a@b,", "a", "a@-b", "ü@b", "a@bücher.example", "a b@c", "a@b..c"},
	"url":            {"", "https://a.example/x", " http://a ", "a.example", "mailto:a", "http://", "http://a b", "http://a:99999", "x:", "//a", "http://[::1]/", "http://a.1"},
	"number":         {"", "1", "2.5", "-3", "1e2", ".5", "5.", "+4", "007", " 8 ", "0x10", "ten", "1,5", "0.3", "-0", "Infinity", "1e400", "1.e1", "-.5"},
	"range":          {"", "0", "7", "2.5", "-5", "200", "33.3", "x", "1e1"},
	"color":          {"", "#FFAA00", "#fa0", "red", "rebeccapurple", "rgb(1, 2, 3)", "#12345", "transparent", " #010203 ", "hsl(120 100% 25%)", "rgb(10% 0 0 / 50%)"},
	"date":           {"", "2024-02-29", "2023-02-29", "2024-3-1", "0001-01-01", "0000-01-01", "12024-01-01", " 2024-01-10 ", "275761-01-01"},
	"month":          {"", "2024-02", "2024-13", "2023-11", "24-01"},
	"week":           {"", "2020-W53", "2021-W53", "2024-W01", "2024-w02", "2024-W10"},
	"time":           {"", "09:30", "9:30", "23:59:59", "24:00", "10:00:00.500", "10:00:00.0000", "01:15"},
	"datetime-local": {"", "2024-02-29T09:30", "2024-02-29 09:30:00", "2024-02-29T09:30:05.100", "2024-02-30T09:30", "2023-01-01T00:00", "2024-02-29"},
}

func (g *formMaker) field() string {
	kind := g.pick("text", "text", "text", "email", "url", "number", "number", "range", "color", "date", "month", "week", "time", "datetime-local")
	values, written := valuesByType[kind], " type="+kind
	if kind == "text" {
		written = g.attribute(70, "type", "text", "search", "tel", "password", "TEXT", "fancy", "")
	}
	markup := "<input" + written + g.identity(step{"op": "fill_in", "value": g.pick(values...)}, "label") + g.attribute(60, "value", values...) +
		g.maybe(12, " required") + g.maybe(4, " readonly")
	if kind == "text" || kind == "email" || kind == "url" {
		return markup + g.lengths() + g.maybe(15, " multiple", " dirname=d", " dirname=d dir=auto") + g.attribute(20, "pattern",
			`[a-z]+`, `\d{5}`, `(?=.*\d)(?=.*[A-Z]).{6,}`, `[a-z-]+`, `[a-z\-]+`, `(`, `a|abc`, `.{3}`, `\p{L}+`, `(.)\1+`, `.+@b`, `\w+`, `\S+`, `[^ ]*`, ``, `a\-b`) + ">"
	}
	return markup + g.attribute(20, "min", values...) + g.attribute(20, "max", values...) + g.attribute(20, "step", "any", "2", "0.1", "0", "7", "900", "1.5") + ">"
}

func (g *formMaker) list() string {
	labels := []string{"One", "Two", " Three  words ", "one", ""}
	options := func() (markup string) {
		for range g.IntN(4) {
			markup += "<option" + g.attribute(55, "value", "", "1", "two") + g.attribute(10, "label", labels...) + g.maybe(20, " selected") + g.maybe(12, " disabled") + ">" + g.pick(labels...) + "</option>"
		}
		return markup
	}
	action := step{"op": "select", "option": g.pick("One", "Two", "Three words", "one")}
	if g.IntN(4) == 0 {
		action["option"] = []string{"One", "Two"}
	}
	if g.IntN(4) == 0 {
		action["exact_option"] = false
	}
	return "<select" + g.identity(action, "from") + g.maybe(25, " multiple") + g.attribute(15, "size", "0", "1", "3") + g.maybe(20, " required") + ">" +
		options() + g.maybe(30, "<optgroup label=G"+g.maybe(40, " disabled")+">"+options()+"</optgroup>") + g.maybe(70, "<option>One<option>Two") + "</select>"
}

func (g *formMaker) button() string {
	kind := g.pick("submit", "submit", "submit", "submit", "image", "reset", "button", "odd")
	var action step
	if kind == "reset" {
		action = step{"op": "click_button"}
	}
	attributes := g.identity(action, "text") + g.attribute(60, "value", "go", "", " ") + g.attribute(15, "formaction", actions...) +
		g.attribute(15, "formmethod", "post", "GET", "dialog", "", "put") + g.maybe(12, " formnovalidate")
	g.buttons = append(g.buttons, g.controls)
	if kind == "image" || kind != "odd" && g.IntN(2) == 0 {
		return "<input type=" + kind + attributes + " width=30 height=20 alt=Go>"
	}
	if kind == "submit" && g.IntN(2) == 0 {
		return "<button" + attributes + ">Go</button>"
	}
	return "<button type=" + kind + attributes + ">Go</button>"
}
