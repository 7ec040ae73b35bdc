package syntax_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/reader"
	"github.com/dgx-lint/dgx-lint/internal/extract/script"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// Each call of off() is skipped, and none of on().
func TestIsSkipped(t *testing.T) {
	for _, c := range []struct {
		name, text string
		parse      func(*source.File) (*syntax.Node, *source.SyntaxError)
	}{
		{"a.js", `test.skip('a', () => off()); xit('b', () => off()); it('c', () => on());
			describe.skip.each([1])('d', () => { it('e', () => off()); });
			test('f', () => { test.fixme(); off(); });
			test('g', () => { test.skip(isMobile, 'narrow'); on(); });
			test('h', () => { if (isMobile) test.skip(); on(); });
			test('i', () => { isMobile && test.skip(); on(); });`, script.Parse},
		{"a.py", `
@pytest.mark.skip(reason="slow")
def test_a(): off()
@pytest.mark.skipif(mobile)
def test_b(): on()
@unittest.skip("slow")
class C:
    def test_c(self): off()
class D:
    @skip
    def test_d(self): off()
    def test_e(self):
        if mobile: pytest.skip("narrow")
        on()
    def test_f(self):
        self.skipTest("slow")
        off()
`, reader.Python},
		{"A.java", `class A { @Disabled @Test void a() { off(); } @Test void b() { on(); } } @Ignore("slow") class B { void c() { off(); } }`, reader.Java},
	} {
		root, err := c.parse(&source.File{Name: c.name, Text: c.text})
		if err != nil {
			t.Fatal(err)
		}
		skipped := 0
		root.Walk(func(n *syntax.Node) bool {
			if n.Callee() == "on" && n.IsSkipped() {
				t.Errorf("%s: the call at %d counts as skipped", c.name, n.Span.Start)
			}
			if n.Callee() == "off" && n.IsSkipped() {
				skipped++
			}
			return true
		})
		if want := strings.Count(c.text, "off()"); skipped != want {
			t.Errorf("%s: %d calls are skipped, want %d", c.name, skipped, want)
		}
	}
}
