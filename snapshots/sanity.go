package snapshots

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
)

// checkIsPage names the files that would parse, and then miss every key.
func checkIsPage(text string) error {
	switch {
	case ascii.Trim(text) == "":
		return errors.New("the file is empty; save the page again")
	case strings.HasPrefix(text, "version https://git-lfs.github.com/spec/"):
		return errors.New("the file is a Git LFS pointer, not the page; run `git lfs pull`")
	case isBinary(text):
		return errors.New("the file holds binary data, not HTML")
	case isJSON(text):
		return errors.New("the file holds JSON, not HTML")
	}
	if line := conflictLine(text); line > 0 {
		return fmt.Errorf("line %d starts an unresolved merge conflict; resolve it, or save the page again", line)
	}
	return nil
}

func isBinary(text string) bool {
	head := ascii.Trim(text[:min(len(text), 512)])
	return strings.HasPrefix(head, "%PDF-") || !strings.HasPrefix(head, "<") && strings.Contains(head, "\x00")
}

func isJSON(text string) bool {
	text = ascii.Trim(text)
	return (text[0] == '{' || text[0] == '[') && json.Valid([]byte(text))
}

func conflictLine(text string) int {
	const opening = "<<<<<<< "
	at := 0
	if !strings.HasPrefix(text, opening) {
		at = strings.Index(text, "\n"+opening) + 1
		if at == 0 {
			return 0
		}
	}
	_, afterMiddle, hasMiddle := strings.Cut(text[at:], "\n=======")
	if !hasMiddle || !strings.Contains(afterMiddle, "\n>>>>>>> ") || isQuoted(ascii.Lower(text[:at])) {
		return 0
	}
	return strings.Count(text[:at], "\n") + 1
}

// isQuoted reports whether the text ends inside an element in which a page may well show a conflict.
func isQuoted(before string) bool {
	for _, tag := range [...]string{"pre", "code", "textarea"} {
		if strings.LastIndex(before, "<"+tag) > strings.LastIndex(before, "</"+tag) {
			return true
		}
	}
	return false
}
