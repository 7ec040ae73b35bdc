package main

import (
	"bufio"
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

// leftovers lists the files in a temporary folder, and the processes whose command line names it.
func leftovers(dir string) []string {
	left, _ := filepath.Glob(dir + "/*")
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range commands {
		if line, _ := os.ReadFile(path); bytes.Contains(line, []byte(dir)) {
			left = append(left, path)
		}
	}
	return left
}

func TestASignalLeavesNoProcessAndNoProfile(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	asked := make(chan struct{}, 10)
	s.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		asked <- struct{}{}
		<-r.Context().Done()
	})
	s.write("old.html", "<p>Old")
	for signal, want := range map[syscall.Signal]string{syscall.SIGINT: "dgx-lint: interrupted\n", syscall.SIGKILL: ""} {
		temporary, err := os.MkdirTemp("", "signal") //nolint:usetesting // the browser's socket needs a short path
		if err != nil {
			t.Fatal(err)
		}
		defer os.RemoveAll(temporary)
		var stderr bytes.Buffer
		// TestMain has put this program on PATH.
		cmd := exec.CommandContext(t.Context(), "dgx-lint", "snapshot", s.url, "-o", filepath.Join(s.dir, "old.html"))
		cmd.Env, cmd.Stderr = append(cmd.Environ(), "TMPDIR="+temporary), &stderr
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		select {
		case <-asked:
		case <-time.After(time.Minute):
			t.Fatal("the page was never asked for")
		}
		if len(leftovers(temporary)) == 0 {
			t.Fatal("the running browser is not seen")
		}
		_ = cmd.Process.Signal(signal)
		if err := cmd.Wait(); err == nil || stderr.String() != want || s.read("old.html") != "<p>Old" {
			t.Errorf("after %v: %v, %q", signal, err, &stderr)
		}
		for deadline := time.Now().Add(30 * time.Second); len(leftovers(temporary)) > 0; time.Sleep(100 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("after %v there remain %q", signal, leftovers(temporary))
			}
		}
	}
}

func TestARunningBrowserIsUsedAndLeftRunning(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.serve("/", "<button>Pay</button>")
	s.write("m.json", payMap)
	profile, err := os.MkdirTemp("", "running") //nolint:usetesting // dying processes still write to it, which fails t.TempDir
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(profile)
	args := append(strings.Fields(os.Getenv(browser.ArgsVariable)), "--headless", "--remote-debugging-port=0", "--user-data-dir="+profile,
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "about:blank")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	cmd := exec.Command(browsertest.Browser(t), args...)
	cmd.Env, cmd.SysProcAttr = append(cmd.Environ(), "TMPDIR="+profile), &syscall.SysProcAttr{Setpgid: true}
	log, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	}()
	var socket string
	for lines := bufio.NewScanner(log); socket == "" && lines.Scan(); {
		_, socket, _ = strings.Cut(lines.Text(), "DevTools listening on ")
	}
	port, _, _ := strings.Cut(strings.Replace(socket, "ws:", "http:", 1), "/devtools")
	for _, address := range []string{socket, port} {
		s.findings(exitClean, "", "$DIR/m.json", "--url", "$SITE/", "--browser-url", address)
	}
	_, stderr := s.expect(exitFailure, "$DIR/m.json", "--url", "$SITE/", "--browser-url", "$SITE/?token=s3cret")
	s.has(stderr, "is no DevTools endpoint")
	s.lacks(stderr, "s3cret")
}
