package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dgx-lint/dgx-lint/internal/testkit/browsertest"
)

// testSite is a server on loopback, and a folder to run dgx-lint in.
type testSite struct {
	*testing.T
	*http.ServeMux
	// url and otherURL reach the same server as two different sites.
	url, otherURL, dir string
}

func newSite(t *testing.T) *testSite {
	t.Helper()
	browsertest.Browser(t)
	s := &testSite{T: t, ServeMux: http.NewServeMux(), dir: t.TempDir()}
	server := httptest.NewServer(s.ServeMux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.url, s.otherURL = server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)
	return s
}

// fill replaces $SITE, $OTHER and $DIR.
func (s *testSite) fill(text string) string {
	return strings.NewReplacer("$SITE", s.url, "$OTHER", s.otherURL, "$DIR", filepath.ToSlash(s.dir)).Replace(text)
}

func (s *testSite) serve(path, content string) {
	s.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		if strings.HasSuffix(path, ".css") {
			w.Header().Set("Content-Type", "text/css")
		} else {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, "<!doctype html>")
		}
		_, _ = io.WriteString(w, s.fill(content))
	})
}

func (s *testSite) write(name, content string) {
	s.Helper()
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(s.fill(content)), 0o644); err != nil {
		s.Fatal(err)
	}
}

func (s *testSite) read(name string) string {
	s.Helper()
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		s.Fatal(err)
	}
	return string(data)
}

// exec runs dgx-lint, which TestMain has put on PATH. Each run is a process, since urfave/cli keeps state in globals.
func (s *testSite) exec(args []string) (code int, stdout, stderr string) {
	s.Helper()
	cmd := exec.CommandContext(s.Context(), "dgx-lint")
	for _, arg := range args {
		cmd.Args = append(cmd.Args, s.fill(arg))
	}
	var out, errs bytes.Buffer
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Environ(), "GORACE=atexit_sleep_ms=0"), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil || strings.Contains(errs.String(), "DATA RACE") {
		s.Fatalf("dgx-lint %q: %v\n%s", args, err, &errs)
	}
	return cmd.ProcessState.ExitCode(), out.String(), errs.String()
}

// expect runs dgx-lint, and fails the test unless it exits with that code.
func (s *testSite) expect(code int, args ...string) (stdout, stderr string) {
	s.Helper()
	got, stdout, stderr := s.exec(args)
	if got != code {
		s.Fatalf("dgx-lint %q exits with %d, not %d\n%s%s", args, got, code, stdout, stderr)
	}
	return stdout, stderr
}

type liveFinding struct {
	Rule, Key, Message string
	Related            []struct {
		File    string
		Element *struct {
			Path, Role, Name string
			Box              struct{ X, Y, Width, Height float64 }
		}
	}
}

// findings runs check, and compares each finding's rule and key with want.
func (s *testSite) findings(code int, want string, args ...string) (findings []liveFinding, stderr string) {
	s.Helper()
	stdout, stderr := s.expect(code, append(args, "--format", "json")...)
	var report struct{ Findings []liveFinding }
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		s.Fatal(err)
	}
	var got []string
	for _, f := range report.Findings {
		got = append(got, f.Rule+":"+f.Key)
	}
	if !slices.Equal(got, strings.Fields(want)) {
		s.Fatalf("dgx-lint %q finds %q, want %q\n%s%s", args, got, want, stdout, stderr)
	}
	return report.Findings, stderr
}

// matches runs resolve, and returns the paths that each key's first strategy matches.
func (s *testSite) matches(code int, args ...string) map[string]string {
	s.Helper()
	stdout, _ := s.expect(code, append([]string{"resolve", "--format", "json"}, args...)...)
	var output struct{ Results []browsertest.Result }
	if err := json.Unmarshal([]byte(stdout), &output); err != nil {
		s.Fatal(err)
	}
	paths := map[string]string{}
	for _, result := range output.Results {
		paths[result.Key] = strings.ReplaceAll(strings.Join(result.Attempts[0].Paths, " "), "/html[1]/body[1]", "")
	}
	return paths
}

func (s *testSite) has(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, s.fill(part)) {
			s.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func (s *testSite) lacks(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if strings.Contains(text, s.fill(part)) {
			s.Errorf("%q is in:\n%s", part, text)
		}
	}
}

const payMap = `{"pay": {"tries": [{"type": "role", "role": "button", "name": "Pay"}]}}`
