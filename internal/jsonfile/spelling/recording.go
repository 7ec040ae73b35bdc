package spelling

import (
	"cmp"

	"github.com/dgx-lint/dgx-lint/internal/jsonfile/jsondoc"
)

// Steps returns the array of steps, or nil.
func Steps(root *jsondoc.Value) *jsondoc.Value {
	if root.Is(jsondoc.Array) {
		return root
	}
	return root.Get("recorded_steps")
}

// Bundle returns a step's bundle, which may be the step itself, or nil.
func Bundle(step *jsondoc.Value) *jsondoc.Value {
	if bundle := step.Get("bundle"); bundle != nil {
		if bundle.Is(jsondoc.Object) {
			return bundle
		}
		return nil
	}
	if step.Get("tag") != nil || step.Get("xpath") != nil {
		return step
	}
	return nil
}

// IsRecording reports whether a JSON file is a recording, and not a map or some other list.
func IsRecording(root *jsondoc.Value) bool {
	if !root.Is(jsondoc.Array) {
		steps := root.Get("recorded_steps")
		return steps != nil && steps.Get("tries") == nil
	}
	for _, step := range root.Elements() {
		if bundle := Bundle(step); bundle != nil && (bundle.Get("xpath") != nil || bundle.Get("dataAttrs") != nil || bundle.Get("bounding") != nil) {
			return true
		}
	}
	return false
}

// IsShipped reports whether steps have the spelling of the recorder that ships, and nowhere the described one.
func IsShipped(steps []*jsondoc.Value) bool {
	shipped := false
	for _, step := range steps {
		bundle := Bundle(step)
		frames, box := bundle.Get("iframeChain").Elements(), bundle.Get("bounding")
		if cmp.Or(bundle.Get("text"), bundle.Get("css"), bundle.Get("classes"), box.Get("x")) != nil || len(frames) > 0 && frames[0].Is(jsondoc.Number) {
			return false
		}
		shipped = shipped || len(frames) > 0 || cmp.Or(bundle.Get("visibleText"), bundle.Get("className"), bundle.Get("isClosedShadow"), box.Get("left")) != nil
	}
	return shipped
}
