package extract

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// unpack writes the files of an archive, and returns the source files among them.
func unpack(t *testing.T, archive *txtar.Archive) (inputs []Input) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := txtar.Write(archive, "."); err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		if IsSource(file.Name) {
			inputs = append(inputs, Input{Text: source.Decode(file.Name, file.Data)})
		}
	}
	return inputs
}

// TestLocators reads each project of testdata. The locators that start on a line are listed after "=>" at its end.
func TestLocators(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for name, lineEnd := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
			t.Run(filepath.Base(path)+"/"+name, func(t *testing.T) {
				archive := txtar.Parse(data)
				for i, file := range archive.Files {
					archive.Files[i].Data = []byte(strings.ReplaceAll(string(file.Data), "\n", lineEnd))
				}
				for _, file := range Read(unpack(t, archive), nil) {
					compareLines(t, file)
				}
			})
		}
	}
}

func compareLines(t *testing.T, file *File) {
	t.Helper()
	if file.Err != nil {
		t.Fatalf("%s: %v", file.Text.Name, file.Err)
	}
	got := map[int][]string{}
	for _, l := range file.Locators {
		line := file.Text.Position(l.At.Span.Start).Line
		listed := fmt.Sprintf("%s %s", l, l.Use.Expect())
		if strings.HasPrefix(filepath.Base(file.Text.Name), "api") {
			listed += remarksOn(l)
		}
		got[line] = append(got[line], listed)
		if l.Compiled.Err != nil {
			t.Errorf("%s:%d: %v", file.Text.Name, line, l.Compiled.Err)
		}
	}
	for i, line := range strings.Split(file.Text.Text, "\n") {
		want := ""
		for _, opener := range []string{"// => ", "# => "} {
			if _, listed, found := strings.Cut(line, opener); found {
				want = strings.TrimSpace(listed)
			}
		}
		if joined := strings.Join(got[i+1], "; "); joined != want {
			t.Errorf("%s:%d:\n got %s\nwant %s", file.Text.Name, i+1, joined, want)
		}
	}
}

func readOne(t *testing.T, name, text string) *File {
	t.Helper()
	t.Chdir(t.TempDir())
	return Read([]Input{{Text: source.Decode(name, []byte(text))}}, nil)[0]
}

func TestEachPartKnowsWhereItIsWritten(t *testing.T) {
	for _, c := range []struct{ name, text, chain, written string }{
		{"a.ts", "const é = '😀'; await (x as T).f(); await page.locator('#a\\u00e9 .mark').click()", "page.locator('#a\\u00e9 .mark')", ".mark"},
		{"a.ts", "page.locator(`#${f(() => { return {} })} .mark`)!.first()", "page.locator(`#${f(() => { return {} })} .mark`)!.first()", ".mark"},
		{"a.ts", "page.locator('#a ' +\n  \".m\\x61rk\")", "page.locator('#a ' +\n  \".m\\x61rk\")", `.m\x61rk`},
		{"a.tsx", "for (const a of b) { try { <p>\u2028{x}</p> } finally { page\n.locator('.mark') } }", "page\n.locator('.mark')", ".mark"},
		{"a.js", "switch (a) { case 1: cy.get({ a }.b).find('[x] .mark') }", "cy.get({ a }.b).find('[x] .mark')", ".mark"},
		{"a.py", "page.locator(f'#{a!r}{{}} ' r\".mark\").first.click()", "page.locator(f'#{a!r}{{}} ' r\".mark\").first", ".mark"},
		{"A.java", `class A { By b = By.cssSelector("[a=\"b\"] .mark"); /* selenium */ }`, `By.cssSelector("[a=\"b\"] .mark")`, ".mark"},
	} {
		l := readOne(t, c.name, c.text).Locators[0]
		if got := c.text[l.At.Span.Start:l.At.Span.End]; got != c.chain {
			t.Errorf("the chain of %s is at %s", c.text, got)
		}
		var got string
		for _, made := range l.Calls {
			if text := made.Arg(0); text != nil && strings.Contains(text.Text.Value, ".mark") {
				start := strings.Index(text.Text.Value, ".mark")
				span := text.Text.Place(start, start+len(".mark")).Span
				got = c.text[span.Start:span.End]
			}
		}
		if got != c.written {
			t.Errorf("the class of %s is at %q", c.text, got)
		}
	}
}

func TestOnlyTheSelectorOfAnImpliedCallIsReplaced(t *testing.T) {
	for text, want := range map[string]string{
		"Cypress.$('.old')":    "Cypress.$('#new')",
		"page.click('.old')":   "page.click('#new')",
		"page.locator('.old')": "page.locator('#new')",
	} {
		l := readOne(t, "a.js", text).Locators[0]
		selector := call.Value{Kind: call.String, Text: call.Text{Value: "#new"}}
		edit := l.Replace(l.Calls[0].At, call.Chain{{Name: l.Calls[0].Name, Args: []call.Value{selector}}})
		if got := text[:edit.Span.Start] + edit.Text + text[edit.Span.End:]; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASettingHoldsForItsOwnFramework(t *testing.T) {
	inputs := unpack(t, txtar.Parse([]byte(`
-- a.test.js --
import { screen } from '@testing-library/dom'
screen.getByTestId('a')
-- a.cy.js --
cy.findByTestId('a')
-- a.spec.js --
test('', ({ page }) => page.getByTestId('a'))
-- .git/HEAD --
-- playwright.config.js --
export default { use: { testIdAttribute: 'data-pw' } }
-- cypress/support/e2e.js --
configure({ testIdAttribute: 'data-cy' })
`)))
	files := Read(inputs, nil)
	for i, want := range []string{"", "data-cy", "data-pw"} {
		if got := files[i].Locators[0].TestIDAttribute; got != want {
			t.Errorf("%s: got %q, want %q", files[i].Text.Name, got, want)
		}
	}
}

func TestAFileThatDoesNotParseSaysWhere(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.ts", "let a = 1\nlet b = (", "2: unexpected end of file"},
		{"a.py", "a = 1\nb = 'x\n", "2: the string is not closed"},
		{"a.py", "a = f(1]\n", `1: "(" is not closed`},
		{"A.java", "class A {\n}}", `2: "}" closes nothing`},
		{"A.cs", "class A {\n var a = @\"b\"\"; }", "2: the string is not closed"},
		{"a.go", "package a\nfunc f() { g( }", "2: expected operand, found '}'"},
		{"a.go", "package a\nvar a = " + strings.Repeat("!", 5000) + "b", "1: it nests more than 1000 levels deep"},
		{"a.robot", "*** Keywords ***\nA\n" + strings.Repeat("  TRY\n", 1001), "1002: it has more than 1000 cells in a row, or levels of blocks"},
		{"a.js", strings.Repeat("(", 100_000), "1: it nests more than 1000 levels deep"},
		{"a.js", strings.Repeat("!", 600_000), "1: it goes on for more than 50000 tokens without a semicolon or a comma"},
		{"a.py", strings.Repeat("[", 100_000), "1: it nests more than 1000 levels deep"},
	} {
		file := readOne(t, c.name, c.text)
		if file.Err == nil {
			t.Fatalf("%.40q parses", c.text)
		}
		if got := fmt.Sprintf("%d: %v", file.Text.Position(file.Err.Offset).Line, file.Err); got != c.want {
			t.Errorf("%.40q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestWhatDoublesAtEachStepEnds(t *testing.T) {
	for _, step := range []string{"const v%[2]d = v%[1]d + v%[1]d\n", "const v%[2]d = () => v%[1]d() + v%[1]d()\n", "const v%[2]d = page.locator('a').or(v%[1]d).or(v%[1]d)\n"} {
		text := "const v0 = 'a'\n"
		for i := range 80 {
			text += fmt.Sprintf(step, i, i+1)
		}
		locators := readOne(t, "a.js", text+"page.locator(v80).and(v80())").Locators
		if last := locators[len(locators)-1]; last.IsKnown() {
			t.Errorf("%s is known: %.80s", step, last)
		}
	}
}

func FuzzRead(f *testing.F) {
	names := []string{"a.tsx", "a.py", "A.java", "A.cs", "a.go", "a.robot"}
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, _ := txtar.ParseFile(path)
		for _, file := range archive.Files {
			f.Add(string(file.Data))
		}
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range names {
			file := Read([]Input{{Text: source.Decode(filepath.Join(dir, name), []byte(text))}}, nil)[0]
			for _, l := range file.Locators {
				for _, made := range l.Calls {
					l.Replace(made.At, l.Calls[len(l.Calls)-1:])
				}
				for _, place := range append(placesOf(l.Calls[len(l.Calls)-1]), l.At) {
					if span := place.Span; span.Start < 0 || span.Start > span.End || span.End > len(file.Text.Text) {
						t.Fatalf("%s has the span %v", l, span)
					}
				}
			}
		}
	})
}
