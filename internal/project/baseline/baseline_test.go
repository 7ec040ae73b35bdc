package baseline

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/rules"
)

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyCheckedOrDeletedFilesLoseTheirEntries(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.json", "")
	write(t, "b.json", "")
	kept, mended := rules.Finding{File: "a.json", ID: "1"}, rules.Finding{File: "a.json", ID: "2", Key: `say "é"`}
	all := []rules.Finding{kept, mended, {File: "b.json", ID: "1"}, {File: "gone.json", ID: "1"}}
	if err := Empty("accepted.json").Accept(all, nil); err != nil {
		t.Fatal(err)
	}
	b, err := Load("accepted.json")
	if err != nil {
		t.Fatal(err)
	}
	added := rules.Finding{File: "a.json", ID: "3"}
	fresh, stale := b.Filter([]rules.Finding{kept, added}, []string{"a.json"})
	if len(fresh) != 1 || fresh[0].ID != added.ID {
		t.Errorf("the fresh findings are %+v", fresh)
	}
	if want := []Entry{{File: "a.json", Key: mended.Key, ID: "2"}, {File: "gone.json", ID: "1"}}; !slices.Equal(stale, want) {
		t.Errorf("the stale entries are %+v", stale)
	}
	if err := b.Accept([]rules.Finding{added}, []string{"a.json"}); err != nil {
		t.Fatal(err)
	}
	if want := []Entry{{File: "a.json", ID: "3"}, {File: "b.json", ID: "1"}}; !slices.Equal(b.entries, want) {
		t.Errorf("the entries are %+v", b.entries)
	}
}

func TestOnlyADamagedBaselineMayBeWrittenOver(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		text, want string
		damaged    bool
	}{
		{"", "empty", true},
		{"{\"version\": 1, \"accepted\": [\n<<<<<<< HEAD\n", "b.json:2:1", true},
		{`{"pay": {"tries": []}}`, "not a baseline", false},
		{`{"pay": `, "b.json:1:", false},
		{`{"version": 2}`, "version 1 only", false},
		{`{"version": 1, "accepted": [{"file": "a.json"}]}`, `needs "file" and "id"`, false},
	} {
		write(t, "b.json", c.text)
		if _, err := Load("b.json"); err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, ErrDamaged) != c.damaged {
			t.Errorf("%q: got %v", c.text, err)
		}
	}
}
