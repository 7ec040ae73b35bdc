package pages

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/rules"
)

// pictureKey ties a picture to the finding that it shows.
type pictureKey struct{ file, rule, key, page string }

func pictureKeyOf(f *rules.Finding) pictureKey { return pictureKey{f.File, f.Rule, f.Key, f.Page} }

// photograph takes a picture for each finding that the page gives by itself. Which of them
// stand is known only when every page is in, and by then this one is closed.
func (v *visit) photograph(ctx context.Context, open *live.Visit) (err error) {
	byPath := map[string]*dom.Node{}
	for _, n := range v.last.DOM().Elements {
		byPath[n.Path()] = n
	}
	v.pictures = map[pictureKey][]byte{}
	for _, r := range v.readers {
		for _, f := range r.Findings(ctx, r.entry) {
			var elements []*dom.Node
			for _, related := range f.Related {
				if related.Element != nil {
					elements = append(elements, byPath[related.Element.Path])
				}
			}
			if elements == nil {
				continue
			}
			if v.pictures[pictureKeyOf(&f)], err = open.Screenshot(ctx, elements); err != nil {
				return fmt.Errorf("cannot take a screenshot: %w", err)
			}
		}
	}
	return nil
}

// Illustrate writes the picture of each finding that has one, and numbers the finding's elements as the picture does.
func (l *Live) Illustrate(findings []rules.Finding) error {
	if l.Screenshots == "" {
		return nil
	}
	if err := os.MkdirAll(l.Screenshots, 0o777); err != nil {
		return err
	}
	for i := range findings {
		f := &findings[i]
		at := slices.IndexFunc(l.visits, func(v *visit) bool { return v.pictures[pictureKeyOf(f)] != nil })
		if at < 0 {
			continue
		}
		path := filepath.Join(l.Screenshots, fmt.Sprintf("%s-%s-%s.png", fileSafe(f.Key), f.Rule, f.Fingerprint[:8]))
		if err := disk.Write(path, l.visits[at].pictures[pictureKeyOf(f)]); err != nil {
			return err
		}
		number := 0
		for j := range f.Related {
			if related := &f.Related[j]; related.Element != nil {
				number++
				related.Message = fmt.Sprintf("[%d] %s", number, related.Message)
			}
		}
		f.Related = append(f.Related, rules.Related{File: path, Message: "screenshot"})
	}
	return nil
}

func fileSafe(key string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, key))
	return string(runes[:min(len(runes), 40)])
}
