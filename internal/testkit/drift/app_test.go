package drift

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// truth is the attribute that says which element is which. Nothing in the product reads it.
const truth = "truth"

// app is a help desk at one moment.
type app struct {
	tickets        []ticket
	menu, sections []string
	unread, minute int
	design
}

type ticket struct {
	number, replies   int
	title, owner, tag string
}

// design is how the app is written down.
type design struct {
	// prefix starts every class.
	prefix                  string
	asCards, wrapped, moved bool
	// words has the captions that were reworded.
	words map[string]string
}

var (
	things   = strings.Fields("Printer Laptop Badge Router Monitor Keyboard Payroll Calendar Heating Projector Scanner Kettle")
	troubles = []string{"is offline", "needs a reset", "was stolen", "makes a noise", "rejects my login", "is too slow"}
	owners   = strings.Fields("ines kofi marta yuki")
	tags     = []string{"", "", "urgent", "hardware", "billing"}
)

func newApp(r *rand.Rand) app {
	a := app{
		menu:     []string{"Rename", "Archive", "Export", "Share", "Delete"},
		sections: []string{"Reports", "Customers", "Knowledge base", "Settings", "Help", "Jobs"},
		unread:   1 + r.IntN(9),
		minute:   r.IntN(50),
		design:   design{prefix: "desk", asCards: r.IntN(2) == 0},
	}
	for range 4 + r.IntN(4) {
		a.addTicket(r)
	}
	return a
}

func (a *app) addTicket(r *rand.Rand) {
	next := ticket{number: 101, replies: r.IntN(4), owner: pick(r, owners), tag: pick(r, tags)}
	if len(a.tickets) > 0 {
		next.number = a.tickets[0].number + 1
	}
	for next.title == "" || slices.ContainsFunc(a.tickets, func(t ticket) bool { return t.title == next.title }) {
		next.title = pick(r, things) + " " + pick(r, troubles)
	}
	a.tickets = append([]ticket{next}, a.tickets...)
}

func pick(r *rand.Rand, from []string) string { return from[r.IntN(len(from))] }

func without[T any](r *rand.Rand, items []T) []T {
	at := r.IntN(len(items))
	return slices.Delete(slices.Clone(items), at, at+1)
}

// drifted is the app a day later: other records, counts and times, and one more entry in its menu.
func (a app) drifted(r *rand.Rand) app {
	a.addTicket(r)
	a.addTicket(r)
	a.tickets = without(r, a.tickets)
	for i := range a.tickets {
		a.tickets[i].replies += r.IntN(2)
	}
	a.menu = slices.Insert(slices.Clone(a.menu), r.IntN(len(a.menu)), "Pin")
	a.unread += 1 + r.IntN(5)
	a.minute += 1 + r.IntN(9)
	return a
}

// redesigned has other classes and wrappers, some other words, and a section replaced by a new one.
func (a app) redesigned(r *rand.Rand) app {
	a.prefix, a.wrapped, a.moved = "ui", true, r.IntN(2) == 0
	a.asCards = a.asCards != (r.IntN(4) == 0)
	a.words = map[string]string{}
	for _, pair := range [][2]string{{"Jobs", "Careers"}, {"Settings", "Your settings"}, {"Remove", "Delete"}, {"Save", "Save changes"}, {"Email", "Email address"}} {
		if r.IntN(3) == 0 {
			a.words[pair[0]] = pair[1]
		}
	}
	a.sections = slices.Clone(a.sections)
	a.sections[r.IntN(len(a.sections))] = "Partners"
	return a
}

func (a app) say(caption string) string {
	if reworded, ok := a.words[caption]; ok {
		return reworded
	}
	return caption
}

func (a app) wrap(markup string) string {
	if a.wrapped {
		return `<div class="box">` + markup + `</div>`
	}
	return markup
}

func (a app) html() string {
	parts := []string{a.wrap(a.actions()), a.wrap(a.list()), a.wrap(a.form())}
	if a.moved {
		slices.Reverse(parts)
	}
	markup := "<!doctype html><header>" + a.wrap(a.navigation()) + "</header><main>" + strings.Join(parts, "") + "</main><footer>" + a.links("footer", a.sections[3:]) + "</footer>"
	return strings.ReplaceAll(markup, `class="`, `class="`+a.prefix+"-")
}

func (a app) navigation() string {
	return fmt.Sprintf(`<nav><a truth=inbox href="/inbox">Inbox <span class="badge">%d</span></a>%s</nav>`+
		`<span truth=sync tabindex=0 class="sync" title="Last synced 3/14/26, 9:%02d AM"></span>`, a.unread, a.links("header", a.sections), a.minute)
}

func (a app) links(place string, sections []string) (markup string) {
	for _, section := range sections {
		address := strings.ReplaceAll(strings.ToLower(section), " ", "-")
		markup += fmt.Sprintf(`<li><a truth="%s %s" class="link" href="/%s">%s</a></li>`, place, section, address, a.say(section))
	}
	return "<ul>" + markup + "</ul>"
}

func (a app) actions() string {
	markup := fmt.Sprintf(`<button truth=open class="filter">%d Open</button><div role=menu aria-label=Actions>`, len(a.tickets))
	for i, entry := range a.menu {
		markup += fmt.Sprintf(`<div truth="menu %s" role=menuitem id="entry%d" data-testid="action%[2]d">%[1]s</div>`, entry, i)
	}
	return markup + "</div>"
}

func (a app) list() string {
	whole, row, cell := `<table id=tickets>%s</table>`, `<tr class="ticket">%s</tr>`, `<td>%s</td>`
	if a.asCards {
		whole, row, cell = `<div id=tickets>%s</div>`, `<div class="ticket">%s</div>`, `<div>%s</div>`
	}
	var rows string
	for i, t := range a.tickets {
		var cells string
		for _, content := range a.cellsOf(t, i) {
			cells += fmt.Sprintf(cell, content)
		}
		rows += fmt.Sprintf(row, cells)
	}
	return fmt.Sprintf(whole, rows)
}

func (a app) cellsOf(t ticket, index int) []string {
	tag := ""
	if t.tag != "" {
		tag = fmt.Sprintf(`<a truth="%d tag" class="tag" href="/tags/%s">%[2]s</a>`, t.number, t.tag)
	}
	return []string{
		fmt.Sprintf(`<input truth="%d check" type=checkbox id="select%d">`, t.number, index),
		fmt.Sprintf(`<a truth="%d title" class="title" href="/tickets/%[1]d">%s</a> %s`, t.number, t.title, tag),
		fmt.Sprintf(`<a truth="%d owner" class="owner" href="/people/%s">%[2]s</a>`, t.number, t.owner),
		fmt.Sprintf(`<span class="age">%d minutes ago</span>`, a.minute+200-t.number),
		fmt.Sprintf(`<button truth="%d replies" class="replies">%d replies</button>`, t.number, t.replies),
		fmt.Sprintf(`<button truth="%d remove" class="remove">%s</button>`, t.number, a.say("Remove")),
	}
}

func (a app) form() string {
	var markup string
	// The ids go on from those of the list, as a component library gives them out.
	for i, field := range []string{"Subject", "Email", "Phone"} {
		markup += a.wrap(fmt.Sprintf(`<label for="field%d">%s</label><input truth="field %s" id="field%[1]d" class="input">`, len(a.tickets)+i, a.say(field), field))
	}
	return `<form class="compose">` + markup + `<button truth=save>` + a.say("Save") + `</button><button truth=cancel type=reset>Cancel</button></form>`
}
