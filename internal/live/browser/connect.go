package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/coder/websocket"
	"github.com/go-rod/rod/lib/cdp"

	"github.com/dgx-lint/dgx-lint/internal/web/secret"
)

func connect(ctx context.Context, address string) (*Browser, error) {
	var b *Browser
	l, err := dial(ctx, address, "")
	// Chromium turns away a request for any name but localhost. A proxy in front of it may need the true one, so that went first.
	if _, refused := errors.AsType[notDevTools](err); refused {
		if asLocal, localErr := dial(ctx, address, "localhost"); localErr == nil {
			l, err = asLocal, nil
		}
	}
	if err == nil {
		b, err = open(ctx, l)
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // Its text repeats the address, with any token in it.
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to the browser at %s: %w", secret.Address(address), err)
	}
	return b, nil
}

// notDevTools is the HTTP status of an answer that no browser would give.
type notDevTools string

func (status notDevTools) Error() string {
	return fmt.Sprintf("it answered %q, and is no DevTools endpoint", string(status))
}

// maxMessageBytes leaves room for the largest page, escaped as JSON twice.
const maxMessageBytes = 4 * maxPageBytes

// dial connects to address. Unless host is empty, that is the Host header.
func dial(ctx context.Context, address, host string) (link, error) {
	target, err := url.Parse(address)
	switch {
	case err != nil || target.Host == "":
		return nil, errors.New("give an address such as http://127.0.0.1:9222 or ws://host:3000")
	case target.Scheme == "http" || target.Scheme == "https":
		if target, err = socketAddress(ctx, target, host); err != nil {
			return nil, err
		}
	}
	connection, response, err := websocket.Dial(ctx, target.String(), &websocket.DialOptions{Host: host}) //nolint:bodyclose // Dial closes it
	if err != nil && response != nil {
		return nil, notDevTools(response.Status)
	} else if err != nil {
		return nil, err
	}
	connection.SetReadLimit(maxMessageBytes)
	return socket{connection}, nil
}

// socketAddress asks a debugging port for its WebSocket. The host stays the one
// that was given, since a browser in a container knows only its own name.
func socketAddress(ctx context.Context, port *url.URL, host string) (*url.URL, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, port.JoinPath("json", "version").String(), nil)
	if err != nil {
		return nil, err
	}
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var version struct{ WebSocketDebuggerURL string }
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version)
	target, err := url.Parse(version.WebSocketDebuggerURL)
	if err != nil || target.Host == "" {
		return nil, notDevTools(response.Status)
	}
	target.Scheme, target.Host, target.User = "ws"+port.Scheme[len("http"):], port.Host, port.User
	if target.RawQuery == "" {
		target.RawQuery = port.RawQuery
	}
	return target, nil
}

// socket is rod's transport on a WebSocket.
type socket struct{ connection *websocket.Conn }

// sendTimeout ends the connection to a peer that has stopped reading.
const sendTimeout = 30 * time.Second

func (s socket) Send(message []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), sendTimeout)
	defer cancel()
	return s.connection.Write(ctx, websocket.MessageText, message)
}

func (s socket) Read() ([]byte, error) {
	_, message, err := s.connection.Read(context.Background())
	if err != nil {
		return nil, err
	}
	return wellFormed(message)
}

func (s socket) Close() error { return s.connection.CloseNow() }

// wellFormed ends the connection at a message that would make rod's client panic.
func wellFormed(message []byte) ([]byte, error) {
	var envelope struct {
		ID                int
		Method, SessionID string
		Error             *cdp.Error
	}
	return message, json.Unmarshal(message, &envelope)
}
