// Package source holds a text file as people save it: it hides the encoding
// from readers, restores it for writers, and turns offsets into positions.
package source

import (
	"bytes"
	"encoding/binary"
	"sync"
	"unicode/utf16"
)

// File is a decoded text file. It is safe to use from many goroutines.
type File struct {
	Name string
	// Text is UTF-8 with no byte order mark. Every offset counts its bytes.
	Text string

	// IsDamaged is set for UTF-16 that is not valid, of which Text has lost a part.
	IsDamaged bool

	mark []byte
	// utf16 is nil for UTF-8.
	utf16 byteOrder

	once  sync.Once
	index *index
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// Span is the bytes of a File's Text from Start up to End.
type Span struct{ Start, End int }

// Contains reports whether offset is in s or at its end, as a cursor can be.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset <= s.End }

// Decode reads UTF-8 or UTF-16, with or without a byte order mark.
func Decode(name string, data []byte) *File {
	f := &File{Name: name}
	markSize := 0
	switch {
	case bytes.HasPrefix(data, []byte{0xEF, 0xBB, 0xBF}):
		markSize = 3
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		markSize, f.utf16 = 2, binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		markSize, f.utf16 = 2, binary.BigEndian
	// JSON starts with an ASCII character, so a zero byte gives UTF-16 away.
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		f.utf16 = binary.LittleEndian
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		f.utf16 = binary.BigEndian
	}
	f.mark, data = bytes.Clone(data[:markSize]), data[markSize:]
	if f.utf16 == nil {
		f.Text = string(data)
		return f
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = f.utf16.Uint16(data[2*i:])
	}
	f.Text = string(utf16.Decode(units))
	f.IsDamaged = !bytes.Equal(f.Bytes()[markSize:], data)
	return f
}

// WithText returns a file of the same name and encoding that holds other text.
func (f *File) WithText(text string) *File {
	return &File{Name: f.Name, Text: text, mark: f.mark, utf16: f.utf16}
}

// Bytes returns the text in the encoding that the file was read in.
func (f *File) Bytes() []byte {
	data := bytes.Clone(f.mark)
	if f.utf16 == nil {
		return append(data, f.Text...)
	}
	for _, unit := range utf16.Encode([]rune(f.Text)) {
		data = f.utf16.AppendUint16(data, unit)
	}
	return data
}
