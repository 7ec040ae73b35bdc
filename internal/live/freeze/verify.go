package freeze

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/snapfile"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

var errStyles = errors.New("its styles are not read back")

// pair is an element, and what it was read back as.
type pair struct {
	want *node
	got  *dom.Node
}

type verifier struct{ pairs []pair }

// compare checks every node below want, in shadow roots and frames too.
func (v *verifier) compare(want *node, got *dom.Node) error {
	differs := func(what string) error { return fmt.Errorf("at %s/, %s", want.live.Path(), what) }
	if want.kind == dom.Element {
		v.pairs = append(v.pairs, pair{want, got})
		if !sameAttributes(want.attrs, got.Attrs) || !reflect.DeepEqual(want.control, got.Control) ||
			want.live.State != got.State || len(want.labelledBy) != len(got.LabelledBy()) ||
			len(want.live.Assigned()) != len(got.Assigned()) {
			return differs("the attributes or the state changed")
		}
		if err := cmp.Or(v.compareTree(want.shadow, got.Shadow), v.compareTree(want.frame, got.Frame)); err != nil {
			return err
		}
	}
	gotChild := got.FirstChild
	if gotChild != nil && gotChild.Kind == dom.Doctype {
		gotChild = gotChild.Next
	}
	for _, child := range want.children {
		if gotChild == nil || gotChild.Kind != child.kind || gotChild.Data() != child.data || gotChild.Source.Namespace != child.namespace {
			return differs("a child is lost or moved")
		}
		if err := v.compare(child, gotChild); err != nil {
			return err
		}
		gotChild = gotChild.Next
	}
	if gotChild != nil {
		return differs("a child is added")
	}
	return nil
}

func (v *verifier) compareTree(want *node, got *dom.Tree) error {
	switch {
	case want == nil && got == nil:
		return nil
	case want == nil:
		return fmt.Errorf("%s is added", got.Root.Path())
	case got == nil || got.Closed != want.live.Tree.Closed || got.Quirks != want.live.Tree.Quirks || got.XML != want.live.Tree.XML:
		return fmt.Errorf("%s is lost", want.live.Path())
	}
	return v.compare(want, got.Root)
}

func sameAttributes(want, got []html.Attribute) bool {
	sorted := func(attrs []html.Attribute) []html.Attribute {
		return slices.SortedFunc(slices.Values(attrs), func(a, b html.Attribute) int {
			return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Val, b.Val))
		})
	}
	return slices.Equal(want, got) || slices.Equal(sorted(want), sorted(got))
}

// pinStyles notes the browser's style wherever the style sheets alone give another: under
// @container, :hover, or a sheet that could not be read. It returns how many it noted.
func pinStyles(pairs []pair, saved style.Styles) (count int) {
	for _, p := range pairs {
		for which, got := range stylesOf(saved, p.got) {
			want := p.want.styles[which]
			if want == got || essence(want, which) == essence(got, which) {
				continue
			}
			name := snapfile.Self
			if which != ownStyle {
				name = snapfile.PseudoName(style.Pseudo(which))
			}
			if p.want.pins == nil {
				p.want.pins = snapfile.Pins{}
			}
			want.Content = withoutAddresses(want.Content)
			p.want.pins[name] = snapfile.Pin(want)
			count++
		}
	}
	return count
}

// essence reduces a style to what can change a match or a name.
func essence(c style.Computed, which int) style.Computed {
	if c.Content == "normal" || c.Content == "none" {
		c.Content = ""
	}
	if c.Appearance != "base-select" {
		c.Appearance = ""
	}
	isGenerated := which == int(style.Before) || which == int(style.After)
	if isGenerated && (c.Content == "" || c.Display == "none" || c.Visibility == "hidden") {
		return style.Computed{}
	}
	if c.ContentVisibility != "hidden" {
		c.ContentVisibility = ""
		if !slices.Contains([]string{"", "none", "contents", "inline"}, c.Display) {
			c.Display = "block"
		}
	}
	c.Content = withoutAddresses(c.Content)
	return c
}

var imageAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`url\("(?:[^"\\]|\\.)*"\)`) })

// withoutAddresses blanks images, whose addresses the browser has made absolute.
func withoutAddresses(content string) string {
	if !strings.Contains(content, "url(") {
		return content
	}
	return imageAddress().ReplaceAllString(content, `url("")`)
}
