package page

// HasLayout reports whether the page has boxes, as only a live one does.
func (p *Page) HasLayout() bool { return p.parts.Boxes != nil }
