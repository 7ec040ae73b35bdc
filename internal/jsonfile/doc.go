// Package jsonfile reads, validates and edits JSON with positions.
package jsonfile
