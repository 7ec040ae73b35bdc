package trace

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

// typing is a text that a call typed. step is the test runner's name for the call.
type typing struct{ text, step string }

const variableName = `["'\x60]?([A-Za-z_]\w*)`

var (
	// readsVariable finds where JavaScript, Python, Java and C# read the environment, and the name of the variable if it follows.
	readsVariable = memo.Regexp(`(?i)\b(?:env|environ|getenv|GetEnvironmentVariable)\b(?:\.get\(|\??\.|\[|\()?` + variableName + `?`)
	identifier    = memo.Regexp(`[A-Za-z_]\w*\(?`)
	assignment    = memo.Regexp(`(\w+|\{[^{}]*\})\s*(?::[^=]*)?[=:]([^=].*)`)
)

// secretsOfEnvironment keeps what the test took from the environment, which a trace does not tell. So it takes the variables
// of this process that the test's source names or that the test typed, and any text that a statement typed which reads one.
func (r *reader) secretsOfEnvironment() {
	stacks := map[string][]Place{}
	for id, s := range r.runner.steps {
		stacks[id] = s.stack
	}
	for _, call := range r.Calls {
		stacks[call.step] = call.Stack
	}
	sources := map[string]string{}
	for _, stack := range stacks {
		for _, place := range stack {
			memo.Get(&sources, place.File, func() string { return r.sourceOf(place.File) })
		}
	}
	code := strings.Join(slices.Collect(maps.Values(sources)), "\n")
	holders := r.variablesOf(code)
	mayHoldSecret := func(name string) bool {
		return holders[name] || secret.IsCaption(name) && !strings.HasSuffix(name, "(")
	}
	for _, typed := range r.typed {
		comesFromOutside := func(at Place) bool {
			statement := statementAt(sources[at.File], at.Line)
			return readsVariable().MatchString(statement) || slices.ContainsFunc(identifier().FindAllString(statement, -1), mayHoldSecret)
		}
		isVariable := slices.ContainsFunc(os.Environ(), func(pair string) bool { return strings.HasSuffix(pair, "="+typed.text) })
		if !strings.Contains(code, typed.text) && (isVariable || slices.ContainsFunc(stacks[typed.step], comesFromOutside)) {
			r.addVariable(typed.text)
		}
	}
}

// variablesOf keeps the values of the variables that some code reads, and returns the names that it gives them.
func (r *reader) variablesOf(code string) (holders map[string]bool) {
	holders = map[string]bool{}
	for line := range strings.Lines(code) {
		if !words.ContainsAny(line, "env", "Env", "ENV") {
			continue
		}
		for _, read := range readsVariable().FindAllStringSubmatch(line, -1) {
			r.addVariable(os.Getenv(read[1]))
		}
		if assigned := assignment().FindStringSubmatch(line); assigned != nil && readsVariable().MatchString(assigned[2]) {
			for _, name := range identifier().FindAllString(assigned[1], -1) {
				holders[name] = true
				r.addVariable(os.Getenv(name))
			}
		}
	}
	return holders
}

// addVariable leaves a base address and a path, which pages and reports are full of.
func (r *reader) addVariable(value string) {
	if strings.Contains(value, "://") || filepath.IsAbs(value) {
		r.Secrets.AddFromAddress(value)
	} else {
		r.Secrets.Add(value)
	}
}

// sourceOf returns a file of a stack, which a trace keeps under the hash of its path, or "".
func (r *reader) sourceOf(file string) string {
	hash := fmt.Sprintf("%x", sha1.Sum([]byte(file))) //nolint:gosec // Playwright's choice.
	return cmp.Or(r.readEntry("src/"+hash+path.Ext(file)), r.readEntry("resources/src@"+hash+".txt"))
}

var stringLiteral = memo.Regexp(`'[^'\n]*'|"[^"\n]*"`)

// statementAt returns a line of code and those that close its brackets, without their strings.
func statementAt(code string, line int) (statement string) {
	const mostLines = 6
	number := 0
	for text := range strings.Lines(code) {
		if number++; number < line {
			continue
		}
		statement += stringLiteral().ReplaceAllString(text, "")
		if strings.Count(statement, "(") <= strings.Count(statement, ")") || number >= line+mostLines {
			break
		}
	}
	return statement
}
