package flow_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/flow"
)

// formCase is a page, steps, and a line that the outcome must have. The contract test shows that Playwright agrees.
type formCase struct{ name, page, steps, want string }

const (
	submit = `{"op": "submit"}`
	send   = `{"op": "click_button", "text": "Send"}`

	hoverMenu = `<style>nav:not(:hover) button{display:none}</style><p>Away</p><form><nav><b>More</b><button>Send</button></nav></form>`
)

var formCases = []formCase{
	{"typing is cut and flattened", `<form><label>Note <input name=n maxlength=5></label></form>`,
		`{"op": "fill_in", "label": "Note", "value": "a\nb c d"}, ` + submit, `entries: ["n","a b c"]`},
	{"a number is spelled as JavaScript does", `<form><input name=n aria-label=N></form>`,
		`{"op": "fill_in", "label": "N", "value": 1.50}, ` + submit, `entries: ["n","1.5"]`},
	{"a pattern looks ahead", `<form><input name=p aria-label=P pattern="(?=.*\d).{4,}"><button>Send</button></form>`,
		`{"op": "fill_in", "label": "P", "value": "abcde"}, ` + send, `submitted: false`},
	{"a typed address keeps its spaces", `<form><input type=url name=u aria-label=U></form>`,
		`{"op": "fill_in", "label": "U", "value": " http://a "}, ` + submit, `entries: ["u"," http://a "]`},
	{"a host that ends in a number", `<form><input type=url value="http://a.1"></form>`, submit, `submitted: false`},
	{"a typed host becomes Punycode", `<form><input type=email name=e aria-label=E></form>`,
		`{"op": "fill_in", "label": "E", "value": "a@bücher.example"}, ` + submit, `entries: ["e","a@xn--bcher-kva.example"]`},
	{"so does one in the markup", `<form><input type=email name=e value="a@bücher.example"></form>`, submit, `entries: ["e","a@xn--bcher-kva.example"]`},
	{"too large a number is bad input", `<form><input type=number aria-label=N></form>`,
		`{"op": "fill_in", "label": "N", "value": "1e400"}, ` + submit, `submitted: false`},
	{"odd defaults", `<form><input type=range name=r value=1e1><input type=date name=d value=275761-01-01><input type=color name=c value=teal>` +
		`<input type=hidden name=_charset_ dirname=x></form>`,
		submit, `entries: ["r","1e+1"]` + "\n" + `entries: ["d",""]` + "\n" + `entries: ["c","#008080"]` + "\n" + `entries: ["_charset_","UTF-8"]` + "\nsubmitted"},
	{"the submitter overrides", `<form action=/a><input required><button formnovalidate formaction="../b c?d" formmethod=POST name=s value=1>Send</button></form>`,
		send, `effective_action: "/b%20c?d"`},
	{"the first legend stays enabled", `<form><fieldset disabled><legend><input name=a value=1></legend><input name=b></fieldset></form>`,
		submit, `entries: ["a","1"]`},
	{"the parser gives an owner", `<div><form></div><input name=a value=1></form><input name=b>`, submit, `entries: ["a","1"]`},
	{"choosing clears the group", `<form><input type=radio name=r value=1 checked><label><input type=radio name=r value=2>Two</label></form>`,
		`{"op": "choose", "label": "Two"}, ` + submit, `entries: ["r","2"]`},
	{"a state shows a field", `<style>:not(:checked)+p{display:none}</style><form><input type=checkbox aria-label=Gift><p><input name=m aria-label=Message></form>`,
		`{"op": "check", "label": "Gift"}, {"op": "fill_in", "label": "Message", "value": "Hi"}, ` + submit, `entries: ["m","Hi"]`},
	{"reset restores", `<form><select name=s aria-label=S><option>a<option>b</select><input type=reset></form>`,
		`{"op": "select", "from": "S", "option": "b"}, {"op": "click_button", "text": "Reset"}, ` + submit, `entries: ["s","a"]`},
	{"a link leads on", `<a href="next.html?step=2">Next</a>`,
		`{"op": "click", "role": "link", "name": "Next"}, ` + send, `effective_action: "/next.html?step=2"`},
	{"a summary opens", `<form><details><summary>More</summary><button name=b>Send</button></details></form>`,
		`{"op": "click", "text": "More"}, ` + send, `submitted: true`},
	{"a command opens a dialog", `<button commandfor=d command=show-modal>Open</button><dialog id=d><form><button>Send</button></form></dialog>`,
		`{"op": "click_button", "text": "Open"}, ` + send, `submitted: true`},
	{"a dialog covers the page", `<button commandfor=d command=show-modal>Open</button><dialog id=d>Wait</dialog><form><button>Send</button></form>`,
		`{"op": "click_button", "text": "Open"}, ` + send, `error: not_actionable at step 1`},
	{"a popover opens", `<button popovertarget=p>Menu</button><form popover id=p><button>Send</button></form>`,
		`{"op": "click_button", "text": "Menu"}, ` + send, `submitted: true`},
	{"a label is clicked", `<form><input type=checkbox name=t id=t><label for=t>Terms</label></form>`,
		`{"op": "click", "text": "Terms"}, ` + submit, `entries: ["t","on"]`},
	{"keys find the elements", `<form><input name=mail><button id=go>Go</button></form>`,
		`{"op": "fill_in", "key": "mail", "value": "a"}, {"op": "click", "key": "go"}`, `entries: ["mail","a"]`},
	{"a key is strict", `<form><input name=mail><input name=mail></form>`, `{"op": "fill_in", "key": "mail", "value": "a"}`, `error: ambiguous at step 0`},
	{"a selector enters a shadow root", `<form><x-a><template shadowrootmode=open><p><input aria-label=A></template></x-a><input aria-label=A></form>`,
		`{"op": "fill_in", "label": "A", "selector": "form x-a > p input", "value": "a"}, ` + submit, `submitted: true`},
	{"a selector stays below its scope", `<form><p><input aria-label=A></form>`,
		`{"op": "within", "mode": "push", "selector": "p"}, {"op": "fill_in", "label": "A", "selector": "p input", "value": "a"}`, `error: not_found at step 1`},
	{"a hover opens a menu", hoverMenu, `{"op": "hover", "text": "More"}, ` + send, `submitted: true`},
	{"a click elsewhere closes it", hoverMenu, `{"op": "hover", "text": "More"}, {"op": "click", "text": "Away"}, ` + send, `error: not_found at step 2`},
	{"a double click undoes itself", `<form><input type=checkbox name=c aria-label=C checked></form>`,
		`{"op": "double_click", "label": "C"}, ` + submit, `entries: ["c","on"]`},
	{"a right click submits nothing", `<form><button>Send</button></form>`, `{"op": "right_click", "role": "button"}`, `submitted: false`},
	{"Enter presses the default button", `<form><input name=q aria-label=Q><input><button name=b value=1>Send</button></form>`,
		`{"op": "fill_in", "label": "Q", "value": "a"}, {"op": "press", "keys": "Enter"}, {"op": "wait_for", "label": "Q"}`, `entries: ["b","1"]`},
	{"with none, it sends a lone field", `<form><input name=q aria-label=Q></form>`, `{"op": "press", "label": "Q", "keys": "Enter"}`, `submitted: true`},
	{"and not one of two", `<form><input aria-label=Q><input></form>`, `{"op": "press", "label": "Q", "keys": "Enter"}`, `submitted: false`},
	{"Space ticks a box", `<form><input type=checkbox name=c aria-label=C></form>`,
		`{"op": "press", "label": "C", "keys": "Space"}, ` + submit, `entries: ["c","on"]`},
	{"Escape closes a dialog", `<button commandfor=d command=show-modal>Open</button><dialog id=d>Wait</dialog><form><button>Send</button></form>`,
		`{"op": "click_button", "text": "Open"}, {"op": "press", "keys": "Escape"}, {"op": "wait_for", "text": "Wait", "state": "hidden"}, ` + send, `submitted: true`},
	{"one of several will do", `<p hidden>a</p><p>b`, `{"op": "wait_for", "selector": "p"}, {"op": "wait_for", "selector": "i", "state": "detached"},
		{"op": "wait_for", "selector": "p", "state": "hidden"}`, `error: not_actionable at step 2`},
	{"locators find the elements", `<form><p>Tea <input name=t></p><p>Cup <input name=c></p></form>`,
		`{"op": "within", "mode": "push", "locator": "locator('p').filter({ hasText: 'cup' })"},
		{"op": "fill_in", "locator": "getByRole('textbox')", "value": "2"}, ` + submit, `entries: ["c","2"]`},
	{"an inert field", `<form inert><input aria-label=A></form>`, `{"op": "fill_in", "label": "A", "value": "a"}`, `error: not_actionable at step 0`},
	{"a missing page", `<p>`, `{"op": "visit", "path": "/../none.html"}`, `error: not_found at step 0`},
	{"an invalid step stops all", `<p>`, send + `, {"op": "check"}`, `error: invalid_step at step 1`},
}

func (c formCase) flowCase() flowCase {
	return flowCase{
		name: c.name,
		flow: `{"initial_path": "/page.html", "map": "keys.json", "steps": [` + c.steps + `], "capture": {"type": "submit_result"}}`,
		files: map[string]string{
			"page.html": "<!doctype html>" + c.page,
			"next.html": "<!doctype html><form><button>Send</button></form>",
			"keys.json": `{"mail": {"tries": [{"type": "name", "name": "mail"}]}, "go": {"tries": [{"type": "id", "id": "none"}, {"type": "id", "id": "go"}]}}`,
		},
	}
}

func TestFormCases(t *testing.T) {
	for _, c := range formCases {
		if got := strings.Join(flow.OutcomeOf(run(t, c.flowCase().save(t), nil)), "\n"); !strings.Contains(got, c.want) {
			t.Errorf("%s: got\n%s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestValuesFromTheEnvironmentAreNotCaptured(t *testing.T) {
	t.Setenv("PIN", "4711")
	c := formCase{page: `<form><input name=pin aria-label=PIN maxlength=3><input name=plain aria-label=Plain></form>`,
		steps: `{"op": "fill_in", "label": "PIN", "value": "${PIN}"}, {"op": "fill_in", "label": "Plain", "value": "$${PIN}"}, ` + submit}
	got := strings.Join(flow.OutcomeOf(run(t, c.flowCase().save(t), nil)), "\n")
	if !strings.Contains(got, `["pin","REDACTED"]`) || !strings.Contains(got, `["plain","${PIN}"]`) {
		t.Errorf("got %s", got)
	}
}

func TestDifferenceMindsOrder(t *testing.T) {
	const want = "--- one\n+++ other\n@@ -1,3 +1,3 @@\n-a\n b\n+a\n c\n"
	if got := flow.Difference("one", flow.Outcome{"a", "b", "c"}, "other", flow.Outcome{"b", "a", "c"}); got != want {
		t.Errorf("got %q", got)
	}
}

func TestStepsAndCapturesBeyondForms(t *testing.T) {
	files := map[string]string{"start.html": `<!doctype html><h1> Total: <b>5</b> </h1><a href="next?at=2&token=abc">Next</a><form><button name=b value=1>Send</button></form>`, "next.html": "<p>"}
	const next = `{"op": "click", "text": "Next"}`
	for _, c := range []struct{ steps, capture, want string }{
		{"", `"selector_text", "selector": "h1, b"`, `text: "Total: 5"`},
		{"", `"selector_text", "selector": "h1", "trim": false, "wait_for_text": "5", "timeout_ms": 9`, `text: " Total: 5 "`},
		{"", `"selector_text", "selector": "h1", "wait_for_text": "6"`, `does not have the text "6"`},
		{next, `"current_path", "wait_for_contains": "at=2"`, `current_path: "/next?at=2\u0026token=REDACTED"`},
		{"", `"current_path", "wait_for_contains": "next"`, "the path is /start"},
		{`{"op": "submit", "locator": "getByRole('button')"}`, `"submit_result"`, `entries: ["b","1"]`},
		{`{"op": "press", "keys": "Ctrl+k"}`, `"current_path"`, `"Ctrl" is no modifier`},
		{`{"op": "press", "keys": "Esc"}`, `"current_path"`, `"Esc" is no key`},
		{`{"op": "hover", "text": "a", "locator": "getByText('a')"}`, `"current_path"`, "takes one of"},
		{`{"op": "hover", "locator": "getByText(name)"}`, `"current_path"`, "step 0: "},
	} {
		text := `{"initial_path": "/start", "timeout_ms": 500, "steps": [` + c.steps + `], "capture": {"type": ` + c.capture + "}}"
		captured, err := run(t, flowCase{flow: text, files: files}.save(t), nil)
		if got := fmt.Sprint(flow.OutcomeOf(captured, err), err); !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s", c.steps, c.capture, got)
		}
	}
}

func TestAStepThatOnlyABrowserCanDecideSaysSo(t *testing.T) {
	c := formCase{page: `<style>button { display: none; @container (width > 1px) { display: block } }</style><button>Send</button>`, steps: send}
	_, err := run(t, c.flowCase().save(t), nil)
	if failed, ok := errors.AsType[*flow.Error](err); !ok || !strings.Contains(failed.Uncertain, "@container") {
		t.Errorf("got %v", err)
	}
}
