package browser_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/dgx-lint/dgx-lint/internal/live/browser"
)

// pickyEndpoint answers only to the name localhost, as Chromium does, and pings and fragments, as a proxy may.
func pickyEndpoint(w http.ResponseWriter, r *http.Request) {
	if r.Host != "localhost" {
		http.Error(w, "unknown host", http.StatusInternalServerError)
		return
	}
	if r.URL.Path == "/json/version" {
		_, _ = io.WriteString(w, `{"webSocketDebuggerUrl": "ws://localhost/devtools"}`)
		return
	}
	connection, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = connection.CloseNow() }()
	var request struct{ ID int }
	_, message, _ := connection.Read(r.Context())
	_ = json.Unmarshal(message, &request)
	closed := connection.CloseRead(r.Context())
	if connection.Ping(r.Context()) != nil {
		return
	}
	answer, _ := connection.Writer(r.Context(), websocket.MessageText)
	fmt.Fprintf(answer, `{"id": %d,`, request.ID)
	fmt.Fprint(answer, `"result": {}}`)
	_ = answer.Close()
	<-closed.Done()
}

func TestConnectsThroughWhatServicesDo(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(pickyEndpoint))
	defer server.Close()
	for _, address := range []string{server.URL, "ws" + strings.TrimPrefix(server.URL, "http") + "/devtools"} {
		b, err := browser.Start(t.Context(), browser.Options{URL: address})
		must(t, err)
		b.Close()
	}
}
