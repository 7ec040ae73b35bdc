package jsonsite

import (
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsonedit"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/spelling"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/validate"
	"github.com/dgx-lint/dgx-lint/internal/keys/keyset"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/locator"
	"github.com/dgx-lint/dgx-lint/internal/locator/call"
	"github.com/dgx-lint/dgx-lint/schema"
)

const ignorePrefix = "lint-ignore:"

// Map reads a selector map, or of a broken one the keys before its mistake. It fails only past a limit.
func Map(doc *jsondoc.Document, runtime predict.Runtime) (*site.File, error) {
	m, err := schema.MapOf(doc)
	if err != nil {
		return nil, err
	}
	if fatal := doc.Fatal(); fatal != nil {
		m = schema.NewMap(slices.DeleteFunc(m.Definitions, func(d *schema.Definition) bool {
			return doc.Root.Get(d.Key).Span().End >= fatal.Span.Start
		})...)
	}
	file := &site.File{Text: doc.File, Kind: site.Map, Keys: keyset.Compile(m).For(runtime), Broken: doc.Fatal() != nil}
	file.Problems = func() []site.Problem {
		misfits := func() []validate.Problem { return validate.Check(schema.JSONSchema("map"), doc.Root) }
		return problemsOf(doc, misfits, keyInMap)
	}
	editor := sync.OnceValue(func() *mapEditor { return newMapEditor(doc, runtime) })
	for _, k := range file.Keys.Keys {
		node := doc.Root.Get(k.Name)
		// Where such a key should search is unknown, and the schema rule says so.
		scope := node.Get("scopeKey")
		k.Unjudged = scope != nil && !scope.Is(jsondoc.String)
		file.Sites = append(file.Sites, &mapKey{doc: doc, node: node, definition: k.Definition, editor: editor})
		file.Suppressions = append(file.Suppressions, suppressionsIn(doc, node, k)...)
		for _, try := range node.Get("tries").Elements() {
			file.Suppressions = append(file.Suppressions, suppressionsIn(doc, try, k)...)
		}
	}
	return file, nil
}

func keyInMap(v *jsondoc.Value) string {
	if top := v.Top(); top != nil && top.Name != "$schema" {
		return top.Name
	}
	return ""
}

// suppressionsIn returns the lint-ignore tags of a definition or a strategy.
func suppressionsIn(doc *jsondoc.Document, owner *jsondoc.Value, k *keyset.Key) (found []site.Suppression) {
	for _, tag := range owner.Get("tags").Elements() {
		rule, isIgnore := strings.CutPrefix(tag.Str(), ignorePrefix)
		if !isIgnore {
			continue
		}
		removed := tag
		if len(tag.Parent.Items) == 1 {
			removed = tag.Parent
		}
		found = append(found, site.Suppression{
			Rule:   rule,
			Covers: owner.WholeSpan(),
			Keys:   []*keyset.Key{k},
			At:     Place(tag, tag.Span()),
			RuleAt: doc.Inside(tag, len(ignorePrefix), len(tag.Text)),
			Remove: jsonedit.Remove(removed),
		})
	}
	return found
}

// mapKey is the site of one definition.
type mapKey struct {
	doc        *jsondoc.Document
	node       *jsondoc.Value
	definition *schema.Definition
	editor     func() *mapEditor
}

func (k *mapKey) Title() string { return words.Quote(k.node.Name) }

func (k *mapKey) object(index int) *jsondoc.Value {
	if index == site.OfKey {
		return k.node
	}
	return k.node.Get("tries").Items[index]
}

func (k *mapKey) field(index int, name string) *jsondoc.Value {
	if name == "" {
		return spelling.Query(k.object(index))
	}
	return k.object(index).Get(name)
}

func (k *mapKey) Whole(index int) site.Place {
	if index == site.OfKey {
		return Place(k.node, k.node.NameSpan())
	}
	return Place(k.object(index), k.object(index).Span())
}

func (k *mapKey) Part(index int, part call.Place) site.Place {
	field := k.field(index, part.Field)
	if field == nil {
		return k.Whole(index)
	}
	return Place(field, inString(k.doc, field, part.Span))
}

func (k *mapKey) Rewrite(index int, part call.Place, text string) *source.Edit {
	field := k.field(index, part.Field)
	if !field.Is(jsondoc.String) {
		return nil
	}
	if part.Span != (source.Span{}) {
		text = field.Text[:part.Span.Start] + text + field.Text[part.Span.End:]
	}
	return &source.Edit{Span: field.Span(), Text: jsondoc.Quote(text)}
}

func (k *mapKey) Replace(index int, change locator.Change) *source.Edit {
	return new(k.editor().replaceStrategy(k.object(index), *change.Strategy))
}

func (k *mapKey) Renew(tries []schema.Strategy, leavesScope bool) []source.Edit {
	edits := []source.Edit{k.editor().replaceTries(k.definition, tries)}
	if leavesScope {
		edits = append(edits, jsonedit.Remove(k.node.Get("scopeKey")))
	}
	return edits
}

func (k *mapKey) Remove(index int) *source.Edit { return new(jsonedit.Remove(k.object(index))) }

func (k *mapKey) Ignore(rule string) *source.Edit {
	tag := jsondoc.Quote(ignorePrefix + rule)
	switch tags := k.node.Get("tags"); {
	case !k.node.Is(jsondoc.Object):
		return nil
	case tags.Is(jsondoc.Array):
		return new(jsonedit.Append(k.doc, tags, tag))
	}
	return new(jsonedit.SetMember(k.doc, k.node, "tags", "["+tag+"]"))
}
