package browser

import (
	"context"
	_ "embed" // for the scripts
	"encoding/json"
	"errors"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// Each script is one function expression.
var (
	//go:embed js/watch.js
	watchScript string
	//go:embed js/states.js
	statesScript string
	//go:embed js/storage.js
	storageScript string
	//go:embed js/pulse.js
	pulseScript string
	//go:embed js/capture.js
	captureScript string
	//go:embed js/sheets.js
	sheetsScript string
	//go:embed js/aim.js
	aimScript string
	//go:embed js/measure.js
	measureScript string
	//go:embed js/outline.js
	outlineScript string
)

// worldName names the isolated world of our scripts. It shares the DOM with the
// page's scripts and nothing else, so neither can disturb the other.
const worldName = "dgx-lint"

func onNewDocument(source string) proto.Request {
	return proto.PageAddScriptToEvaluateOnNewDocument{Source: source, WorldName: worldName}
}

// world is the isolated world of the document that a frame holds now.
type world struct {
	tab *Tab
	frame
	context proto.RuntimeExecutionContextID
}

func (t *Tab) enter(ctx context.Context, f frame) (world, error) {
	created, err := proto.PageCreateIsolatedWorld{FrameID: f.id, WorldName: worldName}.Call(t.session(ctx, f.session))
	if err != nil {
		return world{}, err
	}
	return world{t, f, created.ExecutionContextID}, nil
}

func (w world) in(ctx context.Context) session { return w.tab.session(ctx, w.session) }

// argument is a value or an object of the page.
type argument struct {
	Value    json.RawMessage             `json:"value,omitempty"`
	ObjectID proto.RuntimeRemoteObjectID `json:"objectId,omitempty"`
}

func byValue(value any) argument {
	encoded, _ := json.Marshal(value)
	return argument{Value: encoded}
}

// functionCall is Runtime.callFunctionOn with values left as JSON, which rod's type decodes twice.
type functionCall struct {
	proto.RuntimeCallFunctionOn
	Arguments []argument `json:"arguments"`
}

func (w world) run(ctx context.Context, function string, wantValue bool, args []argument) (argument, error) {
	var answer struct {
		Result           argument
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	err := w.in(ctx).ask(functionCall{proto.RuntimeCallFunctionOn{
		FunctionDeclaration: function, ExecutionContextID: w.context, ReturnByValue: wantValue, AwaitPromise: true,
	}, append([]argument{}, args...)}, &answer)
	if thrown := answer.ExceptionDetails; thrown != nil {
		message, _, _ := strings.Cut(thrown.Exception.Description, "\n")
		err = errors.New(strings.TrimPrefix(message, "Error: "))
	}
	return answer.Result, err
}

// call decodes the value of a function into result, unless either is missing.
func (w world) call(ctx context.Context, function string, result any, args ...argument) error {
	answer, err := w.run(ctx, function, true, args)
	if err != nil || result == nil || answer.Value == nil {
		return err
	}
	return json.Unmarshal(answer.Value, result)
}

// callForJSON is call for a function that returns JSON as a string, the fastest way out for a large value.
func (w world) callForJSON(ctx context.Context, function string, result any, args ...argument) error {
	var text string
	if err := w.call(ctx, function, &text, args...); err != nil {
		return err
	}
	if len(text) > maxPageBytes {
		return errors.New("the page is larger than the limit of 128 MB")
	}
	return json.Unmarshal([]byte(text), result)
}

const maxPageBytes = 128 << 20

// object returns a handle of the object that a function returns.
func (w world) object(ctx context.Context, function string, args ...argument) (argument, error) {
	answer, err := w.run(ctx, function, false, args)
	return argument{ObjectID: answer.ObjectID}, err
}

// ask makes a call and decodes its answer into a type of the caller's.
func (s session) ask(request proto.Request, answer any) error {
	data, err := s.Call(s.ctx, "", request.ProtoReq(), request)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, answer)
}
