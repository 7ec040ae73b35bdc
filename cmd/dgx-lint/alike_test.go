package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// usedLocator is a Playwright locator, with what a map expects of it.
type usedLocator struct{ text, expect string }

// statements has, for each expect of a map, the line of a test that expects the same.
var statements = map[string]string{
	"one":      "await page.%s.click();",
	"many":     "await page.%s.count();",
	"optional": "await expect(page.%s).toBeHidden();",
}

// generatedShop returns a page, and locators of it that are sturdy, brittle, wrong or ambiguous.
func generatedShop(random *rand.Rand) (page string, locators []usedLocator) {
	goods := []string{"Kettle", "Honey", "Teapot", "Napkins", "Biscuits"}
	random.Shuffle(len(goods), func(i, j int) { goods[i], goods[j] = goods[j], goods[i] })
	classes := []string{"css-4k7m2p", "css-8z3v5n", "css-1x2y3z"}
	layouts := [][2]string{
		{"<table>%s</table>", `<tr><td>%s</td><td><button class="%s">Remove</button></td></tr>`},
		{"<ul>%s</ul>", `<li><span>%s</span> <button class="%s">Remove</button></li>`},
		{"<section>%s</section>", `<div class="card"><h2>%s</h2><button class="%s">Remove</button></div>`},
	}
	layout, rows := layouts[random.IntN(len(layouts))], ""
	for i, class := range classes {
		rows += fmt.Sprintf(layout[1], goods[i], class)
	}
	fields := []string{
		`<label>Coupon <input id="ember12" name="coupon"></label>`,
		`<input id="ember12" name="coupon" placeholder="Coupon">`,
		`<input id="ember12" name="coupon" data-testid="coupon">`,
	}
	page = `<!doctype html><nav><a href="/">Home</a><a href="/help">Help</a></nav><main><h1>Your basket</h1>` +
		`<p class="notice" role="status">Basket kept</p>` + fmt.Sprintf(layout[0], rows) +
		`<form data-testid="order">` + fields[random.IntN(len(fields))] +
		`<button id="save">Save</button><button id="pay" data-testid="checkout">Check out</button></form></main>` +
		`<footer><a href="/terms" id="terms">Terms</a></footer>`
	for _, text := range []string{
		"locator('." + classes[random.IntN(len(classes))] + "')",
		"locator('#ember12')",
		"getByTestId('order').locator('#ember12')",
		"locator('xpath=/html/body/footer/a')",
		"locator('nav > a:nth-child(2)')",
		"locator('h1')",
		"locator('#terms')",
		"getByText('" + goods[random.IntN(len(goods))] + "')",
		"getByTestId('checkout')",
		"getByTestId('order').getByRole('button', { name: 'Check out' })",
		"getByRole('button', { name: 'Save' })",
		"getByRole('button', { name: 'Remove' })",
		"getByRole('link', { name: 'Help' })",
	} {
		locators = append(locators, usedLocator{text, "one"})
	}
	return page, append(locators, usedLocator{"locator('.notice')", "optional"}, usedLocator{"locator('nav').getByRole('link')", "many"})
}

// redesign makes some of the changes that an application goes through.
func redesign(random *rand.Rand, page string) string {
	for _, change := range [][2]string{
		{"ember12", "ember40"},
		{"css-", "css-9"},
		{`"checkout"`, `"place-order"`},
		{`"order"`, `"order-form"`},
		{"Check out", "Check out now"},
		{"Your basket", "Basket overview"},
		{"</form>", `<button id="draft">Save draft</button></form>`},
		{`<a href="/help">`, `<a href="/news">News</a><a href="/help">`},
		{`<p class="notice" role="status">Basket kept</p>`, ""},
		{`<a href="/terms" id="terms">Terms</a>`, ""},
		{"<footer>", "<footer><div>"},
	} {
		if random.IntN(3) == 0 {
			page = strings.ReplaceAll(page, change[0], change[1])
		}
	}
	return page
}

// twins is a map and a test with the same locators. A key is the number of its locator's line in the test.
type twins struct {
	*testSite
	locators []usedLocator
}

const (
	twinMap  = "$DIR/shop.json"
	twinTest = "$DIR/shop.spec.ts"
	// firstTwinLine follows the import and the start of the test.
	firstTwinLine = 3
)

func twinKey(line int) string { return fmt.Sprint("line", line) }

func (w twins) reset() {
	var keys []string
	test := "import { expect, test } from '@playwright/test';\ntest('shops', async ({ page }) => {\n"
	for i, l := range w.locators {
		keys = append(keys, fmt.Sprintf(`%q: {"expect": %q, "tries": [{"type": "playwright", "locator": %q}]}`, twinKey(firstTwinLine+i), l.expect, l.text))
		test += fmt.Sprintf(statements[l.expect], l.text) + "\n"
	}
	w.write("shop.json", "{\n"+strings.Join(keys, ",\n")+"\n}\n")
	w.write("shop.spec.ts", test+"});\n")
}

func (w twins) decode(into any, args ...string) {
	w.Helper()
	code, stdout, stderr := w.exec(append(args, "--format", "json"))
	if err := json.Unmarshal([]byte(stdout), into); err != nil || code == exitFailure {
		w.Fatalf("dgx-lint %q exits with %d: %v\n%s", args, code, err, stderr)
	}
}

// verdicts returns the rules and levels of each key's findings on a page.
func (w twins) verdicts(file, page string) map[string]string {
	w.Helper()
	var report struct {
		Findings []struct {
			Rule, Severity, Key string
			Range               struct{ Start struct{ Line int } }
		}
	}
	w.decode(&report, "check", file, "-s", page)
	// These hold one key of a map against another, or against its own strategies.
	ofMapsOnly := []string{"same-element", "no-fallback", "duplicate-definition"}
	found := map[string][]string{}
	for _, f := range report.Findings {
		if file == twinTest {
			f.Key = twinKey(f.Range.Start.Line)
		}
		if !slices.Contains(ofMapsOnly, f.Rule) {
			found[f.Key] = append(found[f.Key], f.Rule+":"+f.Severity)
		}
	}
	verdicts := map[string]string{}
	for key, list := range found {
		slices.Sort(list)
		verdicts[key] = strings.Join(list, " ")
	}
	return verdicts
}

// heal writes the repairs of a file, and returns each key's status.
func (w twins) heal(file string) map[string]string {
	w.Helper()
	var report struct {
		Results []struct {
			Key, Status string
			Line        int
		}
	}
	w.decode(&report, "heal", file, "--from", "$DIR/old.html", "--to", "$DIR/new.html", "--write")
	statuses := map[string]string{}
	for _, r := range report.Results {
		if file == twinTest {
			r.Key = twinKey(r.Line)
		}
		statuses[r.Key] = r.Status
	}
	return statuses
}

// replacements returns the locators that have changed in each file. Of a key, that is its first strategy.
func (w twins) replacements() (inMap, inTest map[string]string) {
	w.Helper()
	var keys map[string]struct{ Tries []map[string]any }
	if err := json.Unmarshal([]byte(w.read("shop.json")), &keys); err != nil {
		w.Fatal(err)
	}
	lines := strings.Split(w.read("shop.spec.ts"), "\n")
	inMap, inTest = map[string]string{}, map[string]string{}
	for i, l := range w.locators {
		key, line := twinKey(firstTwinLine+i), lines[firstTwinLine+i-1]
		if first := keys[key].Tries[0]; first["type"] != "playwright" {
			inMap[key] = fmt.Sprint(first)
		} else if first["locator"] != l.text {
			inMap[key] = fmt.Sprint(first["locator"])
		}
		before, after, _ := strings.Cut(statements[l.expect], "%s")
		if written := strings.TrimSuffix(strings.TrimPrefix(line, before), after); written != l.text {
			inTest[key] = written
		}
	}
	return inMap, inTest
}

// compare holds the map's answers against the test's, and returns the map's, each after the name of the question.
func (w twins) compare(question string, inMap, inTest map[string]string) (answers string) {
	w.Helper()
	for i, l := range w.locators {
		key := twinKey(firstTwinLine + i)
		if inMap[key] != inTest[key] {
			w.Errorf("%s of %s:\n in the map %q\nin the test %q", question, l.text, inMap[key], inTest[key])
		}
		answers += question + " " + inMap[key] + "\n"
	}
	return answers
}

func TestALocatorFaresAlikeInAMapAndInSource(t *testing.T) {
	t.Parallel()
	var answers string
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			page, locators := generatedShop(random)
			w := twins{&testSite{T: t, dir: t.TempDir()}, locators}
			w.write("old.html", page)
			w.write("new.html", redesign(random, page))
			w.reset()
			answers += w.compare("verdict", w.verdicts(twinMap, "$DIR/new.html"), w.verdicts(twinTest, "$DIR/new.html"))

			w.expect(exitClean, "check", twinMap, twinTest, "-s", "$DIR/old.html", "--fix", "--unsafe-fixes", "--fail-on", "never")
			inMap, inTest := w.replacements()
			answers += w.compare("fix", inMap, inTest)

			w.reset()
			answers += w.compare("status", w.heal(twinMap), w.heal(twinTest))
			inMap, inTest = w.replacements()
			answers += w.compare("repair", inMap, inTest)
		})
	}
	// Two files of which nothing is said would agree too.
	for _, wanted := range []string{
		"verdict .*selector-miss", "verdict .*multiple-matches", "verdict .*generated-token", "fix getBy", "fix .*filter", "repair getBy",
		"status intact", "status missing", "status misdirected", "status gone",
	} {
		if !regexp.MustCompile(wanted).MatchString(answers) {
			t.Errorf("no seed gave %q", wanted)
		}
	}
}
