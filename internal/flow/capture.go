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

// Captured is what a run prints: one of the two captures, or for a flow with none, nothing.
type Captured interface{ sending() *Sending }

func (s *Sending) sending() *Sending { return s }
