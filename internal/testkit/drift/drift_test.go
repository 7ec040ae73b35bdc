package drift

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/heal"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/locator/bridge"
	"github.com/dgx-lint/dgx-lint/internal/repair"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
	"github.com/dgx-lint/dgx-lint/schema"
	"github.com/dgx-lint/dgx-lint/snapshots"
)

const apps = 30

// score counts the answers for elements that stayed, and those that were invented for ones that went.
type score struct{ stayed, right, wrong, went, invented int }

func (s *score) add(old, answer *dom.Node, now *page.Page) (isRight bool) {
	want := now.DOM().Top().ByAttributeValue(truth, old.Attr(truth))
	if len(want) == 0 {
		s.went++
		if answer != nil {
			s.invented++
		}
		return false
	}
	s.stayed++
	if answer == want[0] {
		s.right++
	} else if answer != nil {
		s.wrong++
	}
	return answer == want[0]
}

// limits are in percent. Each lies a little short of what is measured, so that a worse weight fails.
type limits struct{ right, wrong, invented float64 }

func (s *score) check(t *testing.T, what string, limit limits) {
	t.Helper()
	got := limits{right: percent(s.right, s.stayed), wrong: percent(s.wrong, s.stayed), invented: percent(s.invented, s.went)}
	line := fmt.Sprintf("%s: of %d that stayed, %.1f%% right and %.1f%% wrong; of %d that went, %.1f%% invented", what, s.stayed, got.right, got.wrong, s.went, got.invented)
	if got.right < limit.right || got.wrong > limit.wrong || got.invented > limit.invented {
		t.Errorf("%s; the limits are %+v", line, limit)
	} else {
		t.Log(line)
	}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

func TestBenchmark(t *testing.T) {
	both := func(a app, r *rand.Rand) app { return a.drifted(r).redesigned(r) }
	for _, c := range []struct {
		name          string
		change        func(app, *rand.Rand) app
		suggest, heal limits
	}{
		{name: "drift", change: app.drifted, suggest: limits{right: 99.5, wrong: 0.2}, heal: limits{right: 99.5, invented: 3}},
		{name: "redesign", change: app.redesigned, suggest: limits{right: 87}, heal: limits{right: 99.5, invented: 3}},
		{name: "both", change: both, suggest: limits{right: 88.5, wrong: 0.2}, heal: limits{right: 98, invented: 1.5}},
	} {
		t.Run(c.name, func(t *testing.T) {
			var drafted, healed score
			var sure, sureAndRight int
			for seed := range uint64(apps) {
				r := rand.New(rand.NewPCG(seed, 0))
				before := newApp(r)
				old, now := parse(t, before), parse(t, c.change(before, r))
				draft(t, old, now, &drafted)
				keys, healer := keysByPath(old), heal.Healer{Old: old, Now: now}
				for _, h := range healer.Heal(keys, keys.Keys) {
					isRight := healed.add(h.Old, h.Element, now)
					if h.Confidence >= 0.9 {
						sure++
						if isRight {
							sureAndRight++
						}
					}
					refuseVolatile(t, h.Tries)
				}
			}
			drafted.check(t, "suggest", c.suggest)
			healed.check(t, "heal", c.heal)
			t.Logf("heal: of %d answers at 0.9 or more, %d are right", sure, sureAndRight)
			if percent(sureAndRight, sure) < 99 {
				t.Error("that is less than 99%")
			}
		})
	}
}

func draft(t *testing.T, old, now *page.Page, s *score) {
	t.Helper()
	m, omissions := repair.Suggest([]*page.Page{old}, repair.Controls(old), predict.Browser)
	keys, controls := keyset.Compile(m), 0
	later := keys.Resolve(now, keys.Keys)
	for i, result := range keys.Resolve(old, keys.Keys) {
		refuseVolatile(t, result.Key.Definition.Tries)
		if result.Element.HasAttr(truth) {
			controls++
			s.add(result.Element, later[i].Element, now)
		}
	}
	if want := len(old.DOM().Top().ByAttribute(truth)); controls != want {
		t.Errorf("%d of %d controls have a key; omitted: %v", controls, want, omissions)
	}
}

var volatileParts = regexp.MustCompile(`(entry|action|select|field)\d|Inbox \d|\d (Open|replies|minutes)|9:\d\d|3/14|` + truth)

func refuseVolatile(t *testing.T, tries []schema.Strategy) {
	t.Helper()
	for _, s := range tries {
		if volatileParts.MatchString(s.String()) {
			t.Errorf("%s will not last", s)
		}
	}
}

// keysByPath gives heal no help: each key is a bare path.
func keysByPath(p *page.Page) *keyset.Set {
	var definitions []*schema.Definition
	for _, n := range p.DOM().Top().ByAttribute(truth) {
		definitions = append(definitions, &schema.Definition{Key: n.Attr(truth), Tries: []schema.Strategy{{Type: schema.XPath, Query: n.Path()}}})
	}
	return keyset.Compile(schema.NewMap(definitions...))
}

func parse(t *testing.T, a app) *page.Page {
	t.Helper()
	p, err := snapshots.Parse("desk.html", []byte(a.html()))
	if err != nil {
		t.Fatal(err)
	}
	return bridge.Page(p)
}
