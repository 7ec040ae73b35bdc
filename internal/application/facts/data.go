package facts

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/selectorfile"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// data reads keys and values. In a catalogue each is a message under its whole key.
func (r *reader) data(file *source.File, isCatalogue bool) {
	add := func(key []string, value string, at source.Span) {
		if isCatalogue {
			r.Facts = append(r.Facts, Fact{Kind: Message, Name: strings.Join(key, "."), Value: Collapse(withHoles(value)), Span: at})
		} else if len(key) > 0 {
			r.addValue(Fact{Kind: String, Name: key[len(key)-1], Value: withHoles(value), Span: at})
		}
	}
	switch strings.ToLower(filepath.Ext(file.Name)) {
	case ".po":
		r.readPO(add)
	case ".toml":
		r.readTOML(add)
	default:
		root, err := selectorfile.Parse(file)
		if r.IsBroken = err != nil; err == nil {
			walk(root, nil, add)
		}
	}
}

type addEntry func(key []string, value string, at source.Span)

func walk(v *jsondoc.Value, key []string, add addEntry) {
	if v.Is(jsondoc.String) {
		add(key, v.Text, v.Span())
	}
	for _, item := range v.Items {
		walk(item, append(key, cmp.Or(item.Name, strconv.Itoa(int(item.Index)))), add)
	}
}

func (r *reader) readTOML(add addEntry) {
	var parser unstable.Parser
	var table []string
	keyOf := func(n *unstable.Node) (key []string) {
		for parts := n.Key(); parts.Next(); {
			key = append(key, string(parts.Node().Data))
		}
		return key
	}
	for parser.Reset([]byte(r.text)); parser.NextExpression(); {
		switch n := parser.Expression(); {
		case n.Kind == unstable.Table || n.Kind == unstable.ArrayTable:
			table = keyOf(n)
		case n.Kind == unstable.KeyValue && n.Value().Kind == unstable.String:
			at := n.Value().Raw
			add(slices.Concat(table, keyOf(n)), string(n.Value().Data), source.Span{Start: int(at.Offset), End: int(at.Offset + at.Length)})
		}
	}
	r.IsBroken = parser.Error() != nil
}

// readPO takes an entry that has no translation for its key, as gettext does.
func (r *reader) readPO(add addEntry) {
	var key, keyword, value string
	var at source.Span
	flush := func() {
		if keyword == "msgid" {
			key = Collapse(withHoles(value))
		} else if strings.HasPrefix(keyword, "msgstr") && key != "" {
			add([]string{key}, cmp.Or(value, key), at)
		}
	}
	offset := 0
	for line := range strings.Lines(r.text) {
		before, quoted, hasString := strings.Cut(strings.TrimSpace(line), `"`)
		if hasString && line[0] != '#' {
			text, err := strconv.Unquote(`"` + quoted)
			r.IsBroken = r.IsBroken || err != nil && !strings.HasSuffix(quoted, `"`)
			if before != "" {
				flush()
				keyword, value, at = strings.TrimSpace(before), "", source.Span{Start: offset + len(before), End: offset + len(strings.TrimSpace(line))}
			}
			value += text
		}
		offset += len(line)
	}
	flush()
}
