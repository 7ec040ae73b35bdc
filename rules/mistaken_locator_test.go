package rules_test

import (
	"strings"
	"testing"
)

func TestLocatorsThatCannotMeanWhatTheySay(t *testing.T) {
	const by = "// selenium\ndriver.findElement(By."
	for code, want := range map[string]string{
		`cy.contains('[data-cy="toast"]').should('not.exist')`:       "for the element's text, so the check that it is absent cannot fail",
		`expect(page.getByText('//li[@id="a"]')).toBeHidden()`:       "cannot fail",
		`page.getByTestId('#total')`:                                 "for the element's test id",
		by + `id('.drawer'))`:                                        "for the element's id",
		by + `id(''))`:                                               "an empty id",
		by + `xpath('//td["3"]'))`:                                   "has a position in quotes",
		by + `xpath('li.open'))`:                                     "asks for a <li.open> element",
		`page.locator('//a[@rel=next]')`:                             "child element <next>",
		`page.locator('//a[contains(@class, button)]')`:              "child element <button>",
		`page.locator('//a[class="next"]')`:                          "child element <class>",
		`page.locator('first_name')`:                                 "<first_name>",
		`page.locator('.basket-row'); page.locator('ul basket-row')`: "<basket-row>",
		`cy.get('[title="Tea]').should('not.exist')`:                 "cannot fail",
		`cy.get('li:not(.done')`:                                     "never closes its (",
		`cy.get('form').first().get('input')`:                        "starts again from the top",
		`const a = page.getByRole('list'); a.locator('li').filter({ has: a.getByText('Tea') })`: "inside itself",

		`page.locator('div').filter({ hasText: 'Tea' }).nth(2)`: "leans on positions",
		`page.locator('#a').locator('../../..')`:                "leans on bare wrappers",
		`page.locator('#clip0_41_907')`:                         "Figma",
		`page.locator('[id="70412"]')`:                          "the number of a record",
		`page.locator('[style*="top: 120px"]')`:                 "a measure",

		`page.getByText('#general'); page.getByText('.env'); page.getByText('[draft]'); page.getByText('Set items[a=1]')`:                      "",
		`page.getByText('//example.org/a'); page.getByText(/[a=b]/); page.locator('[id=".a"]')`:                                                "",
		`page.locator('mat-select'); page.locator('.mat-select'); page.locator('path'); page.locator('.path'); cy.get('#login-box login-box')`: "",
		`page.locator('//tr[td="Tea"]'); page.locator('xpath=span'); page.locator('//a[@id=../@for]')`:                                         "",
		`cy.get('input').type('a').get('button').click(); cy.get('a:contains(it\'s)'); cy.get('.w-\\[1')`:                                      "",
		`const f = page.frameLocator('#f'); f.locator('tr').filter({ has: f.locator('td').getByText('a') })`:                                   "",
		`page.locator('.node').filter({ has: page.locator('.node').getByText('a') })`:                                                          "",
		`page.locator('li').nth(2); cy.get('#86400'); page.locator('#a').locator('../..'); page.locator('[style*="display: none"]')`:           "",
	} {
		findings, _ := project{name: "a.spec.js", selectors: code}.run(t, false)
		var got []string
		for _, f := range findings {
			got = append(got, f.Message)
		}
		if isQuiet := want == "" && got == nil; !isQuiet && (want == "" || len(got) != 1 || !strings.Contains(got[0], want)) {
			t.Errorf("%s\n got %q\nwant %q", code, got, want)
		}
	}
}
