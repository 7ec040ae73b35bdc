package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/dgx-lint/dgx-lint/internal/base/words"
	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/live"
	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/pages"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

const liveCategory = "Live pages"

// browserFlags choose the browser. No configuration can, since a pull request may change that.
func browserFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Category: liveCategory, Name: "browser", TakesFile: true, Usage: "run `PROGRAM`, not the Chrome, Edge or Chromium on PATH or in $" + browser.PathVariable},
		&cli.StringSliceFlag{Category: liveCategory, Name: "browser-arg", KeepSpace: true, Usage: "pass `FLAG` to the browser"},
		&cli.StringFlag{Category: liveCategory, Name: "browser-url", Usage: "use the running browser whose DevTools address is `URL`"},
	}
}

func browserOptions(c *cli.Context) (browser.Options, error) {
	o := browser.Options{Path: c.String("browser"), Args: c.StringSlice("browser-arg"), URL: c.String("browser-url")}
	if o.URL != "" && (o.Path != "" || len(o.Args) > 0) {
		return o, errors.New("--browser-url uses a browser that is running, so it cannot go with --browser or --browser-arg")
	}
	return o, nil
}

func liveFlag(name, usage string) cli.Flag {
	return &cli.StringFlag{Category: liveCategory, Name: name, Usage: usage}
}

// tabFlags say how a tab presents itself, and how long it waits.
func tabFlags() []cli.Flag {
	many := func(name, usage string) cli.Flag {
		return &cli.StringSliceFlag{Category: liveCategory, Name: name, KeepSpace: true, Usage: usage}
	}
	return append(browserFlags(),
		liveFlag("storage-state", "log in with Playwright's storageState `FILE`"),
		many("cookie", "set the cookie `NAME=VALUE`; ${NAME} in a value is read from the environment"),
		many("header", "send the header `'NAME: VALUE'` to the page's own origin; ${NAME} as for --cookie"),
		liveFlag("viewport", "use a viewport of `WxH` pixels (default: 1280x720)"),
		liveFlag("locale", "use the language `TAG` (default: en-US)"),
		liveFlag("timeout", "give up on a page after `DURATION` (default: 30s)"),
		liveFlag("dialogs", "answer dialogs with `ANSWER`: accept or dismiss (default: dismiss)"),
		liveFlag("step-timeout", "let a flow's step wait for its element for `DURATION` (default: 5s)"),
	)
}

// visitFlags say how a page is opened.
func visitFlags() []cli.Flag {
	return append(tabFlags(),
		liveFlag("wait-for", "wait until the CSS `SELECTOR` is visible"),
		liveFlag("wait-for-key", "wait until the element of `KEY` is visible"),
		liveFlag("retry-timeout", "look for late elements for `DURATION` (default: 2s)"),
		liveFlag("retry-interval", "look again every `DURATION` (default: 150ms)"),
	)
}

// liveFlags are those of a command that reads saved pages unless it is told otherwise.
func liveFlags() []cli.Flag {
	return append(visitFlags(),
		&cli.StringSliceFlag{Category: liveCategory, Name: "url", KeepSpace: true, Usage: "use the live page at `URL` in place of the bound pages"},
		&cli.BoolFlag{Category: liveCategory, Name: "live", Usage: "open each bound page that has a url in a browser"},
	)
}

func visitSettings(c *cli.Context) (live.Settings, error) {
	s := live.Settings{
		Locale: c.String("locale"), WaitFor: c.String("wait-for"), WaitForKey: c.String("wait-for-key"),
		StorageState: c.String("storage-state"), Dialogs: c.String("dialogs"), Redact: c.StringSlice("redact"),
	}
	var errs [8]error
	if c.IsSet("dialogs") {
		errs[0] = oneOf("--dialogs", s.Dialogs, "accept", "dismiss")
	}
	s.Viewport, errs[1] = viewportFlag(c)
	s.Cookies, errs[2] = pairsFlag(c, "cookie", "=")
	s.Headers, errs[3] = pairsFlag(c, "header", ":")
	s.Timeout, errs[4] = millisecondsFlag(c, "timeout", time.Millisecond)
	s.RetryInterval, errs[5] = millisecondsFlag(c, "retry-interval", time.Millisecond)
	s.StepTimeout, errs[7] = millisecondsFlag(c, "step-timeout", time.Millisecond)
	if c.IsSet("retry-timeout") {
		s.RetryTimeout = new(0)
		*s.RetryTimeout, errs[6] = millisecondsFlag(c, "retry-timeout", 0)
	}
	return s, errors.Join(errs[:]...)
}

func viewportFlag(c *cli.Context) (v live.Viewport, _ error) {
	if !c.IsSet("viewport") {
		return v, nil
	}
	width, height, _ := strings.Cut(c.String("viewport"), "x")
	v.Width, _ = strconv.Atoi(width)
	v.Height, _ = strconv.Atoi(height)
	if min(v.Width, v.Height) < 1 || max(v.Width, v.Height) > 10_000 {
		return v, fmt.Errorf("--viewport must be like 1280x720, with sides up to 10000, not %s", words.Quote(c.String("viewport")))
	}
	return v, nil
}

func pairsFlag(c *cli.Context, flag, separator string) (map[string]string, error) {
	pairs := map[string]string{}
	for _, pair := range c.StringSlice(flag) {
		name, value, ok := strings.Cut(pair, separator)
		name = strings.TrimSpace(name)
		if !ok || name == "" {
			// The value is not repeated, since it may be a credential.
			return nil, fmt.Errorf("--%s must be written NAME%sVALUE", flag, separator)
		}
		pairs[name] = strings.TrimSpace(value)
	}
	return pairs, nil
}

func millisecondsFlag(c *cli.Context, flag string, least time.Duration) (int, error) {
	if !c.IsSet(flag) {
		return 0, nil
	}
	d, err := time.ParseDuration(c.String(flag))
	if err != nil || d < least {
		return 0, fmt.Errorf("--%s must be a duration such as 500ms or 10s, not %s", flag, words.Quote(c.String(flag)))
	}
	return int(d.Milliseconds()), nil
}

// goLive makes a checker read its pages from a browser, if the flags ask for that.
func goLive(c *cli.Context, checker *check.Checker) (err error) {
	urls := c.StringSlice("url")
	if len(urls) == 0 && !c.Bool("live") {
		return refuseLiveFlags(c)
	}
	source := &pages.Live{Saved: checker.Source, Screenshots: c.String("screenshots")}
	if source.Browser, err = browserOptions(c); err != nil {
		return err
	}
	if source.Flags, err = visitSettings(c); err != nil {
		return err
	}
	checker.Source, source.Progress = source, pageProgress(c)
	// One address with one snapshot is one page, whose two forms check compares.
	if len(urls) == 1 && len(checker.Given) == 1 && c.Command.Name == "check" {
		checker.Given[0].Name, checker.Given[0].URL = secret.Address(urls[0]), urls[0]
		return nil
	}
	for _, url := range urls {
		checker.Given = append(checker.Given, config.Page{Name: secret.Address(url), URL: url, Given: true})
	}
	return nil
}

// pageProgress shows on a terminal how many pages the browser has read, and clears its line after the last.
func pageProgress(c *cli.Context) func(done, total int) {
	if !takesEscapes(c.App.ErrWriter) {
		return nil
	}
	return func(done, total int) {
		line := ""
		if done < total {
			line = fmt.Sprintf("%d of %s read", done, words.Count(total, "live page"))
		}
		fmt.Fprint(c.App.ErrWriter, "\r\x1b[K"+line)
	}
}

// refuseLiveFlags keeps a flag from having no effect in silence.
func refuseLiveFlags(c *cli.Context) error {
	for _, name := range c.LocalFlagNames() {
		if flag, ok := findFlag(c.Command, "--"+name).(cli.CategorizableFlag); ok && flag.GetCategory() == liveCategory && name != "live" {
			return fmt.Errorf("--%s is for live pages; add --live or --url", name)
		}
	}
	return nil
}
