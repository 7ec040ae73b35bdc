package browser

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// watchPopups is Target.setAutoAttach for the whole browser. A popup shares a process with
// the page that opened it, so a dialog in it that nobody answers stops that page too.
type watchPopups struct {
	proto.TargetSetAutoAttach
	Filter []map[string]string `json:"filter"`
}

func popupWatch() proto.Request {
	return watchPopups{
		TargetSetAutoAttach: proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true},
		Filter:              []map[string]string{{"type": "page"}},
	}
}

// popupSetupTime bounds the wait for a popup that answers nothing until it may run.
const popupSetupTime = time.Second

// attached hands a popup to the tab that opened it, and lets go of any other page that the watch has stopped.
func (b *Browser) attached(e *proto.TargetAttachedToTarget) {
	if !e.WaitingForDebugger {
		return
	}
	var opener *Tab
	for _, tab := range b.tabs.Range {
		if e.TargetInfo != nil && e.TargetInfo.OpenerID != "" && tab.(*Tab).context == e.TargetInfo.BrowserContextID {
			opener = tab.(*Tab)
		}
	}
	if opener != nil {
		b.tabs.Store(e.SessionID, opener)
	}
	go func() {
		popup := session{browser: b, id: e.SessionID, ctx: b.alive, alive: b.alive, timeout: popupSetupTime}
		if opener != nil {
			_ = popup.send(append(opener.options.Login.interception(), proto.PageEnable{})...)
		}
		_ = popup.send(proto.RuntimeRunIfWaitingForDebugger{})
		if opener == nil {
			_ = b.session(context.Background()).send(proto.TargetDetachFromTarget{SessionID: e.SessionID})
		}
	}()
}
