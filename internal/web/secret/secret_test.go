package secret_test

import (
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/domtest"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

func TestInAttribute(t *testing.T) {
	for _, c := range []struct{ name, value, want string }{
		{"href", "https://ann:pw@example.com/a?page=2&access_token=abc#x", "https://example.com/a?page=2&access_token=REDACTED#x"},
		{"href", "/cb#id_token=abc&state=1", "/cb#id_token=REDACTED&state=1"},
		{"href", "/a;jsessionid=F00?X-Amz-Signature=ff", "/a;jsessionid=REDACTED?X-Amz-Signature=REDACTED"},
		{"href", "/cb?code=4f9a8b7c6d5e4f3a2b", "/cb?code=REDACTED"},
		{"style", `background: url(//u:p@cdn.test/i.png?sig=9)`, `background: url(//cdn.test/i.png?sig=REDACTED)`},
		{"data-csrf-token", "abcdef", "REDACTED"},
		{"hx-headers", `{"X-CSRFToken": "abc", "page": "2"}`, `{"X-CSRFToken":"REDACTED", "page": "2"}`},
		{"href", "/reset/eyJhbGciOiJub25lIn0.eyJzdWIiOiJhbm4ifQ.c2lnbmF0dXJl", "/reset/REDACTED"},
		{"href", "/in?next=%2Fa%3Ftoken%3Dabc%26b%3D1", "/in?next=%2Fa%3Ftoken%3DREDACTED%26b%3D1"},
		// These are no secrets.
		{"xpath", "//a[@href] | //self::b[@id]", ""},
		{"data-pw", "submit-button", ""},
		{"data-cookie", "accept-all", ""},
		{"href", "/country?code=DE&key=name&author=ann", ""},
		{"href", "https://example.com/@ann", ""},
		{"href", "mailto:ann@example.com?subject=Hi", ""},
		{"data-show-password", "true", ""},
		{"data-toggle-password", "#password", ""},
		{"accesskey", "s t u v", ""},
	} {
		if c.want == "" {
			c.want = c.value
		}
		if got := secret.InAttribute(c.name, c.value); got != c.want {
			t.Errorf("%s=%q gives %q, want %q", c.name, c.value, got, c.want)
		}
	}
}

func TestMaskerLeavesWordsAndSettingsAlone(t *testing.T) {
	var s secret.Set
	s.Add("password", "ann@example.com", "hunter2-long", "hunter2")
	s.AddNamed("theme", "dark-blue")
	s.AddNamed("sid", "s3ss10n")
	got := s.Masker()("password dark-blue s3ss10n hunter2-long ?u=ann%40example.com")
	if want := "password dark-blue REDACTED REDACTED ?u=REDACTED"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if !s.Has("password") || s.Has("") {
		t.Error("Has is wrong")
	}
}

func TestExpand(t *testing.T) {
	t.Setenv("DGX_TEST_TOKEN", "t0ken-${X}")
	t.Setenv("DGX_TEST_EMPTY", "")
	var s secret.Set
	got, err := s.Expand("Bearer ${DGX_TEST_TOKEN} $${KEPT} $5 ${")
	if err != nil || got != "Bearer t0ken-${X} ${KEPT} $5 ${" || !s.Has("t0ken-${X}") {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := s.Expand("${DGX_TEST_EMPTY}"); err == nil || !strings.Contains(err.Error(), "DGX_TEST_EMPTY") {
		t.Errorf("an empty variable gives %v", err)
	}
}

func TestMaskerKnowsEverySpelling(t *testing.T) {
	var s secret.Set
	s.Add(`Grü n&"1/!`)
	mask := s.Masker()
	for _, spelling := range []string{
		`Grü n&"1/!`, `Gr%C3%BC%20n%26%221%2F!`, `Gr%c3%bc+n%26%221%2f%21`, `Gr%25C3%25BC%2Bn%2526%25221%252F!`,
		`Grü n&\"1/!`, `Gr\u00fc n\u0026\\\"1\/!`, `Gr&#252; n&amp;&quot;1&#x2F;!`, `Gr%C3%BC%20n%26%5C%221%2F!`, "R3LDvCBuJiIxLyE",
	} {
		if got := mask("<" + spelling + ">"); got != "<REDACTED>" {
			t.Errorf("%s gives %s", spelling, got)
		}
	}
}

func TestOnPageFindsEveryKindOfField(t *testing.T) {
	const token = "k3Jx9Qw7Lm2Zp5Rt8"
	for markup, isSecret := range map[string]bool{
		`<textarea name=privateKey>$</textarea>`:                 true,
		`<button name=_token value=$></button>`:                  true,
		`<md-field type=password value=$></md-field>`:            true,
		`<input type=password data-initial-value=$>`:             true,
		`<input name=card[cvc] value=$>`:                         true,
		`<input name=password_confirmation value=$>`:             true,
		`<label for=f>New password:</label><input id=f value=$>`: true,
		`<a href="/in?to=%2Fa%3Fnext%3D%252Fb%253Fsid%253D$">`:   true,
		`<img src="//ann:$@cdn.test/">`:                          true,
		`<input type=hidden name=order value=$>`:                 false,
		`<input type=password id=$>`:                             false,
		`<input type=checkbox aria-label="Password" value=$>`:    false,
	} {
		page := domtest.Parse(t, strings.ReplaceAll(markup, "$", token))
		if secret.OnPage(page, secret.Set{}).Has(token) != isSecret {
			t.Errorf("%s: want %t", markup, isSecret)
		}
	}
}

func TestWhatAPageCallsASecretIsOneAndNothingElse(t *testing.T) {
	const value = "maple-2041"
	for markup, isSecret := range map[string]bool{
		`<input placeholder="Paste the token for your registry" value=$>`: true,
		`<label>Clé <input data-cy=licenseKeyInput value=$></label>`:      true,
		`<p>Passwort: $</p>`: true,
		`<div>Webhook secret</div><input readonly value=$>`:  true,
		`<code id=api-key><span>$</span></code>`:             true,
		`<label>Token name <input value=$></label>`:          false,
		`<input placeholder="Search passwords" value=$>`:     false,
		`<p>Token $ was created</p>`:                         false,
		`<h2>API keys</h2><ul><li>$</ul>`:                    false,
		`<a href=/password>Password</a><span>$</span>`:       false,
		`<table><tr><th>Name<th>Token<tr><td>$<td>-</table>`: false,
	} {
		page := domtest.Parse(t, strings.ReplaceAll(markup, "$", value))
		if secret.OnPage(page, secret.Set{}).Has(value) != isSecret {
			t.Errorf("%s: want %t", markup, isSecret)
		}
	}
}

func TestASecretThatIsCutShortIsMasked(t *testing.T) {
	var s secret.Set
	s.Add("maple-and-birch-2041")
	const want = "a REDACTED… and …REDACTED, but map… and …and-birch"
	if got := s.Masker()("a maple-and-b… and …d-birch-2041, but map… and …and-birch"); got != want {
		t.Errorf("got %q", got)
	}
}
