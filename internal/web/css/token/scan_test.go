package token

import (
	"slices"
	"testing"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]Token{
		`\31 a\:b`:       {Kind: Ident, Value: "1a:b"},
		`--`:             {Kind: Ident, Value: "--"},
		`\0\d800`:        {Kind: Ident, Value: "\ufffd\ufffd"},
		"'a\\\nb\\22 c'": {Kind: String, Value: `ab"c`},
		`"open`:          {Kind: String, Value: "open"},
		`URL( a\)b )`:    {Kind: URL, Value: "a)b"},
		`url(a b)`:       {Kind: Bad, Value: "ab"},
		`#1a`:            {Kind: Hash, Value: "1a"},
		`#a`:             {Kind: Hash, Value: "a", ID: true},
		`@media`:         {Kind: AtKeyword, Value: "media"},
		`+2n-1`:          {Kind: Dimension, Value: "n-1", Number: 2, Integer: true, Signed: true},
		`1.5e2%`:         {Kind: Percentage, Number: 150},
	} {
		want.End = len(text)
		if got := (Scanner{Text: text}).PeekSolid(); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestSplitSkipsWhatIsEnclosed(t *testing.T) {
	want := []string{`a(,[,)])`, `"),"`, `/*,*/\,`, `url(/*,")`, ``}
	if got := Split(`a(,[,)]),"),",/*,*/\,,url(/*,"),`); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
