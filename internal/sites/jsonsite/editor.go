package jsonsite

import (
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/schema"
)

// mapEditor writes strategies into a selector map, in the spelling that the map uses, or that its runtime demands.
type mapEditor struct {
	doc *jsondoc.Document
	// others counts the strategies in the other spelling less those in the usual one, by type, and under "" for all.
	others  map[string]int
	runtime predict.Runtime
}

// newMapEditor returns the editor of a map's file.
func newMapEditor(doc *jsondoc.Document, runtime predict.Runtime) *mapEditor {
	e := &mapEditor{doc: doc, others: map[string]int{}, runtime: runtime}
	for definition := range doc.Root.Members() {
		for _, try := range definition.Get("tries").Elements() {
			kind, vote := try.Get("type").Str(), -1
			if _, other := spelling.Of(kind); other != "" {
				if try.Get(other) != nil {
					vote = 1
				}
				e.others[kind] += vote
				e.others[""] += vote
			}
		}
	}
	return e
}

// replaceStrategy replaces one element of "tries". What is not part of the search, such as tags and notes, stays.
func (e *mapEditor) replaceStrategy(old *jsondoc.Value, s schema.Strategy) source.Edit {
	fresh, query := e.members(s), spelling.Query(old)
	var members []string
	for member := range old.Members() {
		switch {
		case member.Name == "type":
			members = append(members, fresh[0])
		case member == query:
			members = append(members, fresh[1:]...)
		case !isSearchField(member.Name):
			members = append(members, jsondoc.Quote(member.Name)+":"+e.doc.Raw(member))
		}
	}
	if query == nil {
		members = fresh
	}
	return jsonedit.Replace(e.doc, old, "{"+strings.Join(members, ",")+"}")
}

// replaceTries replaces a key's strategies. One that the key already has keeps its text.
func (e *mapEditor) replaceTries(d *schema.Definition, tries []schema.Strategy) source.Edit {
	definition := e.doc.Root.Get(d.Key)
	items := make([]string, len(tries))
	for i, s := range tries {
		members := e.members(s)
		items[i] = "{" + strings.Join(members, ",") + "}"
		same := func(old schema.Strategy) bool { return old.Err == nil && slices.Equal(e.members(old), members) }
		if at := slices.IndexFunc(d.Tries, same); at >= 0 {
			items[i] = e.doc.Raw(definition.Get("tries").Items[at])
		}
	}
	return jsonedit.SetMember(e.doc, definition, "tries", "["+strings.Join(items, ",")+"]")
}

// members returns the members of a strategy as JSON, "type" first.
func (e *mapEditor) members(s schema.Strategy) []string {
	data, _ := s.MarshalJSON()                                // It cannot fail.
	doc, _ := jsondoc.Parse(&source.File{Text: string(data)}) // One strategy is within every limit.
	usual, other := spelling.Of(s.Type)
	votes, seen := e.others[s.Type]
	if !seen {
		votes = e.others[""]
	}
	members := make([]string, len(doc.Root.Items))
	for i, member := range doc.Root.Items {
		name := member.Name
		if name == usual && other != "" && (votes > 0 || e.runtime == predict.DGX) {
			name = other
		}
		members[i] = jsondoc.Quote(name) + ":" + doc.Raw(member)
	}
	return members
}

func isSearchField(name string) bool {
	switch name {
	case "name", "label", "text", "value", "attribute", "exact", "caseSensitive", "normalizeWhitespace":
		return true
	}
	return false
}
