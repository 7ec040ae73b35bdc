package live

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// signIn is the "login" of the live settings: steps that run once, whose session many pages share.
type signIn struct {
	Target
	// place tells it from the run's other logins.
	place string
}

// readSignIn returns nil unless node is an object. Of settings, it leaves out what describes another page.
func readSignIn(project *config.Config, node *jsondoc.Value, settings Settings) (*signIn, error) {
	if !node.Is(jsondoc.Object) {
		return nil, nil
	}
	settings.WaitFor, settings.WaitForKey, settings.Status = "", "", 0
	steps, err := readSteps(project, node)
	return &signIn{
		Target: Target{URL: node.Get("url").Str(), Settings: settings, steps: steps},
		place:  fmt.Sprint(project.Dir, node.Span()),
	}, err
}

// signedIn is what a login leaves behind.
type signedIn struct {
	once    sync.Once
	state   browser.Login
	secrets secret.Set
	err     error
}

// share gives a visit the session of its login, which the first visit to ask makes.
func (s *Session) share(ctx context.Context, v *Visit, login *browser.Login) error {
	if v.target.signIn == nil {
		return nil
	}
	stored, _ := s.logins.LoadOrStore(v.target.signIn.place, &signedIn{})
	session := stored.(*signedIn)
	session.once.Do(func() {
		session.err = s.Visit(ctx, v.target.signIn.Target, func(done *Visit) (err error) {
			session.state, err = done.tab.StorageState(ctx)
			session.secrets = done.secrets
			return err
		})
	})
	if session.err != nil {
		return fmt.Errorf("the login failed: %w", session.err)
	}
	v.secrets.AddAll(session.secrets)
	addSecrets(session.state, &v.secrets)
	// A page's own cookies are set last, and win.
	login.Cookies = slices.Concat(session.state.Cookies, login.Cookies)
	login.Origins = slices.Concat(login.Origins, session.state.Origins)
	return nil
}
