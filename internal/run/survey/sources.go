package survey

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/extract"
	"github.com/dgx-lint/dgx-lint/internal/project/config"
	"github.com/dgx-lint/dgx-lint/internal/web/trace"
)

// Paths finds the files of another machine's stacks on this one, by the ends of their paths.
type Paths struct {
	// roots are the folders in which a file may be. A trace can name any file, so no other is read.
	roots []string

	mutex sync.Mutex
	known map[string]string
}

// NewPaths looks in the working directory and its repository, and in the folders above some paths, up to their projects.
func NewPaths(near []string) *Paths {
	p := &Paths{known: map[string]string{}}
	for _, path := range append([]string{"."}, near...) {
		dir := config.Absolute(path)
		project := ProjectOf(dir)
		for _, root := range []string{dir, project, config.Repository(dir)} {
			if info, err := os.Stat(root); err == nil && info.IsDir() && !slices.Contains(p.roots, root) {
				p.roots = append(p.roots, root)
			}
		}
	}
	return p
}

// ProjectOf returns the nearest folder from path up that has a project's file, or "".
func ProjectOf(path string) string {
	isMark := func(name string) bool {
		marks := []string{config.FileName, "package.json", "pyproject.toml", "pytest.ini", "setup.py", "pom.xml", "build.gradle", "build.gradle.kts"}
		return slices.Contains(marks, name) || strings.HasPrefix(name, "playwright.config.")
	}
	repository := config.Repository(path)
	for dir := config.Absolute(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if len(config.List(dir, isMark)) > 0 || repository != "" && dir == config.Absolute(repository) {
			return dir
		}
	}
	return ""
}

// stepsOf splits a path of any system.
func stepsOf(remote string) []string {
	return strings.FieldsFunc(remote, func(c rune) bool { return c == '/' || c == '\\' })
}

// IsMadeByLibrary reports whether a call is written in a dependency of the project.
func IsMadeByLibrary(c *trace.Call) bool { return len(c.Stack) > 0 && c.Stack[0].IsInLibrary() }

// Local returns the file here whose path has the longest end in common with a stack's, or "".
func (p *Paths) Local(remote string) string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	local, known := p.known[remote]
	if known || !extract.IsSource(remote) || (trace.Place{File: remote}).IsInLibrary() {
		return local
	}
	steps := stepsOf(remote)
	for i := 0; i < len(steps) && local == ""; i++ {
		for _, root := range p.roots {
			path := filepath.Join(append([]string{root}, steps[i:]...)...)
			if i == 0 && filepath.IsAbs(remote) && config.Within(root, remote) {
				path = remote
			}
			if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
				continue
			}
			if inside, _ := disk.Holds(root, path); inside {
				local = config.FromWorkingDir(path)
				break
			}
		}
	}
	p.known[remote] = local
	return local
}

// Files returns the files that Local has found so far.
func (p *Paths) Files() []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(p.known))), func(path string) bool { return path == "" })
}

// Folders returns the projects that hold the files of a run's calls, in which page objects are looked for.
func (p *Paths) Folders(r *Run) (folders []string) {
	seen := map[string]bool{"": true}
	for _, q := range r.Queries {
		for _, place := range q.Call.Stack {
			if local := p.Local(place.File); !seen[local] {
				seen[local] = true
				folders = append(folders, p.folderOf(local))
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

func (p *Paths) folderOf(file string) string {
	project := ProjectOf(file)
	for _, root := range p.roots {
		if project != "" && config.Within(root, project) {
			return config.FromWorkingDir(project)
		}
	}
	i := slices.IndexFunc(p.roots, func(root string) bool { return config.Within(root, file) })
	return config.FromWorkingDir(p.roots[i])
}

// Sources is the test code that a run's calls may have come from.
type Sources struct {
	*Paths
	byName     map[string]*extract.File
	candidates []*candidate
}

// NewSources indexes some files.
func NewSources(paths *Paths, files []*extract.File) *Sources {
	s := &Sources{Paths: paths, byName: map[string]*extract.File{}}
	for _, file := range files {
		s.byName[config.Absolute(file.Text.Name)] = file
		for i := range file.Locators {
			if c := newCandidate(file, i); c != nil {
				s.candidates = append(s.candidates, c)
			}
		}
	}
	return s
}

// Frame is a place of a stack, in a file that is here.
type Frame struct {
	File *extract.File
	Line int
	// Span is the name of the method that is called there, or else the line.
	Span source.Span
}

// Frames returns the part of a stack that is in the sources, innermost first.
func (s *Sources) Frames(stack []trace.Place) (frames []Frame) {
	for _, place := range stack {
		local := s.Local(place.File)
		file := s.byName[config.Absolute(local)]
		if local == "" || file == nil || place.Line < 1 {
			continue
		}
		span := file.Text.Line(place.Line)
		if place.Column > 0 {
			span.Start = file.Text.Offset16(place.Line, place.Column)
		} else {
			span.Start = span.End - len(strings.TrimLeft(file.Text.Text[span.Start:span.End], " \t"))
		}
		if end := strings.IndexByte(file.Text.Text[span.Start:span.End], '('); end > 0 {
			span.End = span.Start + end
		}
		frames = append(frames, Frame{File: file, Line: place.Line, Span: span})
	}
	return frames
}
