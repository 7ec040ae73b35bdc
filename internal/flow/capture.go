package flow

// Entry is a name and a value that a form would send.
type Entry [2]string

// Kind says what a control is, by its tag and attributes.
type Kind struct {
	Tag  string  `json:"tag"`
	Type *string `json:"type"`
	Name *string `json:"name"`
}

// Control is one of a form's elements.
type Control struct {
	Kind
	Disabled    bool    `json:"disabled"`
	FormOwnerID *string `json:"form_owner_id"`
}

// Submitter is the button that submitted a form.
type Submitter struct {
	Kind
	Value *string `json:"value"`
}

// Sending is what a form sends, how, and where to. Method and Action are nil if nothing was submitted.
type Sending struct {
	Method  *string `json:"effective_method"`
	Action  *string `json:"effective_action"`
	Entries []Entry `json:"entries"`
}

// FormSnapshot is the capture of a form as it stands.
type FormSnapshot struct {
	FormSelector *string `json:"form_selector"`
	MethodAttr   *string `json:"method_attr"`
	ActionAttr   *string `json:"action_attr"`
	Sending
	Controls []Control `json:"controls"`
}

// SubmitResult is the capture of the last click or submit step.
type SubmitResult struct {
	Submitted bool       `json:"submitted"`
	Submitter *Submitter `json:"submitter"`
	Sending
}

// SelectorText is the capture of an element's text.
type SelectorText struct {
	Selector string `json:"selector"`
	Text     string `json:"text"`
}

// CurrentPath is the capture of the page's path and query.
type CurrentPath struct {
	Path string `json:"current_path"`
}

// Captured is what a run prints: one of the captures, or for a flow with none, nothing.
type Captured interface{ mask(func(string) string) }

func (t *SelectorText) mask(mask func(string) string) { t.Text = mask(t.Text) }

func (p *CurrentPath) mask(mask func(string) string) { p.Path = mask(p.Path) }

func (s *Sending) mask(mask func(string) string) {
	for i := range s.Entries {
		s.Entries[i][1] = mask(s.Entries[i][1])
	}
	if s.Action != nil {
		*s.Action = mask(*s.Action)
	}
}

func (s *FormSnapshot) mask(mask func(string) string) {
	s.Sending.mask(mask)
	if s.ActionAttr != nil {
		*s.ActionAttr = mask(*s.ActionAttr)
	}
}

func (s *Sending) entries() []Entry { return s.Entries }
