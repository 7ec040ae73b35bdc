package validate

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

func TestASoundMemberHidesNoMistakeInALikeOne(t *testing.T) {
	doc, err := jsondoc.Parse(&source.File{Text: `{"a": ["x", 1], "b": ["y", 1], "c": ["", 1], "d": ["x", 2], "e": ["xy", 1]}`})
	if err != nil {
		t.Fatal(err)
	}
	for items, want := range map[string]string{
		`{"minLength": 1, "maximum": 1}`: "/c/0 /d/1",
		`{"enum": ["x", "xy", 1, 2]}`:    "/b/0 /c/0",
		`{"pattern": "^x"}`:              "/b/0 /c/0",
		`{"minLength": 2}`:               "/a/0 /b/0 /c/0 /d/0",
		`{"maxLength": 1}`:               "/e/0",
	} {
		var got []string
		for _, p := range Check(`{"$schema": "http://json-schema.org/draft-07/schema#", "additionalProperties": {"items": `+items+`}}`, doc.Root) {
			got = append(got, p.Value.Pointer())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", items, got, want)
		}
	}
}

func TestAFloodOfMistakesIsRefused(t *testing.T) {
	doc, err := jsondoc.Parse(&source.File{Text: "[0" + strings.Repeat(",0", maxValues) + "]"})
	if err != nil {
		t.Fatal(err)
	}
	if problems := Check(`{"additionalProperties": false, "type": "object"}`, doc.Root); len(problems) != 1 || !strings.Contains(problems[0].Message, "500,000 values") {
		t.Errorf("got %d problems", len(problems))
	}
}
