// Package lsp is the language server: diagnostics while typing, quick fixes,
// hovers, definitions and completion. Pages stay parsed between keystrokes.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/dgx-lint/dgx-lint/internal/check"
	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
	"github.com/dgx-lint/dgx-lint/internal/keys/site"
	"github.com/dgx-lint/dgx-lint/internal/pages"
)

const (
	// keptHTML is the bytes of saved pages that stay parsed.
	keptHTML = 32 << 20
	// pollInterval is how often the files behind a check are looked at, since not every editor watches files.
	pollInterval = 500 * time.Millisecond
	// pause is the quiet after which a burst of edits counts as over.
	pause = 40 * time.Millisecond
	// codeNotInitialized is the protocol's ServerNotInitialized.
	codeNotInitialized = -32002
)

// Options configure a server.
type Options struct {
	Version string
	// Config is the configuration for every file, or "" for the nearest to each.
	Config string
}

type server struct {
	Options
	pages *pages.Saved
	// wake tells the publisher that some document is due.
	wake chan struct{}

	mutex     sync.Mutex
	documents map[string]*document
	// surroundings last until a file is saved, so that no keystroke reads the application again.
	surroundings                    *check.Surroundings
	initialized, canWatch, shutDown bool
}

// Serve answers a client until it exits. It fails if the client left without asking the server to shut down.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := &server{Options: options, pages: &pages.Saved{Budget: keptHTML}, wake: make(chan struct{}, 1), documents: map[string]*document{}}
	s.surroundings = &check.Surroundings{}
	stream := jsonrpc2.NewBufferedStream(pipes{in, out}, codec{})
	conn := jsonrpc2.NewConn(ctx, stream, jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed())
	s.publish(ctx, conn)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.shutDown {
		return errors.New("the editor left without shutting the language server down")
	}
	return nil
}

type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// publish checks the documents that are due, until the connection ends. It runs
// beside the handler, so keystrokes that come during one check share the next.
func (s *server) publish(ctx context.Context, conn *jsonrpc2.Conn) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-conn.DisconnectNotify():
			return
		case <-ticker.C:
			s.eachDocument(func(d *document) {
				if d.checked != nil && d.checked.isOutdated() {
					d.checked = nil
				}
			})
		case <-s.wake:
			s.awaitPause()
		}
		s.eachDocument(func(d *document) {
			if c := s.current(ctx, d); !c.published {
				c.published = true
				// A write fails only when the connection has ended.
				_ = conn.Notify(ctx, "textDocument/publishDiagnostics", diagnostics{d.uri, d.version, c.diagnostics(d)})
			}
		})
	}
}

// awaitPause lets a burst of edits end, so that it is checked once. One that goes on is checked now and then.
func (s *server) awaitPause() {
	latest := time.After(pollInterval)
	for {
		select {
		case <-s.wake:
		case <-time.After(pause):
			return
		case <-latest:
			return
		}
	}
}

func (s *server) eachDocument(visit func(*document)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, d := range s.documents {
		visit(d)
	}
}

func (s *server) handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	var p params
	if request.Params != nil {
		if err := json.Unmarshal(*request.Params, &p); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case request.Method == "exit":
		return nil, conn.Close()
	case request.Method == "initialize":
		s.initialized, s.canWatch = true, p.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
		return json.RawMessage(fmt.Sprintf(`{"capabilities": %s, "serverInfo": {"name": "dgx-lint", "version": %s}}`, capabilities, jsondoc.Quote(s.Version))), nil
	case !s.initialized:
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "the first request must be initialize"}
	case request.Notif:
		return nil, s.notified(ctx, conn, request.Method, &p)
	case s.shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server is shut down"}
	case request.Method == "shutdown":
		s.shutDown = true
		return nil, nil
	}
	return s.answer(ctx, request.Method, &p)
}

func (s *server) notified(ctx context.Context, conn *jsonrpc2.Conn, method string, p *params) error {
	uri := p.TextDocument.URI
	switch method {
	case "initialized":
		if s.canWatch {
			_, err := conn.DispatchCall(ctx, "client/registerCapability", json.RawMessage(watchRegistration))
			return err
		}
	case "textDocument/didOpen":
		s.documents[uri] = openDocument(uri, p.TextDocument.Version, p.TextDocument.Text)
	case "textDocument/didChange":
		if d := s.documents[uri]; d != nil {
			d.change(p)
		}
	case "textDocument/didClose":
		delete(s.documents, uri)
		return conn.Notify(ctx, "textDocument/publishDiagnostics", diagnostics{URI: uri, Diagnostics: []diagnostic{}})
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		if method != "textDocument/didSave" {
			s.pages.Forget()
		}
		s.surroundings = &check.Surroundings{}
		for _, d := range s.documents {
			d.checked = nil
		}
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
	return nil
}

func (s *server) answer(ctx context.Context, method string, p *params) (any, error) {
	var file *check.File
	d := s.documents[p.TextDocument.URI]
	if d != nil {
		file = s.current(ctx, d).file
	}
	isMap := file != nil && file.Kind == site.Map && file.Document != nil
	switch method {
	case "textDocument/codeAction":
		if file != nil {
			return codeActions(d, file, p), nil
		}
	case "textDocument/hover":
		if isMap {
			return hoverAt(ctx, file, d.offset(p.Position)), nil
		}
		if file != nil {
			return hoverOnSite(ctx, file, d.offset(p.Position)), nil
		}
	case "textDocument/definition":
		if isMap {
			return definitionAt(ctx, d, file, d.offset(p.Position)), nil
		}
		if file != nil {
			return elementsOf(ctx, d, file, keyWrittenAt(file, d.offset(p.Position))), nil
		}
	case "textDocument/completion":
		if isMap {
			return completionsAt(file, d.offset(p.Position)), nil
		}
	default:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "dgx-lint does not answer " + method}
	}
	return nil, nil
}
