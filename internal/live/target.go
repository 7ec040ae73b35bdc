package live

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/css"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// Target is a page to visit.
type Target struct {
	// URL may name environment variables, as ${NAME}.
	URL string
	Settings
	// Maps are those that are checked against the page. One has the key of Settings.WaitForKey.
	Maps []*keyset.Set
	// steps brings the loaded page into the state that is wanted; it may be nil.
	steps func(context.Context, *Visit) error
}

// Name returns the target's address without credentials, and without what the environment adds.
func (t *Target) Name() string { return secret.Address(t.URL) }

// TargetOf returns a page's target, with the project's settings, then the page's own, then those of flags.
func TargetOf(project *config.Config, page config.Page, flags Settings) (Target, error) {
	t := Target{URL: page.URL, Settings: flags}
	if project.Document == nil {
		return t, nil
	}
	sharedNode, ownNode := project.Document.Root.Get("live"), page.Node.Get("live")
	shared, sharedErr := readSettings(project, sharedNode)
	own, ownErr := readSettings(project, ownNode)
	if err := cmp.Or(sharedErr, ownErr); err != nil {
		return t, err
	}
	login := ownNode.Get("login")
	if login == nil || *cmp.Or(login.OptionalBool(), new(false)) {
		login = sharedNode.Get("login")
	}
	if page.Given && isElsewhere(project, page.URL) {
		shared.Headers, shared.Cookies, login = nil, nil, nil
	}
	t.Settings = shared.With(own).With(flags)
	var loginErr, stepsErr error
	t.signIn, loginErr = readSignIn(project, login, shared.With(flags))
	t.steps, stepsErr = readSteps(project, page.Node)
	return t, cmp.Or(loginErr, stepsErr)
}

// Redactions returns the selectors that a project redacts on every page, and some more.
func Redactions(project *config.Config, more []string) ([]*css.Selector, error) {
	var shared []string
	if project.Document != nil {
		shared = project.Document.Root.Get("live").Get("redact").Strings()
	}
	return parseSelectors("redact", append(shared, more...))
}

// isElsewhere reports whether the project has addresses and none is on the origin of this one,
// which must then not get the project's credentials.
func isElsewhere(project *config.Config, address string) bool {
	originOf := func(address string) string {
		address, _ = new(secret.Set).Expand(address)
		return browser.Origin(address)
	}
	var origins []string
	for _, binding := range project.Bindings {
		for _, page := range binding.Pages {
			if page.URL != "" {
				origins = append(origins, originOf(page.URL))
			}
		}
	}
	return origins != nil && !slices.Contains(origins, originOf(address))
}

func readSettings(project *config.Config, node *jsondoc.Value) (s Settings, _ error) {
	if node == nil {
		return s, nil
	}
	text, _ := json.Marshal(node.Plain())
	if err := json.Unmarshal(text, &s); err != nil {
		return s, project.Document.ErrorAt(node.Span(), fmt.Sprint("the live settings cannot be read: ", err), "")
	}
	if s.StorageState == "" {
		return s, nil
	}
	if !filepath.IsAbs(s.StorageState) {
		s.StorageState = filepath.Join(project.Dir, filepath.FromSlash(s.StorageState))
	}
	return s, config.Confine(project.Dir, s.StorageState)
}
