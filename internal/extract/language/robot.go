package language

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract/reader"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// Robot is Robot Framework's format of tables.
var Robot = &Language{
	Name:            "Robot Framework",
	Extensions:      []string{".robot", ".resource"},
	CommentOpeners:  []string{"#"},
	Parse:           reader.Robot,
	Imports:         robotImports,
	Resolve:         robotResource,
	ImportsTests:    true,
	IsOnlyForTests:  true,
	HasOneNamespace: true,
	Library:         Library{Identity: []string{"Set Variable"}},
	MethodName:      reader.RobotName,
	Quote:           robotCell,
}

func robotImports(l *Language, file *source.File) (names []string) {
	root, _ := l.Parse(file) // A file that does not parse imports nothing.
	for i := 0; root.Item(i) != nil; i++ {
		if root.Items[i].Kind == syntax.Export {
			names = append(names, root.Items[i].X.Text)
		}
	}
	return names
}

// robotResource looks beside the file, and then in the folders above it, which a run may start from.
func robotResource(files Files, folder, name string) string {
	name = strings.NewReplacer("${CURDIR}", ".", "${EXECDIR}", ".", "${/}", "/").Replace(name)
	for _, root := range files.Folders(folder) {
		if path := filepath.Join(root, name); slices.Contains([]string{".robot", ".resource", ".py"}, filepath.Ext(path)) && files.IsFile(path) {
			return path
		}
	}
	return ""
}

// robotCell escapes what would start a comment or a variable, or end the cell.
func robotCell(text string) string {
	text = strings.NewReplacer(`\`, `\\`, "{", `\{`, "  ", ` \x20`, "\t", `\t`, "\n", `\n`, " | ", ` \| `).Replace(text)
	if strings.HasPrefix(text, "#") {
		return `\` + text
	}
	return text
}
