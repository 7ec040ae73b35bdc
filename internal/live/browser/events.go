package browser

import (
	"encoding/json"
	"errors"
	"maps"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// handle runs on the goroutine that reads the browser's messages, so it must not wait for an answer.
func (t *Tab) handle(event *cdp.Event) {
	from := t.session(t.alive, proto.TargetSessionID(event.SessionID))
	switch event.Method {
	case "Target.attachedToTarget":
		on(event, t.adopt)
	case "Target.detachedFromTarget":
		on(event, t.forget)
	case "Page.javascriptDialogOpening":
		on(event, func(e *proto.PageJavascriptDialogOpening) { go t.answerDialog(from, e) })
	case "Fetch.requestPaused":
		on(event, func(e *proto.FetchRequestPaused) { go t.resume(from, e) })
	case "Inspector.targetCrashed":
		if from.id == t.top.session {
			t.end(errors.New("the page crashed its tab"))
		}
	default:
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.traffic.handle(event, t.top.id)
	}
}

// on decodes as much of an event as fits the type.
func on[E any](event *cdp.Event, react func(*E)) {
	var decoded E
	_ = json.Unmarshal(event.Params, &decoded)
	react(&decoded)
}

// adopt sets up a cross-site frame or a worker, which waits for that.
func (t *Tab) adopt(e *proto.TargetAttachedToTarget) {
	t.browser.tabs.Store(e.SessionID, t)
	setup := t.options.Login.interception()
	if e.TargetInfo != nil && e.TargetInfo.Type == "iframe" {
		t.mutex.Lock()
		t.remote[proto.PageFrameID(e.TargetInfo.TargetID)] = e.SessionID
		t.mutex.Unlock()
		setup = t.setup()
	}
	go func() {
		s := t.session(t.alive, e.SessionID)
		_ = s.send(setup...)
		_ = s.send(proto.RuntimeRunIfWaitingForDebugger{})
	}()
}

func (t *Tab) forget(e *proto.TargetDetachedFromTarget) {
	t.browser.tabs.Delete(e.SessionID)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	maps.DeleteFunc(t.remote, func(_ proto.PageFrameID, id proto.TargetSessionID) bool { return id == e.SessionID })
}

// child returns the frame of that id inside parent.
func (t *Tab) child(parent frame, id proto.PageFrameID) frame {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if own, ok := t.remote[id]; ok {
		return frame{id, own}
	}
	return frame{id, parent.session}
}

func (t *Tab) answerDialog(from session, e *proto.PageJavascriptDialogOpening) {
	accept := t.options.AcceptDialogs || e.Type == proto.PageDialogTypeBeforeunload
	if !accept {
		t.note("the page opened the %s dialog %.200q, which was dismissed", e.Type, e.Message)
	}
	_ = from.send(proto.PageHandleJavaScriptDialog{Accept: accept, PromptText: e.DefaultPrompt})
}
