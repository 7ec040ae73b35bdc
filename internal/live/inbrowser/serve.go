package inbrowser

import (
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/flow"
	"github.com/dgx-lint/dgx-lint/internal/web/htmlparse"
)

// OnlyLoopback is the browser flag with which a folder's pages reach no other host.
const OnlyLoopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

// The parser's scripting flag stays on under this policy, as it is for a saved page.
const scriptlessPolicy = "default-src 'self' data: 'unsafe-inline'; script-src 'none'"

// Serve serves the pages, style sheets and images of a folder on loopback, with their scripts off. The caller must call stop.
func Serve(folder flow.Folder) (baseURL string, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	host := listener.Addr().String()
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Host != host || !serveFile(w, folder, r.URL.EscapedPath()) {
			http.NotFound(w, r)
		}
	})}
	go func() { _ = server.Serve(listener) }() // It ends with ErrServerClosed.
	return "http://" + host, func() { _ = server.Close() }, nil
}

func serveFile(w http.ResponseWriter, folder flow.Folder, path string) bool {
	file, err := folder.File(path)
	// Other users of the machine can reach the port, so files such as .env stay out.
	if err != nil || strings.Contains(path, "/.") {
		return false
	}
	data, err := source.ReadFile(file)
	if err != nil {
		return false
	}
	body, kind := string(data), http.DetectContentType(data)
	switch extension := strings.ToLower(filepath.Ext(file)); {
	case extension == ".css":
		body, kind = htmlparse.DecodeSheet(data, nil), "text/css; charset=utf-8"
	case extension == ".svg":
		kind = "image/svg+xml"
	case strings.HasPrefix(extension, ".xht"):
		kind = "application/xhtml+xml"
	case strings.Contains(extension, "htm") || strings.HasPrefix(kind, "text/html"):
		body, kind = htmlparse.Decode(data), "text/html; charset=utf-8"
	case !strings.HasPrefix(kind, "image/") && !strings.HasPrefix(kind, "font/"):
		return false
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Security-Policy", scriptlessPolicy)
	w.Header().Set("Cache-Control", "no-store")
	_, _ = io.WriteString(w, body) // The browser may have lost interest.
	return true
}
