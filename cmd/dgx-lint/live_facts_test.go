package main

import (
	"io"
	"net/http"
	"testing"
)

func TestWhatScriptsSetWithoutAnAttributeIsKept(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/{$}", `<form><label for="size">Size</label><x-pick id="size" role="slider"></x-pick><input id="code"></form>
		<fieldset disabled><x-pick></x-pick></fieldset><h2 id="title">Basket</h2><x-box></x-box>
		<iframe hidden srcdoc="<button>Pay</button>"></iframe><script>
		customElements.define('x-pick', class extends HTMLElement {
			static formAssociated = true;
			internals = this.attachInternals();
		});
		size.internals.setValidity({valueMissing: true}, 'Pick one');
		size.internals.states.add('fresh');
		code.setCustomValidity('Expired');
		const root = document.querySelector('x-box').attachShadow({mode: 'open'});
		root.appendChild(document.createElement('nav')).ariaLabelledByElements = [title];
	</script>`)
	const size = "/form[1]/x-pick[1]"
	s.agree(`{
		"label": {"tries": [{"type": "label", "label": "Size"}]},
		"name": {"tries": [{"type": "role", "role": "slider", "name": "Size"}]},
		"invalid": {"tries": [{"type": "css", "css": "form:invalid > :invalid"}]},
		"disabled": {"tries": [{"type": "css", "css": "x-pick:disabled"}]},
		"state": {"tries": [{"type": "css", "css": ":state(fresh)"}]},
		"reflected": {"tries": [{"type": "role", "role": "navigation", "name": "Basket"}]},
		"frame": {"tries": [{"type": "css", "css": "iframe"}]},
		"pay": {"scopeKey": "frame", "tries": [{"type": "role", "role": "button"}, {"type": "css", "css": "button"}]}}`, map[string]string{
		"label": size, "name": size, "state": size, "invalid": size + " /form[1]/input[1]", "disabled": "/fieldset[1]/x-pick[1]",
		"reflected": "/x-box[1]/#shadow-root/nav[1]", "frame": "/iframe[1]", "pay": "",
	})
}

func TestXHTMLStaysXML(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/xhtml+xml")
		_, _ = io.WriteString(w, `<html xmlns="http://www.w3.org/1999/xhtml"><head/><body><Card xmlns="urn:cards"/><p/></body></html>`)
	})
	s.agree(`{"card": {"tries": [{"type": "css", "css": "Card, P"}]},
		"p": {"tries": [{"type": "xpath", "xpath": "//p"}, {"type": "css", "css": "p"}]}}`, map[string]string{"card": "/Card[1]", "p": ""})
}

func TestNoOutputHoldsASecret(t *testing.T) {
	s := newSite(t)
	t.Setenv("DGX_TEST_PASSWORD", `Hush@1 "x"!`)
	s.serve("/{$}", `<form action="/home"><label>Kennwort <input type="password" name="k"></label><button>Sign in</button></form>`)
	s.serve("/home", `<h1>Home</h1><p id="echo"></p><input id="shown" type="password"><textarea name="api_key">Hush-area</textarea>
		<a href="/a;jsessionid=Hush1aaaaaaaaaaaaaaa"><img width="9"></a><a href="//u:Hush2@shop.test/b"><img width="9"></a>
		<a href="/c?to=%2F%3Ftoken%3DHush3"><img width="9"></a><x-field type="password" value="Hush"></x-field><script>
		const typed = new URLSearchParams(location.search).get('k');
		echo.textContent = [location.search, encodeURIComponent(typed), JSON.stringify({typed})];
		shown.value = 'Hush';
		shown.type = 'text';
	</script>`)
	s.write("m.json", `{"miss": {"tries": [{"type": "css", "css": "a[href='/a;jsessionid=aaaaaaaaaaaaaaa']"}]}, "all": {"tries": [{"type": "css", "css": "body > :not(h1)"}]}}`)
	s.write("dgx-lint.json", `{"live": {"retryTimeout": 0}, "maps": [{"files": ["m.json"], "pages": [{"url": "$SITE/", "snapshot": "home.html",
		"steps": [{"op": "fill_in", "label": "Kennwort", "value": "${DGX_TEST_PASSWORD}"}, {"op": "click_button", "text": "Sign in"}]}]}]}`)
	s.expect(exitClean, "snapshot", "--config", "$DIR/dgx-lint.json")
	s.has(s.read("home.html"), "?k=REDACTED,REDACTED,")
	suggested, _ := s.expect(exitClean, "suggest", "--url", "$SITE/home", "--retry-timeout", "0s")
	report, _ := s.expect(exitFindings, "check", "--live", "--config", "$DIR/dgx-lint.json", "$DIR/m.json", "--format", "json")
	s.lacks(s.read("home.html")+suggested+report, "Hush", "hush")
}

func TestALabelFollowsAReferenceTarget(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/{$}", `<label for="town">Town</label><div id="town"></div><script>
		town.attachShadow({mode: 'open', referenceTarget: 'a"b'}).innerHTML = '<input><input id=a&quot;b>';
	</script>`)
	const field = "/div[1]/#shadow-root/input[2]"
	s.agree(`{"label": {"tries": [{"type": "label", "label": "Town"}]}, "name": {"tries": [{"type": "role", "role": "textbox", "name": "Town"}]}}`,
		map[string]string{"label": field, "name": field})
}
