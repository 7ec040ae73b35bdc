package check

import (
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// addCodeIn adds the source files of a folder that has been searched for maps.
// A project that lists its files gets no others unasked.
func (s *selection) addCodeIn(dir string, project *config.Config) error {
	if !s.source && len(project.Bindings) > 0 {
		return nil
	}
	paths, err := s.configs.WalkCode(dir, func(path string) bool { return extract.IsSource(path) || extract.MayBeUnsupported(path) })
	for _, path := range paths {
		if !project.Ignores(path) {
			s.add(target{path: path, isPlain: true})
		}
	}
	return err
}
