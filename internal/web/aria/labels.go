package aria

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/budget"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
	"github.com/dgx-lint/dgx-lint/internal/web/pagetext"
)

// labelsOf returns the label elements of a control, in document order.
func (p *Semantics) labelsOf(n *dom.Node) []*dom.Node { return p.labels()[n] }

// LabelTexts returns the texts by which a label query finds the element.
func (p *Semantics) LabelTexts(n *dom.Node) []string {
	var texts []string
	for _, label := range p.labelled().of[n] {
		texts = append(texts, label.normal)
	}
	return texts
}

// ByLabel is Playwright's getByLabel below root. It finds hidden elements too.
func (p *Semantics) ByLabel(root *dom.Node, label Phrase, b *budget.Budget) ([]*dom.Node, error) {
	index := p.labelled()
	if index.err != nil {
		return nil, index.err
	}
	var found []*dom.Node
	matches := label.comparer(jstext.Lower)
	eachScope(root, index.hosts, func(scope *dom.Node) {
		for _, n := range scope.Below(index.elements[scope.Tree]) {
			for _, text := range index.of[n] {
				if b.Spend(1+len(text.normal)/64) && matches(text) {
					found = append(found, n)
					break
				}
			}
		}
	})
	return found, b.Err()
}

func (p *Semantics) associateLabels() map[*dom.Node][]*dom.Node {
	labels := map[*dom.Node][]*dom.Node{}
	for _, tree := range p.dom.Trees {
		if !tree.IsShadow() {
			addLabels(labels, tree)
		}
	}
	return labels
}

// addLabels takes each shadow root at the place of its host, since a control may have labels in several trees.
func addLabels(labels map[*dom.Node][]*dom.Node, tree *dom.Tree) {
	for _, n := range tree.Elements {
		if n.Shadow != nil {
			addLabels(labels, n.Shadow)
		}
		if n.Atom != atom.Label {
			continue
		}
		named := labelledInOwnTree(n)
		if control := referent(named); control != nil {
			labels[control] = append(labels[control], n)
			// Playwright gives the label to a custom element that passes it on, too.
			if control != named && isCustom(named) {
				labels[named] = append(labels[named], n)
			}
		}
	}
}

// LabelledControl returns the control that a label element is for, or nil.
func LabelledControl(label *dom.Node) *dom.Node { return referent(labelledInOwnTree(label)) }

// labelledInOwnTree returns a label's control, or the host of the shadow root that has it.
func labelledInOwnTree(label *dom.Node) *dom.Node {
	candidates := label.Descendants()
	if id, ok := label.Lookup("for"); ok {
		candidates = []*dom.Node{label.Tree.ElementByID(id)}
	}
	for _, n := range candidates {
		if control := referent(n); control != nil && isLabelable(control) {
			return n
		}
	}
	return nil
}

// referent follows the reference targets of shadow roots. It returns nil if one names no element.
func referent(n *dom.Node) *dom.Node {
	for n != nil && n.Shadow != nil && n.Shadow.ReferenceTarget != nil {
		n = n.Shadow.ElementByID(*n.Shadow.ReferenceTarget)
	}
	return n
}

func isLabelable(n *dom.Node) bool {
	switch n.Atom {
	case atom.Button, atom.Meter, atom.Output, atom.Progress, atom.Select, atom.Textarea:
		return true
	case atom.Input:
		return form.InputType(n) != "hidden"
	default:
		return n.State&dom.FormAssociated != 0
	}
}

func isCustom(n *dom.Node) bool { return n.Namespace == dom.HTML && strings.Contains(n.Name, "-") }

type labelIndex struct {
	elements map[*dom.Tree][]*dom.Node
	of       map[*dom.Node][]*spelling
	hosts    map[*dom.Tree][]*dom.Node
	err      error
}

func (p *Semantics) indexLabels() *labelIndex {
	x := &labelIndex{elements: map[*dom.Tree][]*dom.Node{}, of: map[*dom.Node][]*spelling{}, hosts: openHosts(p.dom)}
	b, read := budget.ForNodes(p.dom.NodeCount), map[*dom.Node]*spelling{}
	for _, n := range p.dom.Elements {
		var texts []*spelling
		sources := labellers(n)
		if own := n.Attr("aria-label"); len(sources) == 0 && !jstext.IsBlank(own) {
			texts = append(texts, spellLabel(own))
		} else if len(sources) == 0 && (n.IgnoresCase() || isCustom(n)) {
			// Playwright knows native controls by names in upper case, which XML does not give them.
			sources = p.labelsOf(n)
		}
		for _, source := range sources {
			if read[source] == nil {
				raw := pagetext.Raw(source)
				if !b.Spend(len(source.Descendants()) + len(raw)/4) {
					x.err = b.Err()
					return x
				}
				read[source] = spellLabel(raw)
			}
			texts = append(texts, read[source])
		}
		if len(texts) > 0 {
			x.of[n], x.elements[n.Tree] = texts, append(x.elements[n.Tree], n)
		}
	}
	return x
}

func spellLabel(raw string) *spelling {
	normal := jstext.Normalize(raw)
	return &spelling{written: raw, normal: normal, caseless: jstext.Lower(normal), folded: jstext.Fold(jstext.Collapse(raw))}
}
