package flow

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/dgx-lint/dgx-lint/internal/base/ascii"
	"github.com/dgx-lint/dgx-lint/internal/base/jstext"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/dom"
	"github.com/dgx-lint/dgx-lint/internal/web/form"
	"github.com/dgx-lint/dgx-lint/internal/web/page"
)

// jsNumber matches the texts that JavaScript's Number reads, which Playwright lets into a number field.
var jsNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(|[-+]?(Infinity|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)|0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+)$`)
})

// IsPicked reports whether the value of a field is set as a whole, and not typed.
func IsPicked(field *dom.Node) bool {
	return slices.Contains([]string{"color", "date", "time", "datetime-local", "month", "range", "week"}, form.InputType(field))
}

func (r *Runner) fill(ctx context.Context, s *Step) error {
	value, err := r.expand(s.Value)
	if err != nil {
		return Fail(InvalidStep, err.Error())
	}
	return r.on(ctx, s.Target, func(p *page.Page, n *dom.Node) error {
		if err := checkUsable(p, n); err != nil {
			return err
		}
		field, text := controlOf(n), value
		kind := form.InputType(field)
		if kind == "number" || IsPicked(field) {
			text = jstext.Trim(text)
		}
		isField := field.Atom == atom.Input || field.Atom == atom.Textarea
		switch {
		case isField && field.HasAttr("readonly"), !isField && ascii.EqualFold(field.Attr("aria-readonly"), "true"):
			return refuse(n, "is read-only")
		case !form.Editable(field) && !IsPicked(field), field.Atom == atom.Select:
			return refuse(n, "takes no text")
		case kind == "number" && !jsNumber().MatchString(text) && (r.Secrets != nil || !isFromEnvironment(text)):
			return refuse(n, "takes numbers only")
		}
		if isFromEnvironment(s.Value) {
			r.secretFields = append(r.secretFields, field.Attr("name"))
		}
		return r.Engine.Fill(ctx, field, text)
	})
}

func (r *Runner) choose(ctx context.Context, s *Step) error {
	return r.on(ctx, s.Target, func(p *page.Page, n *dom.Node) error {
		if err := checkUsable(p, n); err != nil {
			return err
		}
		list := controlOf(n)
		if list.Atom != atom.Select {
			return refuse(n, "is not a select")
		}
		options, err := optionsFor(p, list, s)
		if err != nil {
			return err
		}
		return r.Engine.Select(ctx, list, options)
	})
}

// optionsFor takes the first option for each wish. A select of one takes the first that meets any.
func optionsFor(p *page.Page, list *dom.Node, s *Step) (chosen []*dom.Node, _ error) {
	wishes, all := slices.Clone(s.Options), form.Options(list)
	for _, option := range all {
		before := len(wishes)
		wishes = slices.DeleteFunc(wishes, func(wish string) bool { return meets(option, wish, s.ExactOption) })
		if len(wishes) == before {
			continue
		}
		if p.Aria().Disabled(option) {
			return nil, Fail(NotActionable, "the option is disabled", option)
		}
		chosen = append(chosen, option)
		if !list.HasAttr("multiple") {
			return chosen, nil
		}
	}
	if len(wishes) > 0 {
		return nil, Fail(NotFound, fmt.Sprintf("%s has no option %s", s.Target, words.Quote(wishes[0])), all...)
	}
	return chosen, nil
}

func meets(option *dom.Node, wish string, exact bool) bool {
	label, ok := option.Lookup("label")
	if !ok {
		label = form.OptionText(option)
	}
	if exact {
		return jstext.Normalize(label) == jstext.Normalize(wish)
	}
	wish = jstext.Lower(wish)
	return strings.Contains(jstext.Lower(label), wish) || strings.Contains(jstext.Lower(form.Value(option)), wish)
}

func (r *Runner) toggle(ctx context.Context, target Target, wanted bool) error {
	clicked := false
	err := r.on(ctx, target, func(p *page.Page, n *dom.Node) error {
		checked, err := checkedness(p, controlOf(n))
		switch {
		case err != nil || checked == wanted:
			return err
		case checked && form.InputType(controlOf(n)) == "radio":
			return refuse(n, "is a radio button, which only choosing another unchecks")
		}
		err = r.click(ctx, p, n, Click)
		clicked = err == nil
		return err
	})
	if !clicked {
		return err
	}
	return r.attempt(ctx, func(p *page.Page) error {
		// A click may well remove the control, as it does a finished item from a list of open ones.
		if n, _ := r.locate(p, target); n != nil {
			if checked, _ := checkedness(p, controlOf(n)); checked != wanted {
				return refuse(n, "did not change when it was clicked")
			}
		}
		return nil
	})
}

func (r *Runner) submit(ctx context.Context, s *Step) error {
	r.submission = nil
	return r.attempt(ctx, func(p *page.Page) error {
		owner, submitter, err := r.formAndSubmitter(p, s)
		if err != nil {
			return err
		}
		if submitter != nil && (!form.IsSubmitButton(submitter) || owner == nil) {
			return refuse(submitter, "is not a submit button")
		}
		r.submission, err = r.Engine.Submit(ctx, owner, submitter)
		return err
	})
}

// formAndSubmitter takes a step's key or locator for either of the two.
func (r *Runner) formAndSubmitter(p *page.Page, s *Step) (owner, submitter *dom.Node, err error) {
	if s.Target != (Target{}) {
		n, err := r.locate(p, s.Target)
		if err != nil || n.Atom == atom.Form {
			return n, nil, err
		}
		return form.Owner(n), n, nil
	}
	owner, err = findForm(p, s.Form)
	if err == nil && s.Submitter != nil {
		submitter, err = findOnPage(p, s.Submitter)
	}
	return owner, submitter, err
}

// ForeignSubmitter is an engine's refusal of a submit button that another form owns.
func ForeignSubmitter(submitter *dom.Node) error {
	return refuse(submitter, "is not a submit button of that form")
}
