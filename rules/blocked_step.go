package rules

var blockedStep = &Rule{
	ID:       "blocked-step",
	Severity: Warning,
	Doc: Doc{
		Summary: "A step of a flow finds its element, but cannot act on it.",
		Why: "The element is hidden, disabled, inert, read-only, or the wrong kind of control, so `dgx-lint run` fails with\n" +
			"`not_actionable`. A flow with a `base_url` is not reported, since the site's scripts may make the element usable.",
	},
	needs: livePages,
}
