package secret

import (
	"fmt"
	"os"
	"strings"
)

// Expand replaces each ${NAME} in text with that environment variable, whose value joins the set.
// $${ stands for a plain ${. A variable that is unset or empty is an error, since CI hides secrets that way.
func (s *Set) Expand(text string) (string, error) {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "${")
		name, after, closed := strings.Cut(rest, "}")
		if !found || !closed {
			return out.String() + text, nil
		}
		if strings.HasSuffix(before, "$") {
			out.WriteString(before + "{")
			text = rest
			continue
		}
		value := os.Getenv(name)
		if value == "" {
			return "", fmt.Errorf("the environment variable %.60q is not set", name)
		}
		s.Add(value)
		out.WriteString(before + value)
		text = after
	}
}
