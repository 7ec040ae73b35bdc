package application

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/application/facts"
	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/parallel"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
)

// catalogue has the messages of the application's first language by their keys.
type catalogue map[string][]*Fact

func newCatalogue(files []*file) catalogue {
	parallel.Each(parallel.Cores(), len(files), func(_, i int) { files[i].read() })
	c := catalogue{}
	for _, f := range files {
		for _, message := range f.facts(nil) {
			c[message.Name] = append(c[message.Name], message)
		}
	}
	return c
}

var keyEnding = memo.Regexp(`([._](zero|one|two|few|many|other|plural)|\.(message|defaultMessage|string|translation))$`)

// keyOf returns a message's key as code writes it: without the language above it, and without the form of a plural below.
func keyOf(message *facts.Fact, tag string) string {
	key := strings.TrimPrefix(message.Name, tag+".")
	if last := key[strings.LastIndexAny(key, "._")+1:]; len(last) <= len("defaultMessage") && !strings.Contains(key, " ") {
		return keyEnding().ReplaceAllString(key, "")
	}
	return key
}

// isTranslated reports whether a string is given to t() or its kin.
func isTranslated(f *facts.Fact) bool {
	callee := strings.ToLower(strings.TrimLeft(f.Callee[strings.LastIndexByte(f.Callee, '.')+1:], "$"))
	return slices.Contains([]string{"t", "tc", "tr", "_", "__", "msg", "lang", "instant", "i18n", "i18n_t", "localizer", "formatmessage"}, callee) ||
		strings.HasPrefix(callee, "trans") || strings.Contains(callee, "gettext") ||
		slices.Contains([]string{"i18nKey", "keypath", "translate", "v-t", "data-i18n"}, f.Name)
}

func looksLikeKey(text string) bool {
	return !strings.Contains(text, " ") && strings.ContainsAny(text, "._:")
}

// facts returns a file's facts, with each message in the place of its key. A key that no catalogue has stays, since a page then shows it.
func (f *file) facts(messages func() catalogue) []*Fact {
	f.resolvedOnce.Do(func() {
		read := f.read().Facts
		prefixes := prefixesIn(read)
		tag, _ := languageOf(f.path)
		for i := range read {
			fact := newFact(read[i], f)
			if fact.Kind == facts.Message {
				// An entry that only repeats its key adds nothing to the code that has the key.
				if fact.Name = keyOf(&read[i], tag); fact.Value != fact.Name && fact.Value != "" {
					f.resolved = append(f.resolved, fact)
				}
				continue
			}
			f.resolved = append(f.resolved, fact.resolve(messages, prefixes)...)
		}
	})
	return f.resolved
}

// prefixesIn returns what the keys in a file may be relative to, as after useTranslations('Cart').
func prefixesIn(read []facts.Fact) []string {
	prefixes := []string{""}
	for _, f := range read {
		if f.Kind == facts.String && (strings.Contains(f.Callee, "Translat") || f.Name == "keyPrefix") {
			prefixes = append(prefixes, f.Value+".")
		}
	}
	return prefixes
}

func (f *Fact) resolve(messages func() catalogue, prefixes []string) (resolved []*Fact) {
	isInTrans := f.Kind == facts.Text && f.Element != nil && f.Element.Tag == "Trans"
	isString := f.Kind == facts.String || f.Kind == facts.Attribute
	mayBeKey := isString && (isTranslated(&f.Fact) || looksLikeKey(f.Value))
	if !isInTrans && !mayBeKey {
		return []*Fact{f}
	}
	for _, message := range messages().lookUp(f.Value, prefixes) {
		use := *f
		use.Value, use.sketch, use.message = message.Value, message.sketch, message
		resolved = append(resolved, &use)
	}
	// What only looks like a key may be an id as well.
	if resolved == nil || !isInTrans && !isTranslated(&f.Fact) {
		resolved = append(resolved, f)
	}
	return resolved
}

// lookUp also tries a key without its namespace, which is the name of a catalogue's file.
func (c catalogue) lookUp(key string, prefixes []string) []*Fact {
	for _, prefix := range slices.Backward(prefixes) {
		if found := c[prefix+key]; found != nil {
			return found
		}
	}
	if end := strings.IndexAny(key, ":."); end > 0 {
		return slices.DeleteFunc(slices.Clone(c[key[end+1:]]), func(m *Fact) bool { return !strings.Contains(m.file.path, key[:end]) })
	}
	return nil
}

// usage is how the application's code comes to a message.
type usage struct {
	uses []*Fact
	// byTemplate is set if a key that is put together may be this one, and byName if the key's last part is somewhere in the code.
	byTemplate, byName bool
}

// usageOf searches the code as it is now.
func (a *Application) usageOf(message *Fact) usage {
	found, _ := a.usages.Get(message.Name, func() (u usage, _ error) {
		key := message.Name
		end := strings.LastIndexAny(key, "._")
		last, start := strings.ToLower(key[end+1:]), strings.ToLower(key[:strings.IndexAny(key+".", "._")])
		if strings.Contains(key, " ") {
			last = strings.ToLower(longestWord(key))
		}
		hasLast := a.codeWith("word "+last, func(lower string) bool { return strings.Contains(lower, last) })
		mayBuild := a.codeWith("start "+start, func(lower string) bool { return mayBuildKey(lower, start) })
		for i, f := range a.corpusOf("").files {
			if u.byName = u.byName || hasLast[i]; !hasLast[i] && (end < 0 || !mayBuild[i]) {
				continue
			}
			for _, fact := range f.facts(a.messages) {
				if fact.message != nil && fact.message.Name == key {
					u.uses = append(u.uses, fact)
				}
				u.byTemplate = u.byTemplate || buildsKey(fact, key)
			}
		}
		return u, nil
	})
	return found
}

// codeWith tells for each file whether it is no catalogue and passes a test. Many keys ask the same, which a name stands for.
func (a *Application) codeWith(name string, test func(lower string) bool) []bool {
	passes, _ := a.tested.Get(name, func() (passes []bool, _ error) {
		for _, f := range a.corpusOf("").files {
			passes = append(passes, !f.isCatalogue && test(f.lower()))
		}
		return passes, nil
	})
	return passes
}

func mayBuildKey(lower, start string) bool {
	return strings.Contains(lower, start+".") && words.ContainsAny(lower, "`"+start, `"`+start, "'"+start, ":"+start) ||
		strings.Contains(lower, "`"+start+"_")
}

// buildsKey reports whether a string such as `status.${name}` may come to be a key.
func buildsKey(f *Fact, key string) bool {
	if !f.sketch.hasHole {
		return false
	}
	template := f.Value[strings.IndexByte(f.Value, ':')+1:]
	return strings.Contains(template, call.Hole) && looksLikeKey(template) && letters(template) >= leastLetters && fills(template, key)
}
