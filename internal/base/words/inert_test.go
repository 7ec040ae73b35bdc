package words_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

func TestLongJSONStaysInertWhereverItsWritesEnd(t *testing.T) {
	var texts []string
	for length := range 300 {
		texts = append(texts, strings.Repeat("##[group]\u009b", length))
	}
	var out strings.Builder
	if err := words.WriteJSON(&out, texts); err != nil {
		t.Fatal(err)
	}
	if words.ContainsAny(out.String(), "##[", "\u009b") {
		t.Error("a command got through")
	}
	var read []string
	if err := json.Unmarshal([]byte(out.String()), &read); err != nil || !slices.Equal(read, texts) {
		t.Errorf("the texts have changed: %v", err)
	}
}
