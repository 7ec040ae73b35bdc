package secret_test

import (
	// The import keeps the module, whose file of rules is read, in go.mod.
	"html"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"regexp/syntax"
	"strings"
	"testing"

	_ "github.com/zricethezav/gitleaks/v8/version"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// sample returns a text that a pattern matches.
func sample(random *rand.Rand, pattern *syntax.Regexp) (text string) {
	times := 1
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpCharClass:
		var choices []rune
		for r := '!'; r <= '~'; r++ {
			for i := 0; i < len(pattern.Rune); i += 2 {
				if pattern.Rune[i] <= r && r <= pattern.Rune[i+1] {
					choices = append(choices, r)
				}
			}
		}
		return string(choices[random.IntN(len(choices))])
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpAlternate:
		return sample(random, pattern.Sub[random.IntN(len(pattern.Sub))])
	case syntax.OpRepeat:
		times = (pattern.Min + max(pattern.Min, min(pattern.Max, pattern.Min+40))) / 2
	case syntax.OpStar, syntax.OpPlus:
		times = 12
	}
	for range times {
		for _, part := range pattern.Sub {
			text += sample(random, part)
		}
	}
	return text
}

// Rules that go by a name beside the value, or by the syntax of a file, are left out.
func TestTheTokensThatGitleaksKnowsAreMaskedOnAPage(t *testing.T) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/zricethezav/gitleaks/v8").Output()
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "config", "gitleaks.toml"))
	if err != nil {
		t.Fatal(err)
	}
	random, rules, missed := rand.New(rand.NewPCG(1, 2)), 0, map[string]int{}
	const samples = 20
	for _, rule := range regexp.MustCompile(`(?m)^id = "(.*)"\n.*\nregex = '''(.*)'''`).FindAllStringSubmatch(string(file), -1) {
		id, pattern := rule[1], strings.TrimSuffix(rule[2], `(?:[\x60'"\s;]|\\[nr]|$)`)
		if strings.Contains(pattern, `[\s'"]{0,3}`) || words.ContainsAny(id, "curl-", "kubernetes-secret", "nuget-", "freemius-", "-url", "-cookie", "webhook") {
			continue
		}
		parsed, err := syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			t.Fatal(err)
		}
		rules++
		for range samples {
			token := sample(random, parsed)
			page := domtest.Parse(t, "<p>Yours: "+html.EscapeString(token))
			// A prefix or a few characters may stay.
			if masked := secret.OnPage(page, secret.Set{}).Masker()(token); 2*len(strings.ReplaceAll(masked, secret.Mask, "")) > len(token) {
				missed[id]++
			}
		}
	}
	total := 0
	for _, count := range missed {
		total += count
	}
	t.Logf("%d of %d samples of %d rules are missed: %v", total, rules*samples, rules, missed)
	if rules < 100 || total*200 > rules*samples {
		t.Fail()
	}
}

func TestRandomStringsAreFound(t *testing.T) {
	const small, capital, digits = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	random := rand.New(rand.NewPCG(3, 4))
	for _, alphabet := range []string{digits + "abcdef", small + digits, capital + "234567", small + capital, small, small + capital + digits + "-_", small + capital + digits + "+/"} {
		for length, leastPercent := range map[int]int{20: 90, 32: 98} {
			found := 0
			for range 500 {
				token := make([]byte, length)
				for i := range token {
					token[i] = alphabet[random.IntN(len(alphabet))]
				}
				if 2*len(strings.Join(secret.Random("Use "+string(token)+"."), "")) > length {
					found++
				}
			}
			t.Logf("%s, %d long: %d%%", alphabet, length, found/5)
			if found/5 < leastPercent {
				t.Errorf("%s, %d long: %d%% are found", alphabet, length, found/5)
			}
		}
	}
}

func TestNamesAreNotRandom(t *testing.T) {
	for text := range strings.FieldsSeq(`internationalization Rechtsschutzversicherung Datenschutzbestimmungen XMLHttpRequestUpload
		getElementsByTagNameNS PyByteArrayObject ORD-2024-000123456789 Order20240101123456 2024-01-15T10-30-00Z /docs/en-US/v2/x86_64-linux-gnu/sha256sums
		sk-folding-cube-wrapper npm_package_version col-xs-12-offset-md-3 1234567890123456789012 TLS_AES_128_GCM_SHA256 text/html/css/js/svg`) {
		if found := secret.Random(text); found != nil || secret.Tokens(text) != text {
			t.Errorf("%s is taken for a secret: %q", text, found)
		}
	}
}
