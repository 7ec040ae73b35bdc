package browser

import (
	"context"
	"encoding/base64"

	"github.com/go-rod/rod/lib/proto"

	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
	"github.com/dgx-lint/dgx-lint/internal/web/style"
)

// Sheets returns the style sheets of each tree, in order, with the rules that scripts
// gave them and with what they import in place.
func (v *View) Sheets(ctx context.Context) (map[*dom.Tree][]style.Sheet, error) {
	nodes := map[place]*dom.Node{}
	for _, tree := range v.Page.DOM().Trees {
		for _, n := range append([]*dom.Node{tree.Root}, tree.Elements...) {
			nodes[v.places[n.Source]] = n
		}
	}
	sheets := map[*dom.Tree][]style.Sheet{}
	for _, tree := range v.Page.DOM().Trees {
		if tree.IsShadow() {
			continue
		}
		var found []struct {
			Root, Owner      int
			Text, Media, URL string
			Foreign          bool
		}
		d := v.places[tree.Root.Source].document
		if err := d.callForJSON(ctx, sheetsScript, &found); err != nil {
			return nil, err
		}
		load := func(address string) string { return d.resource(ctx, address) }
		for _, f := range found {
			root, sheet := nodes[place{d, f.Root}].Tree, style.Sheet{Owner: nodes[place{d, f.Owner}], Text: f.Text, Media: f.Media}
			if f.Foreign {
				sheet.Text = load(f.URL)
			}
			sheet.Text = style.InlineImports(sheet.Text, []string{f.URL}, load)
			sheets[root] = append(sheets[root], sheet)
		}
	}
	return sheets, context.Cause(ctx)
}

// resource returns a style sheet as the browser received it, whatever its origin, or "".
func (d *liveDocument) resource(ctx context.Context, address string) string {
	content, err := proto.PageGetResourceContent{FrameID: d.id, URL: address}.Call(d.in(ctx))
	if err != nil {
		return ""
	}
	if !content.Base64Encoded {
		return content.Content
	}
	data, _ := base64.StdEncoding.DecodeString(content.Content)
	return htmlparse.DecodeSheet(data, nil)
}
