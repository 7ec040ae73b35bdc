package testinglibrary

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/web/aria"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
)

func isLabelable(n *dom.Node) bool {
	return slices.Contains([]string{"button", "input", "meter", "output", "progress", "select", "textarea"}, n.Name)
}

// byLabel goes by aria-labelledby where an element has it, and else by its <label>s. aria-label counts besides.
func (s search) byLabel() []*dom.Node {
	found := s.byAttribute("aria-label")
	labels := map[*dom.Node][]*dom.Node{}
	for _, label := range s.container.Tree.ByTag("label") {
		control := aria.LabelledControl(label)
		labels[control] = append(labels[control], label)
	}
	for _, n := range s.Keep(s.container.Descendants(), func(n *dom.Node) bool { return labels[n] != nil || n.HasAttr("aria-labelledby") }) {
		own := labels[n]
		if ids := n.Attr("aria-labelledby"); ids != "" {
			own = s.named(ids)
		} else {
			found = append(found, s.controlsIn(own)...)
		}
		if s.fitsLabels(own) {
			found = append(found, n)
		}
	}
	return s.Keep(found, s.isSelected)
}

// named returns the elements with some ids, which must be in the container.
func (s search) named(ids string) (elements []*dom.Node) {
	for id := range strings.SplitSeq(ids, " ") {
		if all := s.container.Below(s.container.Tree.ByID(id)); len(all) > 0 {
			elements = append(elements, all[0])
		}
	}
	return elements
}

// controlsIn returns the first control inside each label that fits, whichever control the label is for.
func (s search) controlsIn(labels []*dom.Node) (controls []*dom.Node) {
	for _, label := range labels {
		inside := s.Keep(label.Descendants(), func(n *dom.Node) bool { return isLabelable(n) && s.isSelected(n) })
		if len(inside) > 0 && s.fits(s.labelText(label)) {
			controls = append(controls, inside[0])
		}
	}
	return controls
}

// fitsLabels tries the texts of all the labels together, of each alone, and of all but each.
func (s search) fitsLabels(labels []*dom.Node) bool {
	var texts []string
	for _, label := range labels {
		if text := s.labelText(label); text != "" {
			texts = append(texts, text)
		}
	}
	for i := 0; i < len(texts) && len(texts) > 1 && s.Budget.Spend(len(texts)); i++ {
		if s.fits(texts[i]) || s.fits(strings.Join(slices.Concat(texts[:i], texts[i+1:]), " ")) {
			return true
		}
	}
	return s.fits(strings.Join(texts, " "))
}

func (s search) labelText(n *dom.Node) string {
	if n.Name == "label" {
		var text strings.Builder
		s.writeOutsideControls(n, &text)
		return text.String()
	}
	if isLabelable(n) && form.Value(n) != "" {
		return form.Value(n)
	}
	return s.Text(n)
}

func (s search) writeOutsideControls(n *dom.Node, text *strings.Builder) {
	for child := n.FirstChild; child != nil && s.Budget.Spend(1); child = child.Next {
		if child.Kind == dom.Text {
			text.WriteString(child.Data())
		} else if !isLabelable(child) {
			s.writeOutsideControls(child, text)
		}
	}
}
