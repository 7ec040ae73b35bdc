package secret

import (
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// AddFromJSON adds the values that a document gives under the name of a secret, as far as it can be read.
// A value must look like one, since a catalogue of messages has such names too.
func (s *Set) AddFromJSON(document io.Reader) {
	decoder := jsontext.NewDecoder(document, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return
		}
		if token.Kind() != '"' && token.Kind() != '0' {
			continue
		}
		container, read := decoder.StackIndex(decoder.StackDepth())
		isName := container == '{' && read%2 == 1
		if value := token.String(); !isName && !strings.Contains(value, " ") && isValue(value) && isSecretPath(decoder.StackPointer(), value) {
			s.Add(value)
		}
	}
}

// isSecretPath holds for the likes of /access_token, /recoveryCodes/0 and /apiKeys/0/value.
func isSecretPath(path jsontext.Pointer, value string) bool {
	names := slices.DeleteFunc(slices.Collect(path.Tokens()), func(name string) bool { return letters(name) == "" })
	if len(names) == 0 {
		return false
	}
	names = append([]string{""}, names...)
	name, outer := names[len(names)-1], strings.TrimSuffix(names[len(names)-2], "s")
	if name == "key" || name == "code" || name == "value" {
		return IsCaption(outer) || IsCaption(outer+name) || name != "value" && len(value) >= shortestRandom && !strings.ContainsAny(value, ".:/") && looksRandom(value)
	}
	return isFieldName(name) || IsCaption(strings.TrimSuffix(name, "s"))
}
