package generated

import (
	"regexp"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
)

// pattern is the form of one framework's tokens.
type pattern struct {
	origin string
	// clue is text that every such token holds. It spares compiling the expression for other tokens.
	clue       string
	expression func() *regexp.Regexp
	// needsDigit spares the same for a token without one.
	needsDigit bool
}

// known makes a pattern. A group named hash must not read as a word: "css-1x2y3z", but not "css-editor".
func known(origin, clue, expression string) *pattern {
	return &pattern{origin: origin, clue: clue, expression: memo.Regexp(expression)}
}

// numbered makes a pattern whose only clue is a digit.
func numbered(origin, expression string) *pattern {
	return &pattern{origin: origin, expression: memo.Regexp(expression), needsDigit: true}
}

func (p *pattern) matches(token string) bool {
	if !strings.Contains(token, p.clue) || p.needsDigit && !strings.ContainsAny(token, "0123456789") {
		return false
	}
	expression := p.expression()
	groups := expression.FindStringSubmatch(token)
	if hash := expression.SubexpIndex("hash"); groups != nil && hash >= 0 {
		return !readsAsWords(groups[hash])
	}
	return groups != nil
}

// valuePatterns hold wherever a token stands.
var valuePatterns = sync.OnceValue(func() []*pattern {
	const react = "an id from React's useId"
	return []*pattern{
		known(react, ":", `(^|[-_ ]|\d):[rRS][0-9a-zH]{1,24}:`),
		known(react, "«", `«[rRS][0-9a-zH]+»`),
		known(react, "_", `(^|[-_:])_[rRS]_[0-9a-zH]*_`),
		numbered("a UUID", `(?i)[0-9a-f]{8}([-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}`),
		known("a time stamp", "1", `(^|\D)1[2-9]\d{8}(\d{3}|\d{6})?(\D|$)`),
		known("a counter of Ember", "ember", `(^|[-_])ember\d+([-_]|$)`),
		known("an id from JSF", "j_id", `(^|[:_-])j_id(t?\d+|_[0-9a-z]{1,3}(_|:|$))`),
	}
})

const webForms = "a control id from ASP.NET Web Forms"

var formNamePatterns = sync.OnceValue(func() []*pattern {
	return []*pattern{
		known(webForms, "ctl", `(^|[$:])_?ctl\d+([$:]|$)`),
		numbered("a counter of a component library", `^(mat-radio-group|mui|rc|ion-[a-z]+|ngb-[a-z]+)-\d+$`),
	}
})

var idPatterns = sync.OnceValue(func() []*pattern {
	const counter = "a counter of "
	return []*pattern{
		known(counter+"Material UI", "mui-", `^mui-(p-)?\d+`),
		known(counter+"Headless UI", "headlessui-", `^headlessui-.*-\d+$`),
		numbered(counter+"Radix or a port of it", `^(radix|reka|bits)-(.*-)?[cs]?\d+(-|$)`),
		known(counter+"React Aria", "react-aria", `^react-aria-?\d+`),
		numbered(counter+"a React component", `^(react-(select|tabs|autowhatever|tooltip|collapsed-[a-z]+)|downshift|rdp|recharts)-?\d+(-|$)`),
		known(counter+"Ant Design", "rc", `^rc[-_][a-z]+([-_][a-z]+)?[-_]\d+`),
		known(counter+"Ext JS", "ext-", `^ext-[a-z]+-?\d+`),
		known(counter+"Ext JS", "-1", `^[a-z]*(button|field|panel|grid|view|toolbar|container|component|combo|box|column|window|tab|bar|menu|item|label|header|tool|text|fill|list|area)-1\d{3}(-[a-zA-Z]+)*$`),
		numbered(counter+"Angular Material", `^(mat|cdk)-[a-z-]+-([a-z]\d+)?\d+(-|$)`),
		numbered(counter+"an Angular component", `^(ngb|nz|ng|clr|ion|igx|dx|mdc|sl)-([a-z]+-)*\d+(-|$)`),
		known(counter+"PrimeNG or PrimeVue", "_id_", `^p[nvr]_id_\d+`),
		known("an id from Vue's useId", "v-", `^v-\d+(-|$)|-v-\d+-\d+(-|$)|^(reka|radix|headlessui)-.*v-\d+`),
		numbered(counter+"a Vue component", `^(el-[a-z-]+-\d+|__BVID__\d+|vs\d+__|uid-\d+|van-[a-z]+-\d+)`),
		known("an id from Oracle ADF", ":", `^(pt\d*|_FOpt\d+|pt_\w+):.*\d|(^|:)r\d+:\d+:`),
		known(webForms, "ctl", `(^|_)ctl\d+(_|$)`),
		known("an id from Salesforce Aura", ":", `(^|[a-zA-Z])\d+:\d+(;[a-z])?$|^\d+:\d+;`),
		numbered(counter+"rendered controls", `^(input|(combobox|dropdown|listbox)(-[a-z]+)?|help-message|checkbox|radio|select|textarea|switch|list-item|label|tooltip|popover|lgt-[a-z-]+)-\d{2,}(-\d+)*$`),
		known(counter+"GWT", "gwt-uid-", `^gwt-uid-\d+`),
		known(counter+"SAPUI5", "__", `^__[a-zA-Z]+\d+(-|$)`),
		known(counter+"jQuery UI", "ui-", `^ui-(id|tabs|tooltip|accordion)-\d+`),
		known(counter+"YUI", "yui", `^yui(_\d+_|-gen\d)`),
		known("an id from Select2", "select2-", `^select2-(.*-result-[a-z0-9]{4}(-|$)|data-\d)`),
		numbered(counter+"Dojo", `^(dijit|dojox)_\w+_\d+`),
		numbered(counter+"Fluent UI", `^(id__\d+|(TextField|Dropdown|ComboBox|Toggle|SearchBox|Pivot)\d{2,}|fui-[a-zA-Z]*\d+)`),
		numbered(counter+"a widget library", `^(tippy|mce[u_]?|cke|highcharts|floating-ui|popper|aria|uniqName|isc|yw|auto[-_]?id|generated[-_]?id|uid|guid|a-autoid)[-_]\d+([-_]|$)`),
		numbered("a counter that a script gave out", `^_[a-z]+([-_][a-z]+)+[-_]\d+$`),
		numbered("an id from Figma's export", `^(paint|clip|filter|mask|pattern|image)\d+_([a-z]+_)?\d+[_:]\d+$`),
		// A round number is more often an amount or a duration.
		numbered("the number of a record", `^\d{3,}(0[1-9]|[1-9]\d)$`),
		known("an id from Wicket", "id", `^id\d[0-9a-f]{2,}$`),
		known("an id from Mantine", "mantine-", `^mantine-(?P<hash>[a-z0-9]{9})(-|$)`),
		// Eight digits that start with 19 or 20 are more often a date that someone wrote.
		numbered("a serial number", `\d{9,}|(^|\D)(\d{7}|[03-9]\d{7}|1[0-8]\d{6}|2[1-9]\d{6})(\D|$)`),
	}
})

var classPatterns = sync.OnceValue(func() []*pattern {
	const (
		modules = "a class from CSS Modules"
		styled  = "a class from styled-components"
	)
	return []*pattern{
		known("a class from JSS", "jss", `^jss\d+(-\d+)*$`),
		numbered("a class from JSS", `^(makeStyles|Private[A-Z]\w+|WithStyles\S*)-\w+-\d+$|^[A-Z]\w+-root-\d+$|^Mui[A-Z]\w+-[a-z]\w+-\d{3,}$|^[a-zA-Z]+-\d+-\d+-\d{2,}$`),
		known("a scoping class of Angular", "ng-tns-", `^ng-tns-c\d+`),
		known("a scoping class of Svelte or Astro", "-", `^(svelte|astro)-(?P<hash>[a-zA-Z0-9]{5,8})$`),
		known("a class from Emotion", "-", `^(css|emotion|mui|tss|chakra|mantine|acss)-(?P<hash>[a-z0-9]{5,8})(-|$)`),
		known("a class from Emotion", "emotion-", `^emotion-\d+$`),
		numbered("a class from Emotion or StyleX", `^[ex](?P<hash>1[a-z0-9]{6,8}|[a-z0-9]{1,5}\d[a-z][a-z0-9]{0,4}\d)$`),
		known("an obfuscated class from GWT", "G", `^G(?P<hash>[A-Z]*\d[A-Z0-9]{1,8}[A-Z]{2})$`),
		known("a class from Ant Design", "css-dev-only", `^css-dev-only-do-not-override-`),
		numbered("a class from React Native for Web", `^(r|css)-([a-zA-Z]+-)?(?P<hash>1[a-z0-9]{5,6})$`),
		known(styled, "sc-", `(^|-)sc-(?P<hash>[a-zA-Z0-9]{5,10})(-\d+)?$`),
		known("a class from styled-jsx", "jsx-", `^jsx-(\d{5,}|[0-9a-f]{12,})$`),
		known("a class from goober", "go", `^go\d{6,}$`),
		known(modules, "__", `[a-zA-Z0-9]_[a-zA-Z0-9-]+__(?P<hash>[\w-]{5})$`),
		known(modules, "module_", `[-_]module__?\w+(--|__?)(?P<hash>[\w-]{5,8})$`),
		known(modules, "-module--", `-module--[\w-]+--(?P<hash>[\w+-]{5})$`),
		known(modules, "module__", `-module__(?P<hash>[\w-]{6})__`),
		known(modules, "___", `[a-zA-Z0-9]___(?P<hash>[\w-]{5})$`),
		numbered(modules, `^_[a-zA-Z][\w-]*_[a-z0-9]{5}_\d+$`),
	}
})

var namePatterns = sync.OnceValue(func() []*pattern {
	const scoping = "a scoping attribute of "
	return []*pattern{
		known(scoping+"Angular", "_ng", `^_ng(content|host)-`),
		known(scoping+"Vue", "data-v-", `^data-v-[0-9a-f]{6,8}(-s)?$`),
		known(scoping+"Astro", "data-astro-cid-", `^data-astro-cid-`),
		known(scoping+"Blazor", "b-", `^b-(?P<hash>[a-z0-9]{10})$`),
		known(scoping+"Lightning Web Components", "lwc-", `^lwc-(?P<hash>[a-z0-9]{9,12})(-host)?$`),
		known("an action attribute of Ember", "data-ember-action-", `^data-ember-action-\d+$`),
	}
})
