package scaffold

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/keys/predict"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
)

// runtimeOf returns DGX if a script under a folder calls that runtime's loader or resolver, and otherwise "".
func runtimeOf(dir string) predict.Runtime {
	isScript := func(path string) bool {
		return slices.Contains([]string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}, filepath.Ext(path))
	}
	scripts, _ := config.Walk(dir, isScript) // The search for maps has reported its error.
	if slices.ContainsFunc(scripts, callsDGX) {
		return predict.DGX
	}
	return ""
}

func callsDGX(script string) bool {
	data, _ := source.ReadFile(script) // A file that cannot be read calls nothing.
	has := func(text string) bool { return bytes.Contains(data, []byte(text)) }
	// Other libraries have a resolveSelector too.
	return has("loadSelectorMap(") || has("validateSelectorMap(") || has("resolveSelector(") && (has("core/resolve") || has("@dgx/"))
}
