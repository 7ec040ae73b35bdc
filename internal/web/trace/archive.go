package trace

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgx-lint/dgx-lint/internal/base/disk"
	"github.com/dgx-lint/dgx-lint/internal/base/source"
	"github.com/dgx-lint/dgx-lint/internal/base/words"
)

// The limits on one zip. Videos and screenshots are never read, and do not count.
const (
	maxEntries  = 200_000
	maxExpanded = 2 << 30
	// An entry past smallEntry may be at most maxRatio times its packed size. Real ones stay under 100.
	smallEntry = 16 << 20
	maxRatio   = 300
	// maxNested bounds a trace inside a blob report, which is unpacked into memory.
	maxNested = 512 << 20
)

// ErrNotATrace is wrapped by the error of a zip that holds something else.
var ErrNotATrace = errors.New("the zip holds no Playwright trace")

// ErrNoneKept is wrapped by the error of results without traces, whose run passed.
var ErrNoneKept = errors.New("the run passed and kept no trace; record some with trace: 'on' in Playwright's configuration")

// Ref names one trace, which is read only when it is asked for.
type Ref struct {
	// Path is a zip, or the folder of a trace that was never packed.
	Path string
	// Entry is the trace's name inside a blob report, or "".
	Entry string
	attempt
}

func (r Ref) String() string {
	if r.Entry == "" {
		return r.Path
	}
	return r.Path + "/" + r.Entry
}

// IsZip reports whether a path is named as a trace or a blob report is.
func IsZip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".zip") }

// Find lists the traces in a zip, or anywhere in a folder such as test-results or a report.
// A zip in a folder that is not a trace is passed over, and one that is damaged is listed, so that Read can say so.
func Find(root string) ([]Ref, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", root, disk.Cause(err))
	}
	if !info.IsDir() {
		return inZip(root)
	}
	var refs []Ref
	var hasPassed bool
	// The separator makes the walk follow a link to a folder at its start, as it does nowhere else.
	err = filepath.WalkDir(root+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		name = filepath.Clean(name)
		switch folder := (Ref{Path: filepath.Dir(name)}); {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git"):
			return filepath.SkipDir
		case !entry.Type().IsRegular():
		case filepath.Ext(name) == ".trace" && !slices.Contains(refs, folder):
			refs = append(refs, folder)
		case IsZip(name):
			found, err := inZip(name)
			if errors.Is(err, ErrNoneKept) {
				hasPassed = true
			} else if err != nil && !errors.Is(err, ErrNotATrace) && mayBeATrace(name) {
				found = []Ref{{Path: name}}
			}
			refs = append(refs, found...)
		}
		return nil
	})
	switch {
	case err != nil || len(refs) > 0:
		markAttempts(filepath.Clean(root), refs)
		return refs, err
	case hasPassed || resultsIn(root).hasPassed:
		return nil, fmt.Errorf("%s: %w", root, ErrNoneKept)
	}
	return nil, fmt.Errorf("%s: the folder holds no Playwright trace; record some with trace: 'on' in Playwright's configuration", root)
}

// mayBeATrace is false for a damaged zip among a trace's resources or a test's attachments, such as a download.
func mayBeATrace(name string) bool {
	folder := filepath.Base(filepath.Dir(name))
	return folder != "resources" && folder != "attachments"
}

func inZip(name string) (refs []Ref, err error) {
	file, err := openZip(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if holdsTrace(&file.Reader) {
		return []Ref{{Path: name}}, nil
	}
	if err := checkLimits(name, &file.Reader); err != nil {
		return nil, err
	}
	run := resultsOfBlob(&file.Reader)
	for _, entry := range file.File {
		if !IsZip(entry.Name) {
			continue
		}
		// An attachment that is no zip at all is not a damaged trace.
		if inner, err := nested(entry); err == nil && holdsTrace(inner) || err != nil && !errors.Is(err, zip.ErrFormat) {
			refs = append(refs, Ref{Path: name, Entry: entry.Name, attempt: run.attempts[entry.Name]})
		}
	}
	if refs == nil {
		return nil, fmt.Errorf("%s: %w", name, either(run.hasPassed, ErrNoneKept, ErrNotATrace))
	}
	return refs, nil
}

func openZip(name string) (*zip.ReadCloser, error) {
	file, err := zip.OpenReader(name)
	switch {
	case errors.Is(err, zip.ErrFormat) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("%s: the file is not a zip, or is cut off; copy or record the trace again", name)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath): // Nothing is unpacked, so any name will do.
		return nil, fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	return file, nil
}

func holdsTrace(z *zip.Reader) bool {
	return slices.ContainsFunc(z.File, func(f *zip.File) bool { return path.Ext(f.Name) == ".trace" && !strings.Contains(f.Name, "/") })
}

func nested(entry *zip.File) (*zip.Reader, error) {
	if entry.UncompressedSize64 > maxNested {
		return nil, fmt.Errorf("the trace is over the limit of %d MB for one inside a report", maxNested>>20)
	}
	packed, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	data, err := io.ReadAll(packed)
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(data), int64(len(data)))
}

// checkLimits trusts the stated sizes, since package zip fails an entry that runs past its own.
func checkLimits(name string, z *zip.Reader) error {
	if len(z.File) > maxEntries {
		return &source.LimitError{Name: name, Limit: "200,000 entries in a zip"}
	}
	var total uint64
	for _, entry := range z.File {
		switch path.Ext(entry.Name) {
		case ".jpeg", ".png", ".webm", ".webp":
			continue
		}
		size := entry.UncompressedSize64
		if size > smallEntry && size/maxRatio > entry.CompressedSize64 {
			limit := fmt.Sprintf("%d times its packed size for %s", maxRatio, words.Quote(entry.Name))
			return &source.LimitError{Name: name, Limit: limit}
		}
		// A report's traces are read one at a time.
		if !IsZip(entry.Name) {
			total += min(size, maxExpanded+1)
		}
		if total > maxExpanded {
			return &source.LimitError{Name: name, Limit: "2 GB once unpacked"}
		}
	}
	return nil
}

// Read reads the trace. Its error names the file.
func (r Ref) Read() (*Trace, error) {
	if _, isRetry := r.testFolder(); isRetry {
		r.wasRetried = true
	}
	if info, err := os.Stat(r.Path); err == nil && info.IsDir() {
		folder, err := os.OpenRoot(r.Path)
		if err != nil {
			return nil, err
		}
		defer folder.Close()
		return read(r.Path, folder.FS(), r.attempt)
	}
	file, err := openZip(r.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	z := &file.Reader
	if i := slices.IndexFunc(z.File, func(f *zip.File) bool { return f.Name == r.Entry }); r.Entry != "" && i >= 0 {
		if z, err = nested(z.File[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", r, err)
		}
	}
	if err := checkLimits(r.String(), z); err != nil {
		return nil, err
	}
	return read(r.String(), z, r.attempt)
}
