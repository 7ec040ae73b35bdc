package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

func readBundle(v *jsondoc.Value, raw string) *Bundle {
	b := &Bundle{
		Tag:            strings.ToLower(v.Get("tag").Str()),
		ID:             v.Get("id").Str(),
		Name:           v.Get("name").Str(),
		Placeholder:    v.Get("placeholder").Str(),
		Aria:           v.Get("aria").Str(),
		Text:           v.Get("text").Str(),
		Classes:        v.Get("classes").Strings(),
		XPath:          v.Get("xpath").Str(),
		PageURL:        v.Get("pageUrl").Str(),
		ShadowHosts:    v.Get("shadowHosts").Strings(),
		InClosedShadow: *cmp.Or(v.Get("isClosedShadow").OptionalBool(), new(false)),
		raw:            raw,
	}
	if len(b.Classes) == 0 {
		b.Classes = strings.Fields(cmp.Or(v.Get("css").Str(), v.Get("className").Str()))
	}
	if shown := v.Get("visibleText").Str(); b.Tag == "input" || b.Tag == "textarea" || b.Tag == "select" {
		b.Value = shown
	} else if b.Text == "" {
		b.Text = shown
	}
	if box := v.Get("bounding"); box.Is(jsondoc.Object) {
		b.Bounding = &Box{
			X:      number(cmp.Or(box.Get("x"), box.Get("left"))),
			Y:      number(cmp.Or(box.Get("y"), box.Get("top"))),
			Width:  number(box.Get("width")),
			Height: number(box.Get("height")),
		}
	}
	b.readData(v.Get("dataAttrs"))
	b.readFrames(v.Get("iframeChain").Elements())
	return b
}

func (b *Bundle) readData(v *jsondoc.Value) {
	b.DataAttrs = map[string]string{}
	for member := range v.Members() {
		if member.Kind == jsondoc.Null {
			continue
		}
		name := strings.ToLower(strings.TrimPrefix(member.Name, "data-"))
		if _, repeated := b.DataAttrs[name]; !repeated {
			b.DataNames = append(b.DataNames, name)
		}
		b.DataAttrs[name] = member.Text
	}
}

func (b *Bundle) readFrames(chain []*jsondoc.Value) {
	named := slices.ContainsFunc(chain, func(frame *jsondoc.Value) bool { return frame.Is(jsondoc.Object) })
	for _, frame := range chain {
		index := -1.0
		if stated := cmp.Or(frame.Get("index"), frame).OptionalNumber(); stated != nil {
			index = max(min(*stated, maxKeys), -1)
		}
		b.IframeChain = append(b.IframeChain, int(index))
		if named {
			b.Frames = append(b.Frames, Frame{ID: frame.Get("id").Str(), Name: frame.Get("name").Str()})
		}
	}
}

func number(v *jsondoc.Value) float64 {
	if n := v.OptionalNumber(); n != nil {
		return *n
	}
	return 0
}
