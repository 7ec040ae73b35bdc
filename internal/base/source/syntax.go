package source

// SyntaxError says where and why a selector or an expression is invalid.
type SyntaxError struct {
	// Offset is the byte at fault.
	Offset  int
	Message string
	// Hint says what to write instead; it may be empty.
	Hint string
}

func (e *SyntaxError) Error() string { return e.Message }
