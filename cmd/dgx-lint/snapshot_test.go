package main

import (
	"io"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
)

// agree checks that the live page at / and its snapshot both give the wanted paths, and returns the snapshot.
func (s *testSite) agree(selectors string, want map[string]string) string {
	s.Helper()
	s.write("m.json", selectors)
	s.expect(exitClean, "snapshot", "$SITE/", "-o", "$DIR/saved.html", "--retry-timeout", "0s")
	for _, from := range []string{"--url=$SITE/", "-s=$DIR/saved.html"} {
		if got := s.matches(exitClean, "$DIR/m.json", from); !maps.Equal(got, want) {
			s.Errorf("with %s\n got %q\nwant %q", from, got, want)
		}
	}
	return s.read("saved.html")
}

func TestRootsAndFramesNestInAnyOrder(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/{$}", `<x-a></x-a><x-b></x-b><script>
		document.querySelector('x-a').attachShadow({mode: 'open'}).innerHTML = '<iframe aria-label="One" src="$OTHER/one"></iframe>';
		let deep = document.querySelector('x-b');
		for (let i = 0; i < 250; i++) deep = deep.appendChild(document.createElement('span'));
		deep.attachShadow({mode: 'closed'}).innerHTML = '<p><template shadowrootmode="open"></template></p><slot name="shown"></slot><x-c></x-c>';
		deep.innerHTML = '<button slot="shown">Pay</button><button>Pay</button>';
		const inner = document.body.appendChild(document.createElement('div')).attachShadow({mode: 'closed'});
		inner.appendChild(document.createElement('div')).attachShadow({mode: 'closed'}).innerHTML = '<b>Twice closed</b>';
	</script>`)
	s.serve("/one", `<div><template shadowrootmode="open"><iframe aria-label="Two" src="$SITE/two"></iframe></template></div>`)
	s.HandleFunc("/two", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<p class="QUIRK"><iframe sandbox srcdoc="<form><input name=firstChild><input name=attributes><button>Deep</button>"></iframe>`)
	})
	const one = "/x-a[1]/#shadow-root/iframe[1]"
	const two = one + "/#document/div[1]/#shadow-root/iframe[1]"
	saved := s.agree(`{
		"pay": {"tries": [{"type": "role", "role": "button", "name": "Pay"}]},
		"one": {"tries": [{"type": "label", "label": "One"}]},
		"two": {"scopeKey": "one", "tries": [{"type": "label", "label": "Two"}]},
		"three": {"scopeKey": "two", "tries": [{"type": "css", "css": ".quirk iframe"}]},
		"deep": {"scopeKey": "three", "tries": [{"type": "text", "text": "Deep"}]}}`, map[string]string{
		"pay": "/x-b[1]" + strings.Repeat("/span[1]", 250) + "/button[1]", "one": one, "two": two,
		"three": two + "/#document/p[1]/iframe[1]", "deep": two + "/#document/p[1]/iframe[1]/#document/form[1]/button[1]",
	})
	if s.has(saved, "Twice closed"); strings.Count(saved, `shadowrootmode="closed"`) != 3 {
		t.Errorf("closed roots are missing from\n%s", saved)
	}
}

func TestSlotsThatAScriptAssigns(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/{$}", `<div id="host"><button>A</button> <button>B</button></div><script>
		const root = host.attachShadow({mode: 'open', slotAssignment: 'manual'});
		root.innerHTML = '<slot></slot><h1><slot name="other"></slot></h1>';
		root.querySelector('h1 slot').assign(host.lastChild);
	</script>`)
	s.agree(`{"shown": {"tries": [{"type": "role", "role": "button"}]}, "title": {"tries": [{"type": "role", "role": "heading", "name": "B"}]}}`,
		map[string]string{"shown": "/div[1]/button[2]", "title": "/div[1]/#shadow-root/h1[1]"})
}

func TestStylesFromEverySourceAreSaved(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/far.css", `@import "deep/imported.css" layer(base) (min-width: 100px); .far { display: none }`)
	s.serve("/deep/imported.css", `@import url(../far.css); .imported { display: none }`)
	s.serve("/near.css", `.near { display: none } .shown::after { content: "</style>" }`)
	s.serve("/off.css", `.shown { display: none }`)
	s.serve("/{$}", `<link rel="stylesheet" href="$OTHER/far.css"><link rel="stylesheet" href="/near.css"><link rel="stylesheet" href="/off.css" id="off">
		<style id="grown">.fading { animation: fade 60s forwards } @keyframes fade { to { visibility: hidden } }
			main { container-type: inline-size } @container (min-width: 100px) { .contained { display: none } }
			x-late:not(:defined) { display: none }</style>
		<main><a href="" class="far">a</a><a href="" class="imported">a</a><a href="" class="near">a</a><a href="" class="inserted">a</a>
		<a href="" class="adopted">a</a><a href="" class="fading">a</a><a href="" class="contained">a</a><a href="" class="shown">a</a></main>
		<x-late><div popover><a href="">b</a></div></x-late>
		<script>
			off.sheet.disabled = true;
			grown.sheet.insertRule('.inserted { display: none }');
			document.adoptedStyleSheets = [new CSSStyleSheet()];
			document.adoptedStyleSheets[0].replaceSync('.adopted { display: none }');
			customElements.define('x-late', class extends HTMLElement {});
			document.querySelector('[popover]').showPopover();
		</script>`)
	saved := s.agree(`{
		"links": {"tries": [{"type": "role", "role": "link"}]},
		"named": {"tries": [{"type": "role", "role": "link", "name": "a</style>"}]},
		"open": {"tries": [{"type": "css", "css": "x-late:defined > :popover-open"}]},
		"off": {"tries": [{"type": "css", "css": "link + link + link[rel=stylesheet]"}]}}`, map[string]string{
		"links": "/main[1]/a[8] /x-late[1]/div[1]/a[1]", "named": "/main[1]/a[8]", "open": "/x-late[1]/div[1]", "off": "/html[1]/head[1]/link[3]",
	})
	s.has(saved, ".far {", "@media (min-width: 100px) {\n@layer base {", ".imported {", ".near {", ".inserted {", ".adopted {")
	if pinned := strings.Count(saved, `"styles":`); pinned != 2 {
		t.Errorf("%d elements have the browser's style noted, and only the animated and the contained one need it\n%s", pinned, saved)
	}
}

func TestFormStateIsKeptAndPasswordsAreNot(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/{$}", `<form><input type="checkbox" checked><input type="checkbox"><input type="radio" name="r" checked><input type="radio" name="r">
		<select><option>a<option>b</select><input required><textarea required></textarea><input type="password"></form>
		<script>
			const [on, off, , radio, list, text, area, password] = document.forms[0];
			on.checked = false; off.checked = radio.checked = true; list.value = 'b';
			text.value = area.value = 'typed'; password.value = 'correct' + 'horse';
		</script>`)
	saved := s.agree(`{
		"checked": {"tries": [{"type": "css", "css": ":checked"}]},
		"written": {"tries": [{"type": "css", "css": "[checked], [selected], [value]"}]},
		"filled": {"tries": [{"type": "css", "css": "[required]:valid"}]}}`, map[string]string{
		"checked": "/form[1]/input[2] /form[1]/input[4] /form[1]/select[1]/option[2]",
		"written": "/form[1]/input[1] /form[1]/input[3]", "filled": "/form[1]/input[5] /form[1]/textarea[1]",
	})
	s.has(saved, `<option selected=""`, `value="typed"`)
	s.lacks(saved, "horse")
}

func TestRefreshKeepsTheOldFileOfAPageThatFails(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var later atomic.Bool
	s.HandleFunc("/{page}", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !later.Load():
			_, _ = io.WriteString(w, `<!doctype html><button onclick="pay()">Pay</button><p class="who">Ann</p>`)
		case r.PathValue("page") == "a":
			http.Error(w, "down", http.StatusBadGateway)
		default:
			_, _ = io.WriteString(w, `<!doctype html><button>Buy</button>`)
		}
	})
	s.write("m.json", `{"pay": {"tries": [{"type": "role", "role": "button", "name": "Pay"}]}, "who": {"tries": [{"type": "text", "text": "Ann"}]}}`)
	s.write("dgx-lint.json", `{"live": {"retryTimeout": 0}, "maps": [{"files": ["m.json"], "pages": [
		{"name": "a", "url": "$SITE/a", "snapshot": "a.html", "live": {"redact": [".who"]}},
		{"name": "b", "url": "$SITE/b", "snapshot": "b.html", "keys": ["pay"]}]}]}`)
	const config = "--config=$DIR/dgx-lint.json"
	_, stderr := s.expect(exitClean, "snapshot", config)
	s.has(stderr, `a.html: "who" resolves on the live page but misses on the snapshot`)
	before := s.read("a.html")

	later.Store(true)
	s.findings(exitFailure, "selector-miss:pay snapshot-stale:pay", config, "--live")
	_, stderr = s.expect(exitFailure, "snapshot", config, "--force")
	s.has(stderr, "a.html is not saved: $SITE/a: the server answered 502")
	if s.has(s.read("b.html"), "Buy"); s.read("a.html") != before {
		t.Error("the old snapshot has changed")
	}
}

func TestSnapshotWritesOnlyPagesOfTheProject(t *testing.T) {
	t.Parallel()
	s := &testSite{T: t, dir: t.TempDir()}
	for snapshot, want := range map[string]string{"../out.html": "outside the project", "Makefile": "ends in .html", "*.html": "one file"} {
		s.write("dgx-lint.json", `{"maps": [{"files": ["m.json"], "pages": [{"url": "http://127.0.0.1", "snapshot": "`+snapshot+`"}]}]}`)
		_, stderr := s.expect(exitFailure, "snapshot", "--config=$DIR/dgx-lint.json")
		s.has(stderr, want)
	}
}
