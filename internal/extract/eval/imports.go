package eval

import (
	"path/filepath"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/memo"
	"github.com/dgx-lint/dgx-lint/internal/extract/language"
	"github.com/dgx-lint/dgx-lint/internal/extract/module"
	"github.com/dgx-lint/dgx-lint/internal/extract/syntax"
)

// imported is a module, which is read only when one of its names is asked for.
type imported struct {
	from *module.File
	name string
}

func (m imported) member(e *Evaluator, name string) value {
	path := e.loader.Resolve(m.from, m.name)
	switch {
	case m.from.Language.ModuleIsClass:
		// The name is a class in a package, or else a static member of a class.
		if path == "" {
			return e.exported(e.loader.Resolve(m.from, language.Submodule(m.name, name)), name)
		}
		return e.member(e.exported(path, m.name[strings.LastIndexByte(m.name, '.')+1:]), name)
	case m.from.Language.HasSubmodules:
		inner := imported{from: m.from, name: language.Submodule(m.name, name)}
		if found := e.exported(path, name); found != nil || e.loader.Resolve(m.from, inner.name) == "" {
			return found
		}
		return inner
	}
	return e.exported(path, name)
}

// whole returns what a module is when it is used as a value, as after module.exports = Cart.
func (e *Evaluator) whole(v value) value {
	if m, ok := v.(imported); ok {
		return m.member(e, "default")
	}
	return v
}

func (e *Evaluator) exported(path, name string) value {
	if !e.loader.MayExport(path, name) {
		return nil
	}
	file := e.loader.File(path)
	var whole value
	for _, export := range file.Narrow(file.Exports, name) {
		switch x := topOf(file).with(export.X); export.Text {
		case name:
			return e.eval(x)
		case syntax.ExportWhole:
			whole = e.eval(x)
		}
	}
	switch {
	case whole == nil:
		return e.topLevel(file, name)
	case name == "default":
		return whole
	}
	return e.member(whole, name)
}

// declarerOf returns the nearest file that declares a name at its top, among a file and all that it leads to, or nil.
func (e *Evaluator) declarerOf(file *module.File, name string) *module.File {
	for _, path := range memo.Get(&e.reached, file.Path, func() []string { return e.loader.Reach(file.Path) }) {
		if other := e.loader.File(path); other.Lookup(other.Root, name) != nil {
			return other
		}
	}
	return nil
}

// nameIn is a name as one file means it.
type nameIn struct {
	file *module.File
	name string
}

// exportedByAll looks for a name in the modules that a file opens whole. A file of C# may have dozens.
func (e *Evaluator) exportedByAll(file *module.File, name string) value {
	return memo.Get(&e.opened, nameIn{file, name}, func() value { return e.searchOpened(file, name) })
}

func (e *Evaluator) searchOpened(file *module.File, name string) value {
	if file.Language.HasOneNamespace {
		if other := e.declarerOf(file, name); other != nil {
			return e.topLevel(other, name)
		}
		return nil
	}
	for _, export := range e.openedFor(file, name) {
		if export.Text != syntax.ExportAll {
			continue
		}
		if found := e.member(imported{from: file, name: export.X.Text}, name); found != nil {
			return found
		}
	}
	return nil
}

// openedFor may leave out those exports of a file that open no module with a name.
func (e *Evaluator) openedFor(file *module.File, name string) []*syntax.Node {
	if len(file.Exports) <= module.Few || file.Language.ModuleIsClass || name == "default" {
		return file.Exports
	}
	return memo.Get(&e.barrels, file.Path, func() *module.Index { return e.indexOpened(file) }).Pick(file.Exports, name)
}

func (e *Evaluator) indexOpened(file *module.File) *module.Index {
	index := &module.Index{}
	for i, export := range file.Exports {
		if export.Text != syntax.ExportAll {
			continue
		}
		path := e.loader.Resolve(file, export.X.Text)
		words, hasOthers := e.loader.Words(path)
		mayBePackage := path == "" || filepath.Base(path) == "__init__.py"
		if hasOthers || file.Language.HasSubmodules && mayBePackage {
			index.Open = append(index.Open, i)
			continue
		}
		for word := range words {
			index.Add(word, i)
		}
	}
	return index
}
