package git

import (
	"bytes"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Older is what a file held in a commit.
type Older struct {
	// Path starts at the root, and has slashes.
	Path string
	// Data is nil for a file that was not there.
	Data []byte
}

// Wanted chooses the files of which the older versions are read.
type Wanted struct {
	// IsStaged compares the index, and not the working tree.
	IsStaged bool
	// Also has paths that are taken whether they have changed or not.
	Also  []string
	Keeps func(path string) bool
	// Limit is the most bytes of a file. One that had more is left out, as is one that Git lacks.
	Limit int64
}

// Older returns, in order, the files that may have changed since a commit, as they were then.
func (r *Repository) Older(commit string, w Wanted) (older []Older, err error) {
	blobs, err := r.changedBlobs(commit, w)
	if err != nil {
		return nil, err
	}
	var hashes, paths []string
	for _, path := range slices.Sorted(maps.Keys(blobs)) {
		switch {
		case !w.Keeps(path):
		case blobs[path] == "":
			older = append(older, Older{Path: path})
		default:
			hashes, paths = append(hashes, blobs[path]), append(paths, path)
		}
	}
	contents, err := r.blobs(hashes, w.Limit)
	for i, data := range contents {
		if data != nil {
			older = append(older, Older{Path: paths[i], Data: data})
		}
	}
	return older, err
}

// changedBlobs names the old content of each path, or has "" where that was no regular file.
func (r *Repository) changedBlobs(commit string, w Wanted) (map[string]string, error) {
	blobs, args := map[string]string{}, []string{"--raw", "--no-renames", "--ignore-submodules", commit, "--"}
	var untracked []string
	var listErr error
	var listing sync.WaitGroup
	if w.IsStaged {
		args = slices.Insert(args, 0, "--cached")
	} else {
		listing.Go(func() { untracked, listErr = r.untracked() })
	}
	fields, err := r.List("diff-index", args...)
	listing.Wait()
	for _, path := range w.Also {
		blobs[path] = commit + ":" + path
	}
	for _, path := range untracked {
		blobs[path] = ""
	}
	for entry := range slices.Chunk(fields, 2) {
		// The fields start with the old mode, the new mode and the old blob.
		if about := strings.Fields(entry[0]); strings.HasPrefix(about[0], ":100") {
			blobs[entry[1]] = about[2]
		} else {
			blobs[entry[1]] = ""
		}
	}
	return blobs, errors.Join(err, listErr)
}

// blobs returns the content of each blob. It is nil for one that Git lacks, or that has more bytes than a limit.
func (r *Repository) blobs(hashes []string, limit int64) ([][]byte, error) {
	contents := make([][]byte, len(hashes))
	if len(hashes) == 0 {
		return nil, nil
	}
	sizes, err := r.Run(strings.Join(hashes, "\n")+"\n", "cat-file", "--batch-check=%(objectsize)")
	if err != nil {
		return nil, err
	}
	var wanted []int
	var names strings.Builder
	for i, line := range strings.Split(strings.TrimSpace(string(sizes)), "\n") {
		if size, err := strconv.ParseInt(line, 10, 64); err == nil && size <= limit {
			wanted = append(wanted, i)
			names.WriteString(hashes[i] + "\n")
		}
	}
	output, err := r.Run(names.String(), "cat-file", "--batch=%(objectsize)")
	for _, i := range wanted {
		line, rest, _ := bytes.Cut(output, []byte("\n"))
		size, _ := strconv.Atoi(string(line))
		if size >= len(rest) {
			break // Git has failed.
		}
		contents[i], output = rest[:size:size], rest[size+1:]
	}
	return contents, err
}
