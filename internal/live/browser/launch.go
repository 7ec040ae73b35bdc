package browser

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const startTimeout = time.Minute

// ArgsVariable holds further flags for the browser, separated by spaces.
const ArgsVariable = "DGX_LINT_BROWSER_ARGS"

// flags stands in for those of rod's launcher, which opens a debugging port,
// turns site isolation off and drops the sandbox in any container.
func flags(profile string) []string {
	flags := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window",
		"--no-first-run", "--no-default-browser-check", "--password-store=basic", "--use-mock-keychain",
		// The browser makes no request of its own.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
		"--disable-extensions", "--disable-default-apps", "--disable-component-extensions-with-background-pages",
		"--disable-field-trial-config", "--disable-client-side-phishing-detection", "--no-pings",
		"--disable-features=Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,HttpsUpgrades,PaintHolding," +
			// Each of these starts a process for every tab, which nothing uses.
			"WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,SpareRendererForSitePerProcess",
		// Every tab runs at full speed.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--disable-back-forward-cache", "--disable-dev-shm-usage",
		// A desktop with a mouse, whatever the machine has, and frames that load without scrolling.
		"--hide-scrollbars", "--mute-audio", "--force-color-profile=srgb",
		"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,lazyLoadEnabled=false",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root with one.
	}
	return flags
}

// process is a browser that we started, with the pipes to it.
type process struct {
	cmd      *exec.Cmd
	profile  string
	requests *os.File
	answers  *os.File
	reader   *bufio.Reader
	janitor  func()
	closing  sync.Once
	log      tail
}

func launch(ctx context.Context, options Options) (*Browser, error) {
	path, err := Find(options.Path)
	if err != nil {
		return nil, err
	}
	p := &process{}
	if err := p.start(path, slices.Concat(strings.Fields(os.Getenv(ArgsVariable)), options.Args)); err != nil {
		_ = p.Close()
		return nil, fmt.Errorf("cannot start %s: %w", path, err)
	}
	b, err := open(ctx, p)
	if err != nil {
		return nil, fmt.Errorf("cannot start %s: %w%s", path, err, p.log.explain())
	}
	return b, nil
}

func (p *process) start(path string, args []string) (err error) {
	if p.profile, err = os.MkdirTemp("", "dgx-lint-"); err != nil {
		return err
	}
	p.janitor = startJanitor(p.profile)
	var in, out *os.File
	if in, p.requests, err = os.Pipe(); err != nil {
		return err
	}
	defer in.Close()
	if p.answers, out, err = os.Pipe(); err != nil {
		return err
	}
	defer out.Close()
	p.reader = bufio.NewReaderSize(p.answers, 1<<16)
	p.cmd = exec.Command(path, append(flags(p.profile), args...)...)
	p.cmd.Stderr, p.cmd.WaitDelay = &p.log, time.Second
	if err := prepare(p.cmd, in, out); err != nil {
		return err
	}
	return p.cmd.Start()
}

// Send implements rod's transport. On the pipe, a zero byte ends each message.
func (p *process) Send(message []byte) error {
	_, err := p.requests.Write(append(message, 0))
	return err
}

// Read implements rod's transport.
func (p *process) Read() ([]byte, error) {
	message, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return wellFormed(message[:len(message)-1])
}

// Close kills the browser, since nothing in its profile is worth an orderly exit.
func (p *process) Close() error {
	p.closing.Do(func() {
		if p.cmd != nil && p.cmd.Process != nil {
			kill(p.cmd.Process)
			_ = p.cmd.Wait()
		}
		p.requests.Close()
		p.answers.Close()
		if p.profile != "" {
			removeProfile(p.profile)
			p.janitor()
		}
	})
	return nil
}

func removeProfile(profile string) {
	// On Linux and macOS the profile links to a socket in a temporary folder of its own.
	if socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket")); err == nil {
		_ = os.Remove(socket)
		_ = os.Remove(filepath.Join(filepath.Dir(socket), "SingletonCookie"))
		_ = os.Remove(filepath.Dir(socket))
	}
	// A dying child process may still write a file, or on Windows hold one.
	for try := 0; os.RemoveAll(profile) != nil && try < 40; try++ {
		time.Sleep(50 * time.Millisecond)
	}
}

// tail keeps the end of the browser's standard error. It is read once the process has been waited for.
type tail struct{ text []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-8<<10):]
	return len(data), nil
}

func (t *tail) explain() string {
	text := strings.TrimSpace(string(t.text))
	if strings.Contains(text, "No usable sandbox") {
		return "; this machine allows it no sandbox: if you trust the pages, pass --browser-arg=--no-sandbox"
	}
	if _, fatal, ok := strings.Cut(text, ":FATAL:"); ok {
		text, _, _ = strings.Cut(fatal, "\n")
	}
	if text == "" {
		return ""
	}
	return fmt.Sprintf("; it said %q", text[strings.LastIndexByte(text, '\n')+1:])
}
