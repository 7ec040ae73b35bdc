package browser

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/go-rod/rod/lib/cdp"

	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

func connect(ctx context.Context, address string) (*Browser, error) {
	var b *Browser
	l, err := dial(ctx, address)
	if err == nil {
		b, err = open(ctx, l)
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // Its text repeats the address, with any token in it.
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to the browser at %s: %w", secret.InURLs(address), err)
	}
	return b, nil
}

func dial(ctx context.Context, address string) (link, error) {
	target, err := url.Parse(address)
	switch {
	case err != nil || target.Host == "":
		return nil, errors.New("give an address such as http://127.0.0.1:9222 or ws://host:3000")
	case target.Scheme == "http" || target.Scheme == "https":
		if target, err = socketAddress(ctx, target); err != nil {
			return nil, err
		}
	}
	key := []byte(rand.Text()[:16])
	// rod's own key is not valid base64, and servers other than Chromium refuse it.
	header := http.Header{"Sec-WebSocket-Key": {base64.StdEncoding.EncodeToString(key)}}
	// rod's handshake cannot be cancelled.
	s, connected := &socket{}, make(chan error, 1)
	go func() { connected <- s.Connect(ctx, target.String(), header) }()
	select {
	case err := <-connected:
		if refusal, ok := errors.AsType[*cdp.BadHandshakeError](err); ok {
			_ = s.Close()
			return nil, fmt.Errorf("it answered %q, and is no DevTools endpoint", refusal.Status)
		}
		return s, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// socketAddress asks a debugging port for its WebSocket. The host stays the one
// that was given, since a browser in a container knows only its own name.
func socketAddress(ctx context.Context, port *url.URL) (*url.URL, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, port.JoinPath("json", "version").String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version)
	target, err := url.Parse(version.WebSocketDebuggerURL)
	if err != nil || target.Host == "" {
		return nil, fmt.Errorf("it answered %q, and is no DevTools endpoint", response.Status)
	}
	target.Scheme, target.Host = "ws"+port.Scheme[len("http"):], port.Host
	if target.RawQuery == "" {
		target.RawQuery = port.RawQuery
	}
	return target, nil
}

type socket struct{ cdp.WebSocket }

// Read implements rod's transport.
func (s *socket) Read() ([]byte, error) {
	message, err := s.WebSocket.Read()
	if err != nil {
		return nil, err
	}
	return wellFormed(message)
}

// wellFormed ends the connection at a message that would make rod's client panic.
func wellFormed(message []byte) ([]byte, error) {
	var envelope struct {
		ID                int
		Method, SessionID string
		Error             *cdp.Error
	}
	return message, json.Unmarshal(message, &envelope)
}
