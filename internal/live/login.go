package live

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// login gathers the credentials for the page at address, and adds them to secrets.
func (s Settings) login(address string, secrets *secret.Set) (browser.Login, error) {
	login, err := readStorageState(s.StorageState)
	if err != nil {
		return login, err
	}
	login.HeaderOrigin, login.Headers = browser.Origin(address), map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(s.Headers)) {
		value, err := secrets.Expand(s.Headers[name])
		if err != nil {
			return login, fmt.Errorf("the header %q: %w", name, err)
		}
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return login, fmt.Errorf("the header %q has a line break or another character that HTTP does not allow", name)
		}
		login.Headers[name] = value
		secrets.AddNamed(name, value[strings.LastIndexByte(value, ' ')+1:]) // What follows "Bearer".
	}
	for _, name := range slices.Sorted(maps.Keys(s.Cookies)) {
		value, err := secrets.Expand(s.Cookies[name])
		if err != nil {
			return login, fmt.Errorf("the cookie %q: %w", name, err)
		}
		login.Cookies = append(login.Cookies, browser.Cookie{Name: name, Value: value, URL: login.HeaderOrigin, Path: "/"})
	}
	addSecrets(login, secrets)
	return login, nil
}

func addSecrets(login browser.Login, secrets *secret.Set) {
	for _, cookie := range login.Cookies {
		secrets.AddNamed(cookie.Name, cookie.Value)
	}
	for _, origin := range login.Origins {
		for _, item := range origin.LocalStorage {
			secrets.AddNamed(item.Name, item.Value)
		}
	}
}

func readStorageState(path string) (login browser.Login, err error) {
	if path == "" {
		return login, nil
	}
	data, err := source.ReadFile(path)
	if err != nil {
		return login, fmt.Errorf("the storage state: %w", err)
	}
	// The decoder's own message could quote a credential.
	if json.Unmarshal([]byte(source.Decode(path, data).Text), &login) != nil || login.Cookies == nil && login.Origins == nil {
		return login, fmt.Errorf(`%s is not a storage state of Playwright's: a JSON object with "cookies" and "origins"`, path)
	}
	return login, nil
}
