package jsregexp_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/jsregexp"
)

func compile(literal string) (*jsregexp.Regexp, error) {
	last := strings.LastIndex(literal, "/")
	return jsregexp.Compile(literal[1:last], literal[last+1:])
}

func TestMatchesAsJavaScriptDoes(t *testing.T) {
	for _, c := range []struct{ literal, yes, no string }{
		{`/^save$/i`, "SAVE", "save\n"},
		{`/^b$/m`, "a\rb\u2028c", "ab"},
		{`/a.b/`, "a b", "a\rb"},
		{`/a.b/s`, "a\nb", "ab"},
		{`/a\sb/`, "a\u00a0b", "a\u0085b"},
		{`/[^\S\n]/`, "\ufeff", "\n"},
		{`/\d/`, "7", "٧"},
		{`/\W/i`, "é", "sk"},
		{`/caf\b/`, "café", "cafe"},
		{`/(?=c)caf\b/`, "café", "cafe"},
		{`/^(?!Close).*now/`, "Pay now", "Close now"},
		{`/(?<=\$)\d/`, "$4", "€4"},
		{`/(?<q>['"]).\k<q>/`, `"a"`, `"a'`},
		{`/^(a)?b\1$/`, "b", "ab"},
		{`/^..$/`, "😀", "a"},
		{`/^.$/u`, "😀", "ab"},
		{`/😀/`, "a😀", "😁"},
		{`/\ud83d\ude00/u`, "😀", "😁"},
		{`/\u{1F600}/u`, "😀", "u"},
		{`/^\u{2}$/`, "uu", "\x02"},
		{`/\p{Lu}\p{Script=Greek}\P{Letter}/u`, "Éβ1", "Éβx"},
		{`/\p{L}/`, "p{L}", "a"},
		{`/a{,2}]/`, "a{,2}]", "a]"},
		{`/[\w-.]\>\'/`, "->'", "+>'"},
		{`/a[^]|b[]/`, "a\n", "b]"},
		{`/[[:alpha:]]/`, "a]", "b"},
		{`/\101\cJ\8\z/`, "A\n8z", "A\n8"},
		{`/b/y`, "ba", "ab"},
		{`/(?i:a)b/`, "Ab", "AB"},
		{`/^a{1001}$/`, strings.Repeat("a", 1001), "a"},
	} {
		r, err := compile(c.literal)
		if err != nil {
			t.Errorf("%s: %v", c.literal, err)
		} else if !r.Test(c.yes, nil) || r.Test(c.no, nil) || r.String() != c.literal {
			t.Errorf("%s: got %s, which gives %v for %q and %v for %q", c.literal, r, r.Test(c.yes, nil), c.yes, r.Test(c.no, nil), c.no)
		}
	}
}

func TestErrorsPointAtTheCharacter(t *testing.T) {
	for literal, offset := range map[string]int{
		`/a(b/`: 1, `/ab)/`: 2, `/*a/`: 0, `/a**/`: 2, `/a++/`: 2, `/a[b/`: 1, `/[z-a]/`: 1, `/a{2,1}/`: 1, `/(?i)a/`: 0,
		`/(?P<n>a)/`: 0, `/\-/u`: 0, `/a/x`: 2, `/a/ii`: 3, `/^*/`: 1, `/(?<a>.)\k<b>/`: 7,
	} {
		_, err := compile(literal)
		if fault, ok := errors.AsType[*jsregexp.Error](err); !ok || fault.Offset != offset {
			t.Errorf("%s: got %#v, want an error at %d", literal, err, offset)
		}
	}
	for _, literal := range []string{`/\p{Emoji}/u`, `/[\w--\d]/v`} {
		if _, err := compile(literal); !errors.Is(err, jsregexp.ErrUnsupported) {
			t.Errorf("%s: got %v, want it to be unsupported", literal, err)
		}
	}
}

func TestEndlessBacktrackingSpendsTheBudget(t *testing.T) {
	for _, literal := range []string{`/^(a+)+$/`, `/^(?:a|aa)*$/`} {
		t.Run(literal, func(t *testing.T) {
			t.Parallel()
			r, err := compile(literal)
			if err != nil {
				t.Fatal(err)
			}
			b := budget.ForNodes(1)
			if r.Test(strings.Repeat("a", 60)+"!", b); b.Err() == nil {
				t.Error("the budget is not spent")
			}
		})
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`^(?<a>[^\w-]{2,3}|\u{1F600})\k<a>(?!x)`, "iu")
	f.Fuzz(func(t *testing.T, source, flags string) {
		r, err := jsregexp.Compile(source, flags)
		if fault, ok := errors.AsType[*jsregexp.Error](err); ok && (fault.Offset < 0 || fault.Offset > len(source)+len(flags)) {
			t.Fatalf("the error is at %d", fault.Offset)
		}
		if err == nil {
			r.Test("a😀 b", budget.ForNodes(1))
		}
	})
}
