package main

import (
	"crypto/sha1"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/tracetest"
	"github.com/dgx-lint/dgx-lint/report"
)

// Each secret holds "hush", or is made of parts that are joined here.
var (
	issuedToken = "gh" + "p_" + strings.Repeat("hush", 8) + "1234"
	randomKey   = "Zq8" + "vK2xHushW7pN4jTb9RcX1mLd6"
	pathToken   = "hushqzxvkwjbpfgmtdcyrl"
)

func pageOfSecrets(edition string) string {
	return `<!doctype html><title>Keys</title><h1>Keys ` + edition + `</h1>
		<label>API key (live) <input class="css-1a2b3c" value="hush-label-11"></label>
		<span id="hint">Signing secret</span><input aria-labelledby="hint" value="hushword">
		<div data-testid="webhook-token-field"><input value="hush-wrapped-22"></div>
		<dl><dt>Client secret</dt><dd>hush-term-33</dd></dl>
		<table><tr><th>Name<th>Token<tr><td>deploy-01<td>hush-cell-44</table>
		<p>Your login code is 904417.</p><h2>Recovery codes</h2><ul><li>hush-5501<li>hush-5502</ul>
		<button class="css-9z8y7x" aria-describedby="about">Copy ` + issuedToken + edition + `</button><p id="about">` + randomKey + `</p>
		<a class="css-4d5e6f" href="/reset/` + pathToken + `"></a><img alt="Scan" src="data:image/png;base64,hush">
		<p>Echoes: <b>hush-answer-66</b> <b>hush-variable-77</b> <b>hush-typed-88</b> <b>hush-label-11</b></p><form><input name="note"></form>`
}

const specOfSecrets = `import { test, expect } from '@playwright/test';
const NOTE = process.env.SHOP_NOTE;
test('keys', async ({ page }) => {
  await page.locator('[name=note]').fill(NOTE);
  await page.locator('.css-9z8y7x').click();
  await page.locator('.css-4d5e6f').click();
  await page.locator('//html/body/p[3]').click();
  await expect(page.getByText(process.env.SHOP_GREETING)).toBeVisible();
  await page.getByRole('button', { name: 'Copy', description: 'Zq8vK2x' }).click();
});`

// recordSecrets adds what a real trace has besides its calls: the test's source, and a response.
func (s *testSite) recordSecrets(name, page, end string) {
	files := tracetest.Record("open https://shop.test/invite/"+pathToken+" "+page+`
		a.spec.ts:4 fill=hush-typed-88 [name=note]
		a.spec.ts:5 click`+end+` .css-9z8y7x
		a.spec.ts:6 click .css-4d5e6f
		a.spec.ts:7 click xpath=//html/body/p[3]
		a.spec.ts:8 to.be.visible internal:text="hush-variable-77"i`, s.read)
	files[fmt.Sprintf("src/%x.ts", sha1.Sum([]byte("/home/runner/work/a.spec.ts")))] = specOfSecrets
	files["resources/1.json"] = `{"messages": {"password": "Password"}, "apiKeys": [{"name": "deploy-01", "value": "hush-answer-66"}]}`
	files["trace.network"] = `{"type":"resource-snapshot","snapshot":{"response":{"content":{"mimeType":"application/json","_file":"resources/1.json"}}}}`
	s.write(name, string(tracetest.Zip(files)))
}

func TestWhatARunShowsAsASecretIsInNoOutput(t *testing.T) {
	s := &testSite{T: t, dir: t.TempDir()}
	t.Chdir(s.dir)
	t.Setenv("SHOP_GREETING", "hush-variable-77")
	s.write("package.json", "{}")
	s.write("a.spec.ts", specOfSecrets)
	s.write("old.html", pageOfSecrets(""))
	s.write("new.html", strings.ReplaceAll(pageOfSecrets("2"), "css-9z8y7x", "css-7x8y9z"))
	s.recordSecrets("green.zip", "old.html", "")
	s.recordSecrets("red.zip", "new.html", ":timeout")
	s.write("m.json", `{
		"any": {"tries": [{"type": "css", "css": "b, dd, td, li, p, input, a"}]},
		"near": {"tries": [{"type": "text", "text": "Your login code was"}, {"type": "css", "css": ".css-9z8y7x"}]},
		"described": {"tries": [{"type": "playwright", "locator": "getByRole('button', { description: 'Other' })"}]}}`)
	s.write("flow.json", `{"initial_path": "/old.html", "steps": [], "capture": {"type": "selector_text", "selector": "dl"}}`)

	lines := []string{
		"snapshot --trace green.zip -o pages", "resolve red.zip", "resolve red.zip --format json", "resolve m.json -s green.zip",
		"heal a.spec.ts --from green.zip --to red.zip", "heal m.json --from green.zip --to red.zip --format json", "run flow.json",
		"check --trace green.zip --diff --unsafe-fixes",
	}
	for _, format := range report.Formats() {
		lines = append(lines, "check a.spec.ts --trace red.zip --format "+format, "check m.json -s green.zip --format "+format)
	}
	for _, format := range []string{"map", "playwright", "page-object", "bundle"} {
		lines = append(lines, "suggest -s green.zip --css body>*,b,td,dd,input --format "+format)
	}
	assertClean := func(what, text string) {
		t.Helper()
		if found := regexp.MustCompile(`(?i).{0,60}(hush|904417|Zq8vK2xH).{0,20}`).FindString(text); found != "" {
			t.Errorf("%s shows %s", what, found)
		}
	}
	for _, line := range append(lines, "check --trace green.zip --fix --unsafe-fixes") {
		code, printed := s.output(line)
		if code == exitFailure || printed == "" {
			t.Errorf("%s exits with %d:\n%s", line, code, printed)
		}
		assertClean(line, printed)
	}
	written, _ := filepath.Glob("pages/*")
	for _, path := range append(written, "a.spec.ts") {
		assertClean(path, path+s.read(path))
	}
	s.has(s.read("pages/invite-id.html"), "deploy-01", `href="/reset/REDACTED"`, "Copy REDACTED", "Client secret")
	s.lacks(s.read("a.spec.ts"), "//html/body")
}
