package extent_test

import (
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

func TestVisibilityFromStylesAndContent(t *testing.T) {
	type answer struct{ visible, sure bool }
	yes, likely, unlikely, no := answer{true, true}, answer{true, false}, answer{false, false}, answer{false, true}
	for markup, want := range map[string]answer{
		`<p id=it><b>Pay</b></p>`: yes,
		`<input id=it>`:           yes,
		`<i id=it style="display: block; width: 2em; height: 9px">`:                  yes,
		`<p id=it style="overflow: hidden"><b style="float: left">a`:                 yes,
		`<p id=it style="display: contents">Pay`:                                     yes,
		`<p id=it style="padding: 4px"></p>`:                                         likely,
		`<style>i::before { content: "★" }</style><i id=it></i>`:                     likely,
		`<p id=it style="transform: scale(0)">Pay`:                                   unlikely,
		`<svg><line id=it x1=1 x2=1 y2=9 /></svg>`:                                   unlikely,
		`<p id=it> <span></span> </p>`:                                               no,
		`<p id=it><b style="float: left">Pay`:                                        no,
		`<p id=it><b style="position: absolute">Pay`:                                 no,
		`<p id=it style="max-height: 0; overflow: hidden">Pay`:                       no,
		`<p style="visibility: hidden"><b id=it>Pay`:                                 no,
		`<select><option id=it>Small</select>`:                                       no,
		`<svg><defs><circle id=it r=4 /></defs></svg>`:                               no,
		`<style>:root { --size: 0 }</style><p id=it style="height: var(--size)">Pay`: no,
	} {
		handle, err := snapshots.Parse("page.html", []byte("<!doctype html>"+markup))
		if err != nil {
			t.Fatal(err)
		}
		p := bridge.Page(handle)
		if visible, sure := p.Visible(p.DOM().Top().ElementByID("it")); (answer{visible, sure}) != want {
			t.Errorf("%s: got %v and sure %v, want %+v", markup, visible, sure, want)
		}
	}
}
