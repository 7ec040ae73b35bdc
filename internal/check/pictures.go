package check

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/evidence/grid"
	"github.com/dgx-lint/dgx-lint/internal/live/freeze"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
	"github.com/dgx-lint/dgx-lint/rules"
)

// These keep a report small enough to send, and quick to write and to open. The megabytes are compressed ones.
const (
	mostPictures        = 200
	mostPictureElements = 50_000
	megabytesOfPicture  = 2
	megabytesOfPictures = 8
)

// gallery draws the pictures of a run's pages, until they fill a report.
type gallery struct {
	coverage *grid.Coverage
	scenes   map[string]scene
	secrets  secret.Set
	mask     func(string) string

	// packed has each style sheet compressed, and stored its position in the coverage.
	packed      memo.Shared[[]byte]
	stored      map[string]int
	count, size int
}

// drawing is a picture that is not in the report yet.
type drawing struct {
	tree   []byte
	sheets [][]byte
	err    error
}

// drawPictures gives each view that the report links to its picture, or the reason why it has none.
func (b *batch) drawPictures(ctx context.Context, r *Result) {
	g := &gallery{coverage: r.Coverage, scenes: map[string]scene{}, secrets: b.secrets, mask: b.Mask, stored: map[string]int{}}
	for _, out := range b.outcomes {
		for id, s := range out.scenes {
			s.projects = append(g.scenes[id].projects, s.projects...)
			g.scenes[id] = s
		}
	}
	redactCoverage(ctx, r.Coverage, g.scenes)
	for views := range slices.Chunk(wantedViews(r.Coverage, r.Findings), 2*parallel.Cores()) {
		drawings := make([]drawing, len(views))
		if !g.isFull() && ctx.Err() == nil {
			parallel.Each(parallel.Cores(), len(views), func(_, i int) { drawings[i] = g.draw(ctx, g.scenes[views[i].ID]) })
		}
		for i, view := range views {
			g.hang(view, drawings[i])
		}
	}
}

// wantedViews starts with the views of the worst findings. Then come each page's first, and those of its unreached controls.
func wantedViews(coverage *grid.Coverage, findings []rules.Finding) []*grid.View {
	const ofControl, ofPage = 1, 2
	severities, needs := map[string]rules.Severity{}, map[string]int{}
	for _, f := range findings {
		severities[f.Fingerprint] = f.Severity
	}
	need := func(view string, urgency int) { needs[view] = max(needs[view], urgency) }
	for _, g := range coverage.Grids {
		for _, row := range g.Rows {
			for _, link := range row.Findings {
				need(row.SpotOf(link).View, ofPage+int(severities[link.Fingerprint]))
			}
		}
	}
	var views []*grid.View
	for _, visit := range coverage.Pages {
		for _, control := range visit.Unreached {
			need(control.View, ofControl)
		}
		if len(visit.Views) > 0 {
			need(visit.Views[0].ID, ofPage)
		}
		views = append(views, visit.Views...)
	}
	views = slices.DeleteFunc(views, func(v *grid.View) bool { return needs[v.ID] == 0 })
	slices.SortStableFunc(views, func(a, b *grid.View) int { return cmp.Compare(needs[b.ID], needs[a.ID]) })
	return views
}

func (g *gallery) draw(ctx context.Context, s scene) (d drawing) {
	in, err := s.input(ctx)
	if err != nil {
		return drawing{err: err}
	}
	if count := len(in.Page.DOM().Elements); count > mostPictureElements {
		return drawing{err: fmt.Errorf("it has %d elements, and a picture holds %d", count, mostPictureElements)}
	}
	in.Secrets = in.Secrets.Clone()
	in.Secrets.AddAll(g.secrets)
	picture, err := freeze.Draw(in)
	if err != nil {
		return drawing{err: err}
	}
	tree, err := json.Marshal(picture)
	d = drawing{tree: grid.Pack(tree), err: err}
	for _, sheet := range picture.Sheets {
		packed, _ := g.packed.Get(sheet.Key, func() ([]byte, error) { return grid.Pack([]byte(sheet.Text())), nil })
		d.sheets = append(d.sheets, packed)
	}
	return d
}

func (g *gallery) isFull() bool { return g.count >= mostPictures || g.size > megabytesOfPictures<<20 }

// hang puts a drawing into the report if there is room. A style sheet is stored once for all pictures.
func (g *gallery) hang(view *grid.View, d drawing) {
	fresh := map[string]bool{}
	for _, sheet := range d.sheets {
		if _, isStored := g.stored[string(sheet)]; !isStored {
			fresh[string(sheet)] = true
		}
	}
	size := len(d.tree)
	for sheet := range fresh {
		size += len(sheet)
	}
	if size <= megabytesOfPicture<<20 {
		g.size += size
	}
	switch {
	case g.isFull():
		view.LeftOut = fmt.Sprintf("a report holds %d pictures or %d MB of them; check fewer files or traces", mostPictures, megabytesOfPictures)
	case d.err != nil:
		view.LeftOut = g.mask(words.Error(d.err))
	case size > megabytesOfPicture<<20:
		view.LeftOut = fmt.Sprintf("its picture would take more than %d MB", megabytesOfPicture)
	default:
		g.count++
		view.Tree = d.tree
		for _, sheet := range d.sheets {
			view.Sheets = append(view.Sheets, memo.Get(&g.stored, string(sheet), func() int {
				g.coverage.Sheets = append(g.coverage.Sheets, sheet)
				return len(g.coverage.Sheets) - 1
			}))
		}
	}
}
