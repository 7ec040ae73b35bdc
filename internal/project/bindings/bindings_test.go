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
	tests := []struct{ name, recorded, now, want string }{
		{"moved", "a@1 b@2", "b a", "2,1"},
		{"edited between its neighbours", "a@1 b@2 c@3", "a x c", "1,2,3"},
		{"edited and moved under its name", "pay=a@1 b@2", "b new pay=x", "2,,1"},
		{"new", "a@1 b@2", "a x b", "1,,2"},
		{"two in the place of one", "a@1 b@2 c@3", "a x y c", "1,,,3"},
		{"one text on two pages", "a@1 b@2 a@3", "a b a", "1,2,3"},
		{"one text on two pages, and no place to tell by", "a@1 a@3", "a", ""},
		{"one text twice on one page", "a@1 a@1", "a", "1"},
	}
	for _, test := range tests {
		var got []string
		for _, pages := range Follow(entries(test.recorded), entries(test.now)) {
			got = append(got, strings.Join(pages, " "))
		}
		if strings.Join(got, ",") != test.want {
			t.Errorf("%s: got %q, want %s", test.name, got, test.want)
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
