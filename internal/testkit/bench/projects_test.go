//go:build unix

package bench

import (
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/testkit/tracetest"
)

// name spells a number in letters, since an id with digits counts as generated.
func name(number int) string {
	return strings.Map(func(digit rune) rune { return rune("bakemitosu"[digit-'0']) }, fmt.Sprintf("%05d", number))
}

// named fills a text with the name of a number, in the place of each NAME.
func named(text string, number int) string { return strings.ReplaceAll(text, "NAME", name(number)) }

// eachNamed joins a text that is filled with the name of each number up to count.
func eachNamed(count int, text string) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(named(text, i))
	}
	return all.String()
}

const (
	importsTest = "import { test, expect } from '@playwright/test';\n"
	pageObject  = `import type { Page } from '@playwright/test';
import { ids } from '../ids';
export class Page_NAME {
  constructor(readonly page: Page) {}
  save = this.page.getByRole('button', { name: 'Save NAME' });
  title = this.page.getByTestId(ids.title_NAME);
  row(text: string) { return this.page.locator('.rows-NAME').getByText(text); }
}
`
	testOfPage = `test('saves NAME', async ({ page }) => {
  const form = new Page_NAME(page);
  await page.getByLabel('Title of NAME').fill('Lamp');
  await form.save.click();
  await expect(form.row('Lamp')).toBeVisible();
  await expect(form.title).toHaveText('Lamp');
});
`
)

func writePageObjects(count int, write func(name, text string)) {
	write("e2e/ids.ts", "export const ids = {\n"+eachNamed(count, "  title_NAME: 'title-NAME',\n")+"};\n")
	for i := range count {
		write(named("e2e/pages/NAME.ts", i), named(pageObject, i))
	}
}

func testFiles(count int, write func(name, text string)) {
	const testsOfPage = 5
	writePageObjects(count/testsOfPage, write)
	for i := range count {
		write(named("e2e/NAME.spec.ts", i), named(importsTest+"import { Page_NAME } from './pages/NAME';\n"+testOfPage, i/testsOfPage))
	}
}

func behindIndex(count int, write func(name, text string)) {
	writePageObjects(count, write)
	write("e2e/pages/index.ts", eachNamed(count, "export * from './NAME';\n"))
	for i := range count {
		write(named("e2e/NAME.spec.ts", i), named(importsTest+"import { Page_NAME } from './pages';\n"+testOfPage, i))
	}
}

const (
	component = `export function Form_NAME({ item, onSave }) {
  return (
    <form className="form form-NAME" data-testid="form-NAME">
      <h2 data-testid={` + "`title-NAME-${item.id}`" + `}>Details of NAME</h2>
      <label>Title <input name="title" /></label>
      <button data-testid="save-NAME" onClick={onSave}>Keep NAME</button>
      <button>Cancel</button>
    </form>
  );
}
`
	testOfComponent = importsTest + `test('saves NAME', async ({ page }) => {
  await page.getByTestId('form-NAME').getByLabel('Title').fill('Lamp');
  await page.getByRole('button', { name: 'Keep NAME' }).click();
  await expect(page.getByTestId('save-NAME')).toBeDisabled();
  await page.getByRole('button', { name: 'Cancel' }).click();
});
`
)

// redesign gives one component in ten another test id and other words.
func redesign(count int, write func(name, text string)) {
	changed := strings.NewReplacer("save-", "store-", "Keep", "Store", "Cancel", "Close").Replace(component)
	for i := 0; i < count; i += 10 {
		write(named("src/Form_NAME.tsx", i), named(changed, i))
	}
}

func components(count int, write func(name, text string)) {
	for i := range count {
		write(named("src/Form_NAME.tsx", i), named(component, i))
		write(named("e2e/NAME.spec.ts", i), named(testOfComponent, i))
	}
}

func listedComponents(count int, write func(name, text string)) {
	components(count, write)
	redesign(count, write)
	write("dgx-lint.json", `{"application": ["src"]}`)
}

// repeated is a project of a few files. In each, what stands between « and » is written once for each name.
func repeated(files map[string]string) project {
	return func(count int, write func(name, text string)) {
		for path, text := range files {
			for strings.Contains(text, "«") {
				before, rest, _ := strings.Cut(text, "«")
				part, after, _ := strings.Cut(rest, "»")
				text = before + eachNamed(count, part) + after
			}
			write(path, text)
		}
	}
}

var (
	constants = repeated(map[string]string{
		"e2e/selectors.ts": "export const selectors = {\n«  NAME: '.field-NAME input',\n»};\n",
		"e2e/form.spec.ts": importsTest + "import { selectors } from './selectors';\n" +
			"«test('fills NAME', async ({ page }) => { await page.locator(selectors.NAME).fill('a'); });\n»",
	})
	pythonClass = repeated(map[string]string{
		"form.py": "from selenium.webdriver.common.by import By\nclass Form:\n«    FIELD_NAME = (By.ID, 'field-NAME')\n»" +
			"    def __init__(self, driver):\n        self.driver = driver\n" +
			"«    def fill_NAME(self, text):\n        self.driver.find_element(*self.FIELD_NAME).send_keys(text)\n»",
		"test_form.py": "from selenium import webdriver\nfrom form import Form\n«def test_NAME(driver):\n    Form(driver).fill_NAME('a')\n»",
	})
	javaClass = repeated(map[string]string{
		"Form.java": "import org.openqa.selenium.*;\npublic class Form {\n  private WebDriver driver;\n" +
			"«  private final By field_NAME = By.id(\"field-NAME\");\n»  public Form(WebDriver driver) { this.driver = driver; }\n" +
			"«  public void fill_NAME(String text) { driver.findElement(field_NAME).sendKeys(text); }\n»}\n",
	})
	csharpClass = repeated(map[string]string{
		"Form.cs": "using Microsoft.Playwright;\npublic class Form {\n  private readonly IPage _page;\n  public Form(IPage page) { _page = page; }\n" +
			"«  private ILocator Field_NAME => _page.GetByLabel(\"Field NAME\");\n" +
			"  public async Task Fill_NAME(string text) { await Field_NAME.FillAsync(text); }\n»}\n",
	})
	goTests = repeated(map[string]string{
		"form_test.go": "package form\nimport \"github.com/go-rod/rod\"\n«const field_NAME = \"#field-NAME\"\n" +
			"func fill_NAME(page *rod.Page) { page.MustElement(field_NAME).MustInput(\"a\") }\n»",
	})
	robotKeywords = repeated(map[string]string{
		"form.resource": "*** Settings ***\nLibrary    SeleniumLibrary\n*** Variables ***\n«${FIELD_NAME}    id:field-NAME\n»" +
			"*** Keywords ***\n«Fill NAME\n    [Arguments]    ${text}\n    Input Text    ${FIELD_NAME}    ${text}\n»",
		"form.robot": "*** Settings ***\nResource    form.resource\n*** Test Cases ***\n«Fills NAME\n    Fill NAME    a\n»",
	})
	cypressCommands = repeated(map[string]string{
		"cypress/support/commands.js": "«Cypress.Commands.add('field_NAME', (name) => cy.get(`.form-NAME [name=${name}]`));\n»",
		"cypress/e2e/form.cy.js":      "«it('fills NAME', () => { cy.field_NAME('title').as('NAME'); cy.get('@NAME').type('a'); });\n»",
	})
	findings = repeated(map[string]string{
		"e2e/form.spec.ts": importsTest + "«test('fills NAME', async ({ page }) => {\n  await page.locator('//html/body/div[2]/NAME').click();\n" +
			"  await page.locator('#NAME[').click(); // dgx-lint-ignore invalid-css\n});\n»",
	})
	keysWithoutPage = repeated(map[string]string{
		"shop.json": `{«"NAME": {"tries": [{"type": "testId", "testId": "NAME"}, {"type": "css", "css": ".form .NAME"}]},` + "\n»" +
			`"last": {"tries": [{"type": "css", "css": "#last"}]}}`,
	})
)

// tracedRuns writes a run before and after a button's class has changed. Each test has a trace, a route and pages of its own.
func tracedRuns(count int, write func(name, text string)) {
	rows := eachNamed(150, "<tr><td>Order NAME<td><a href=/orders/NAME>Open</a><td><button>Remove</button>")
	for i := range count {
		write(named("e2e/NAME.spec.ts", i), named(importsTest+"test('saves', async ({ page }) => {\n"+
			"  await page.getByRole('link', { name: 'Edit NAME' }).click();\n  await page.locator('.save-NAME').click();\n});\n", i))
		for run, last := range map[string][2]string{"before": {"save", "click"}, "after": {"keep", "click:timeout"}} {
			steps := "open https://shop.test/NAME list\ne2e/NAME.spec.ts:3 click internal:role=link[name=\"Edit NAME\"i]\n" +
				"open https://shop.test/NAME/edit form\ne2e/NAME.spec.ts:4 " + last[1] + " .save-NAME\n"
			files := tracetest.Record(named(steps, i), func(state string) string {
				return named("<h1>The "+state+" of NAME</h1><a href=edit>Edit NAME</a><button class="+last[0]+"-NAME>Save</button>", i) +
					"<table>" + rows + "</table>"
			})
			write(named(run+"/NAME/trace.zip", i), string(tracetest.Zip(files)))
		}
	}
}
