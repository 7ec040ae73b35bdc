package testinglibrary

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/internal/locator/dialect"
	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
)

// nativeRoles are those for which HTML has an element.
var nativeRoles = strings.Fields(`article banner blockquote button caption cell checkbox code columnheader combobox complementary
	contentinfo definition deletion dialog document emphasis figure form generic gridcell group heading img insertion link list listbox
	listitem main mark math meter navigation option paragraph presentation progressbar radio region row rowgroup rowheader searchbox
	separator slider spinbutton status strong subscript superscript table term textbox time`)

// CypressRole compiles Cypress's own getByRole, which takes roles and names from the same libraries as Testing Library.
// The function gives the elements and shadow roots to search.
func CypressRole(b *dialect.Builder, method *call.Call, options *call.Value, roots func(*dialect.Run, []*dom.Node) []*dom.Node) locator.Link {
	link, q := readRole(b, method, options)
	q.ofCypress, q.native = true, b.Flag(options.Field("native"), slices.Contains(nativeRoles, q.role))
	return dialect.Foreign(link, method, func(r *dialect.Run, reached []*dom.Node) []*dom.Node {
		return q.under(r, roots(r, Options{}.containers(reached)))
	})
}

// hasRoleInCypress takes the first word of the attribute that is a role.
func (q *roleQuery) hasRoleInCypress(r *dialect.Run, n *dom.Node) bool {
	byTag, written := implicitRole(r, n), strings.Fields(n.Attr("role"))
	if n.Name == "select" && !n.HasAttr("multiple") && n.Attr("size") == "1" {
		byTag = "combobox"
	}
	i := slices.IndexFunc(written, aria.IsRole)
	if i < 0 {
		return byTag == q.role
	}
	isNative := byTag == q.role || n.Name == "td" && q.role == "gridcell"
	return written[i] == q.role && (isNative || !q.native)
}
