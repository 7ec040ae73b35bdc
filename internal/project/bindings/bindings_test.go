package bindings

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// entries reads words such as name=locator@page, of which the name and the page may be left out.
func entries(text string) (list []Entry) {
	for word := range strings.FieldsSeq(text) {
		var e Entry
		if name, rest, isNamed := strings.Cut(word, "="); isNamed {
			e.Declared, word = name, rest
		}
		locator, page, _ := strings.Cut(word, "@")
		e.Locator, e.Pages = locator, strings.Fields(page)
		list = append(list, e)
	}
	return list
}

func TestALocatorKeepsItsPagesThroughAnEdit(t *testing.T) {
	// other is the record of a second file, and otherNow what that has now; with none it is gone.
	tests := []struct{ name, recorded, other, otherNow, now, want string }{
		{name: "moved", recorded: "a@1 b@2", now: "b a", want: "2,1"},
		{name: "edited between its neighbours", recorded: "a@1 b@2 c@3", now: "a x c", want: "1,2,3"},
		{name: "edited and moved under its name", recorded: "pay=a@1 b@2", now: "b new pay=x", want: "2,,1"},
		{name: "new", recorded: "a@1 b@2", now: "a x b", want: "1,,2"},
		{name: "deleted", recorded: "a@1 b@2", now: "b", want: "2"},
		{name: "a slip beside a new one", recorded: "a@1 t('Orders')@2 c@3", now: "a x t('Odrers') c", want: "1,,2,3"},
		{name: "two in the place of one", recorded: "a@1 b@2 c@3", now: "a x y c", want: "1,,,3 lost"},
		{name: "one text on two pages", recorded: "a@1 b@2 a@3", now: "x a y b a", want: ",1,,2,3"},
		{name: "one text on two pages, and no place to tell by", recorded: "a@1 a@3", now: "a", want: " lost"},
		{name: "one text twice on one page", recorded: "a@1 a@1", now: "a", want: "1"},
		{name: "renamed and edited", other: "a@1 b@2 c@3", now: "a x c", want: "1,2,3"},
		{name: "renamed, with a slip in its only locator", other: "t('Orders')@1", now: "t('Order')", want: "1"},
		{name: "renamed, and edited past telling", other: "a@1 b@2 c@3", now: "a x y c", want: "1,,,3 lost"},
		{name: "a new file beside a deleted one", other: "a@1 b@2 c@3", now: "x y a", want: ",,"},
		{name: "moved from another file", recorded: "d@4", other: "a@1 b@2 c@3", otherNow: "a", now: "d b c", want: "4,2,3"},
		{name: "copied from another file", other: "a@1 b@2", otherNow: "a b", now: "a b", want: ","},
	}
	for _, test := range tests {
		dir := t.TempDir()
		if test.otherNow != "" {
			if err := os.WriteFile(filepath.Join(dir, "other"), nil, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		file := &File{Sources: map[string][]Entry{"own": entries(test.recorded), "other": entries(test.other)}}
		followed := NewFollower(file, dir, func(string) []Entry { return entries(test.otherNow) }).Follow("own", entries(test.now))
		var pages []string
		for _, e := range followed.Entries {
			pages = append(pages, strings.Join(e.Pages, " "))
		}
		got := strings.Join(pages, ",")
		if len(followed.Lost) > 0 && len(followed.Unknown) > 0 {
			got += " lost"
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func load(t *testing.T, text string) (*File, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), FileName)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestBindingsAreReadAsTheyWereWritten(t *testing.T) {
	want := &File{Version: version, Snapshots: []string{"cart.html"}, Sources: map[string][]Entry{
		"../cart.ts": {{Locator: `getByText('say "é"')`, Declared: "quote", Pages: []string{"cart.html"}}, {Locator: "locator(…)"}},
	}}
	for _, text := range []string{string(want.Bytes()), "\uFEFF" + strings.ReplaceAll(string(want.Bytes()), "\n", "\r\n")} {
		if got, err := load(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v and %v", got, err)
		}
	}
}

func TestBadBindingsSayWhatToDo(t *testing.T) {
	for text, want := range map[string]string{
		`<<<<<<< HEAD`:   "write them again",
		`{"version": 2}`: "upgrade it",
		`{"version": 1, "snapshots": ["../index.html"]}`: "write them again",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
