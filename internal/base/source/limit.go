package source

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// Limit is the greatest size of one kind of file.
type Limit struct {
	Megabytes int64
	// Of names the kind, as in "a page".
	Of string
}

var jsonLimit = Limit{Megabytes: 64, Of: "a JSON file"}

// ReadFile reads a JSON file within the limit for those.
func ReadFile(path string) ([]byte, error) { return jsonLimit.ReadFile(path) }

// ReadAll reads a JSON stream within the limit for those.
func ReadAll(name string, r io.Reader) ([]byte, error) { return jsonLimit.ReadAll(name, r) }

// CheckSize returns a *LimitError for a size above the limit for JSON files.
func CheckSize(name string, size int64) error { return jsonLimit.Check(name, size) }

// LimitError is the refusal of a file that is past a limit.
type LimitError struct{ Name, Limit string }

func (e *LimitError) Error() string { return fmt.Sprintf("%s: over the limit of %s", e.Name, e.Limit) }

// Bytes returns the limit in bytes.
func (l Limit) Bytes() int64 { return l.Megabytes << 20 }

// Check returns a *LimitError for a size above the limit.
func (l Limit) Check(name string, size int64) error {
	if size > l.Bytes() {
		return &LimitError{Name: name, Limit: fmt.Sprintf("%d MB for %s", l.Megabytes, l.Of)}
	}
	return nil
}

// ReadFile is os.ReadFile within the limit. It also reads a pipe, such as a shell's <(git show …).
func (l Limit) ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	size := int64(0)
	if info, err := f.Stat(); err == nil {
		size = info.Size()
	}
	return l.read(path, f, size)
}

// ReadAll is io.ReadAll within the limit.
func (l Limit) ReadAll(name string, r io.Reader) ([]byte, error) { return l.read(name, r, 0) }

func (l Limit) read(name string, r io.Reader, expectedSize int64) ([]byte, error) {
	if err := l.Check(name, expectedSize); err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(make([]byte, 0, expectedSize+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(r, l.Bytes()+1)); err != nil {
		return nil, err
	}
	return buffer.Bytes(), l.Check(name, int64(buffer.Len()))
}
