package aria_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

func elementX(t *testing.T, markup string) (*aria.Semantics, *dom.Node) {
	t.Helper()
	page := domtest.Parse(t, "<!doctype html>"+markup)
	return aria.New(page, style.NewCascade(page, style.Options{Width: 1280, Height: 720})), domtest.ByID(t, page, "x")
}

func TestRolesAreSorted(t *testing.T) {
	if !slices.IsSorted(aria.Roles()) {
		t.Error("IsRole needs them in order")
	}
}

func TestRole(t *testing.T) {
	for markup, want := range map[string]string{
		`<a id=x>`:                                          "",
		`<a id=x href role=none>`:                           "link",
		`<p id=x role="fancy TAB">`:                         "tab",
		`<img id=x alt>`:                                    "presentation",
		`<img id=x alt tabindex=0>`:                         "img",
		`<input id=x type=SEARCH>`:                          "searchbox",
		`<input id=x list=l><datalist id=l>`:                "combobox",
		`<select id=x size=2>`:                              "listbox",
		`<ul role=none><li id=x>`:                           "none",
		`<article><header id=x>`:                            "",
		`<article role=group><header id=x>`:                 "banner",
		`<section id=x aria-label=a>`:                       "region",
		`<table role=grid><td id=x>`:                        "gridcell",
		`<table><th id=x>a<td>b`:                            "rowheader",
		`<table><th id=x>a`:                                 "",
		`<fieldset disabled><button id=x role=none>`:        "none",
		`<fieldset disabled><legend><input id=x role=none>`: "textbox",
	} {
		if page, x := elementX(t, markup); page.Role(x) != want {
			t.Errorf("%s: got %q, want %q", markup, page.Role(x), want)
		}
	}
}

func TestName(t *testing.T) {
	for markup, want := range map[string]string{
		`<button id=x> Pay&nbsp; <b>n</b>o&shy;w<div>today</div></button>`:                          "Pay now today",
		`<button id=x aria-labelledby="b x" aria-label=Remove></button><i id=b hidden>Tea</i>`:      "Tea Remove",
		`<a id=x href aria-labelledby=y>a</a><i id=y aria-labelledby=x>b</i>`:                       "b",
		`<a id=x href aria-owns=y>a</a><i id=y aria-owns=x>b</i>`:                                   "ab",
		`<label for=x>Buy <input value=3> <select><option>teas</select></label><input id=x>`:        "Buy 3 teas",
		`<input id=x placeholder=Find>`:                                                             "Find",
		`<input id=x type=submit>`:                                                                  "Submit",
		`<a id=x href title=Home><i hidden>a</i> </a>`:                                              "Home",
		`<a id=x href><svg><title>Cart</title></svg></a>`:                                           "Cart",
		`<fieldset id=x><legend>Size</legend>a</fieldset>`:                                          "Size",
		`<style>a::before{content:"\2192  "}a::after{content:"x"/" to/fro"}</style><a id=x href>go`: "→ go to/fro",
		`<p id=x role=button><template shadowrootmode=open>[<slot></slot>]</template>a</p>`:         "[ a ]",
		`<p id=x aria-label=a>`:                                                                     "",
	} {
		if page, x := elementX(t, markup); page.Name(x) != want {
			t.Errorf("%s: got %q, want %q", markup, page.Name(x), want)
		}
	}
}

func TestHidden(t *testing.T) {
	for markup, want := range map[string]bool{
		`<p aria-hidden=TRUE><a id=x>`:                                     true,
		`<p style="visibility:hidden"><a id=x style="visibility:visible">`: false,
		`<details><summary id=x>`:                                          false,
		`<details><summary></summary><a id=x>`:                             true,
		`<dialog><a id=x>`:                                                 true,
		`<select><option id=x>`:                                            false,
		`<video><a id=x>`:                                                  true,
		`<p style="content-visibility:hidden"><a id=x>`:                    true,
		`<a id=x style="display:contents">text`:                            false,
		`<a id=x style="display:contents">`:                                true,
		`<p><template shadowrootmode=open></template><a id=x>`:             true,
	} {
		if page, x := elementX(t, markup); page.Hidden(x) != want {
			t.Errorf("%s: hidden is %v", markup, !want)
		}
	}
}

func TestNameIfShown(t *testing.T) {
	if page, x := elementX(t, `<button id=x hidden>Pay</button>`); page.Name(x) != "" || page.NameIfShown(x) != "Pay" {
		t.Errorf("got %q and %q", page.Name(x), page.NameIfShown(x))
	}
}

func TestALongChainOfOwnersEnds(t *testing.T) {
	var markup strings.Builder
	markup.WriteString(`<a id=x href aria-owns=n0>go</a>`)
	for i := range 20_000 {
		markup.WriteString(`<i id=n` + strconv.Itoa(i) + ` aria-owns=n` + strconv.Itoa(i+1) + `></i>`)
	}
	if page, x := elementX(t, markup.String()); page.Name(x) != "go" {
		t.Errorf("got %q", page.Name(x))
	}
}
