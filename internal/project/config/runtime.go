package config

import (
	"cmp"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
)

// RuntimeOf returns the runtime of the first entry that lists a file and names one, or "".
func (c *Config) RuntimeOf(file string) predict.Runtime {
	for _, b := range c.Bindings {
		if b.Runtime != "" && anyMatches(b.patterns, Absolute(file)) {
			return b.Runtime
		}
	}
	return ""
}

// CommonRuntime returns the runtime that every entry names, which is then that of a new map too, or "".
func (c *Config) CommonRuntime() predict.Runtime {
	if len(c.Bindings) == 0 || slices.ContainsFunc(c.Bindings, func(b Binding) bool { return b.Runtime != c.Bindings[0].Runtime }) {
		return ""
	}
	return c.Bindings[0].Runtime
}

// The replayers of recordings: by the tiers that the format describes, and as the recorder's own replayer does it.
const (
	DescribedReplayer = "described"
	ShippedReplayer   = "shipped"
)

// Replayer returns the replayer that the project asks for, or "" to go by each recording's spelling.
func (c *Config) Replayer() string {
	switch {
	case c.Document == nil:
		return ""
	case c.Document.Root.Get("tiers") != nil:
		return cmp.Or(c.Document.Root.Get("replayer").Str(), DescribedReplayer)
	}
	return c.Document.Root.Get("replayer").Str()
}
