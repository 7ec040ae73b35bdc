package check

import (
	"fmt"
	"os"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// ReadCode finds the locators in the source files among some paths, or with none, in the working directory.
func ReadCode(configs *config.Finder, paths []string) (files []*extract.File, notes []string, err error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var inputs []extract.Input
	for _, path := range paths {
		found := []string{path}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			found, _ = config.WalkCode(path, extract.IsSource)
		}
		for _, file := range found {
			data, err := module.Limit.ReadFile(file)
			if err != nil {
				notes = append(notes, fmt.Sprint(err))
			} else if text := source.Decode(file, data); extract.MayHaveLocators(text) {
				inputs = append(inputs, extract.Input{Text: text})
			}
		}
	}
	return extract.Read(inputs), notes, nil
}
