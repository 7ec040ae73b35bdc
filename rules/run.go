package rules

import (
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/application"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

// Input is what Run checks: a Map on its Pages. To check files, and get their positions and fixes, use package lint.
type Input struct {
	// Path names the map within its project. It is part of each fingerprint.
	Path     string
	Map      *schema.Map
	Pages    []*snapshots.Page
	Settings Settings
	// Rules are run besides the built-in ones.
	Rules []*Rule

	// File and Evidence stand in for Map and Pages where dgx-lint has read a file itself. Leave them nil.
	File        *site.File
	Evidence    *evidence.Evidence
	Application *Application
}

// Application is what dgx-lint has read of the application that a file's locators are for. Only dgx-lint can make it.
type Application struct {
	// Change is what has happened since the commit that Base names. It may be nil.
	Change *application.Change
	Base   string
	// SinceSaved returns what has happened since a page was saved, or nil.
	SinceSaved func(page string) *application.Change
	// IsFresh reports whether a page shows the application as it is now.
	IsFresh func(page string) bool
	// Lacks reports whether nothing can produce a test id, and gives the nearest that can, or "". It may be nil.
	Lacks func(id locator.Term) (lacks bool, nearest string)
}

// Settings are a team's choices. The zero value is the defaults.
type Settings struct {
	// Levels overrides the severity of rules, by id.
	Levels map[string]Severity
	// MinStabilityScore is the floor of stability-score; nil for the default.
	MinStabilityScore *float64
	// BannedTypes and BannedAttributes are what banned-strategy reports.
	BannedTypes, BannedAttributes []string
}

// Run runs the rules, and returns their findings in order.
func Run(in Input) []Finding {
	if in.File == nil {
		in.File, in.Evidence = examineMap(in)
	}
	p := newPass(in, slices.Concat(All(), in.Rules))
	p.addProblems()
	for _, rule := range p.rules {
		if p.canRun(rule) {
			p.run(rule)
		}
	}
	p.excuseOldPages()
	p.dropRepeats()
	p.suppress()
	p.identify()
	p.verifyFixes()
	p.addCalls()
	findings := p.findings()
	Sort(findings)
	return findings
}

func (p *pass) run(rule *Rule) {
	p.rule = rule
	if rule.check != nil {
		rule.check(p)
	}
	if rule.Check != nil {
		rule.Check(&Pass{p})
	}
}

// examineMap does for a map that no file holds what the driver does for a file.
func examineMap(in Input) (*site.File, *evidence.Evidence) {
	file := &site.File{Text: &source.File{Name: in.Path}, Kind: site.Map, Keys: keyset.New(nil)}
	if in.Map != nil {
		file.Keys = keyset.Compile(in.Map)
	}
	for _, k := range file.Keys.Keys {
		file.Sites = append(file.Sites, site.Fixed{Name: words.Quote(k.Name)})
	}
	if len(in.Pages) == 0 {
		return file, nil
	}
	pages := make([]evidence.Opener, len(in.Pages))
	for i, p := range in.Pages {
		pages[i] = evidence.Opener{Name: p.Name(), Open: func() (*page.Page, error) { return bridge.Page(p), nil }}
	}
	return file, evidence.Gather(file.Keys, pages, evidence.Options{})
}
