package application

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestCorpusFindsWhatAPlainSearchFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(length int) string {
		var made []rune
		for range length {
			made = append(made, []rune("aabbccdd -1é")[random.IntN(12)])
		}
		return string(made)
	}
	var files []*file
	for range 30 {
		lower := text(60)
		files = append(files, &file{lower: func() string { return lower }})
	}
	c := newCorpus(files)
	for range 2000 {
		word := text(random.IntN(6))
		want := slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return !strings.Contains(f.lower(), word) })
		if got := c.with(word); !slices.Equal(got, want) {
			t.Fatalf("%q is in %d files, want %d", word, len(got), len(want))
		}
	}
}
