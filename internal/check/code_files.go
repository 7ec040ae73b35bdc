package check

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// addCodeIn adds the source files of a folder that has been searched for maps, if they are asked for or it has no map.
// A project that lists its files gets no others unasked.
func (s *selection) addCodeIn(dir string, project *config.Config, found []string) error {
	if !s.source && (len(project.Bindings) > 0 || slices.ContainsFunc(found, isOwnFile)) {
		return nil
	}
	paths, err := config.WalkCode(dir, extract.IsSource)
	for _, path := range paths {
		if !project.Ignores(path) {
			s.add(target{path: path, isPlain: true})
		}
	}
	return err
}

// isOwnFile reports whether a JSON file is a map, a recording or a flow.
func isOwnFile(path string) bool {
	data, err := source.ReadFile(path)
	if err != nil {
		return startHasClue(path)
	}
	text := source.Decode(path, data)
	if !HasClue(text.Text) && !strings.Contains(text.Text, "selector-map") && !strings.Contains(text.Text, `"steps"`) && !strings.Contains(path, ".map.") {
		return false
	}
	doc, err := jsondoc.Parse(text)
	return err != nil || KindOf(doc) != ""
}
