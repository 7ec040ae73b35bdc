package brittle

import (
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/locator/compile"
	"github.com/dgx-lint/dgx-lint/schema"
)

func analyze(query string) Analysis {
	kind, query, _ := strings.Cut(query, "=")
	return Analyze(compile.Strategy(&schema.Strategy{Type: kind, Query: query}, nil))
}

func TestFlaws(t *testing.T) {
	for kind, queries := range map[Kind][]string{
		Absolute: {
			"xpath=/html/body/div", "xpath=(/html/body/div/a)[1]", "xpath=//body/div[2]/a", "xpath=//a[@href] | /HTML/BODY/p",
			"xpath=html/body/div", "xpath=./html/body/div", "xpath=/*/*[2]/*", "xpath=/descendant::body/div[2]", "xpath= /html//a",
			"xpath=/descendant-or-self::node()/body/div", "xpath=ancestor::body/div[3]",
		},
		Positional: {
			"css=#main > div:nth-child(2)", "css=#cart > li:nth-child(2) > a", "css=tr:nth-of-type(2) td:nth-of-type(3)",
			"css=#root > div > div > div > button", `xpath=//*[@id="app"]/div[2]/ul/li[3]/a`, "xpath=(//div)[17]",
			"xpath=//main/div[position()=2]",
		},
		Generated: {
			"id=ember12", "testId=row-1702020202020", `css=form :is(#\:r5\:)`, "css=[data-v-1a2b3c4d]", "xpath=//a[':r2:'=@id]",
			"xpath=//a[contains(concat(' ', @class, ' '), ' css-9zk2qa ')]", "xpath=id('mui-3')", "dataAttr=_ngcontent-c1",
		},
		ExactClass: {`css=[class="a b"]`, "xpath=//a[normalize-space(@class)='a b c']"},
	} {
		for _, query := range queries {
			if a := analyze(query); len(a.Flaws) != 1 || a.Flaws[0].Kind != kind || a.Score > kind.ceiling() {
				t.Errorf("%s: got %+v, want one flaw of kind %d", query, a, kind)
			}
		}
	}
}

func TestSoundStrategiesHaveNoFlaw(t *testing.T) {
	for _, query := range []string{
		"xpath=/html/body", "xpath=//body//a", "xpath=//body/div[@id='app']//a", "xpath=/descendant::a", "xpath=//tbody/tr", "xpath=.",
		"xpath=//label[.='Name']/following-sibling::div[1]/input", "xpath=(//button[@type='submit'])[1]", "xpath=//a[@class='one']",
		"xpath=//a[starts-with(@id, 'ember')]", "xpath=//a[contains(@class, 'a b')]", "xpath=//a[@href=/html/head/link/@href]",
		"css=#results li:nth-child(2)", "css=nav > ul > li:first-child > a", "css=tr:nth-child(odd) > td > a", `css=[class*="Card_title__"]`,
		"id=ember-testing", "role=button", "text=ember12",
	} {
		if a := analyze(query); !a.Valid || len(a.Flaws) > 0 {
			t.Errorf("%s: got %+v", query, a)
		}
	}
}

func TestScoresFallWithSturdiness(t *testing.T) {
	var scores []float64
	for _, query := range []string{"testId=a", "label=a", "id=a", "css=#a .b", "text=a", "css=.b", "css=button", "id=ember1", "xpath=/html/p", "css=a:", "role=buton"} {
		scores = append(scores, -analyze(query).Score)
	}
	if !slices.IsSorted(scores) || scores[len(scores)-2] != 0 {
		t.Errorf("got %v", scores)
	}
}

func BenchmarkAnalyze(b *testing.B) {
	for name, s := range map[string]schema.Strategy{
		"css":   {Type: schema.CSS, Query: `form#pay .row [data-testid="a1"]`},
		"xpath": {Type: schema.XPath, Query: `//div[@id="x1"]//button[.="Pay"]`},
		"chain": {Type: schema.XPath, Query: "//a[@x" + strings.Repeat(" != @x", 5000) + "]"},
	} {
		l := compile.Strategy(&s, nil)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Analyze(l)
			}
		})
	}
}
