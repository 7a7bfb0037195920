package envelope

import (
	"fmt"
	"path"
	"strings"
	"time"
	"unicode"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// An Origin is the name of a source, without any folder, and the time of its last change.
type Origin struct {
	Name     string
	Modified time.Time
}

// originFor returns what a job that is about to begin will record, but for the hashes of files.
func (o Options) originFor(action Action) header.Origin {
	if o.Origin.Name == "" {
		return header.Origin{}
	}
	origin := header.Origin{IsKnown: true, Options: o.digest(action)}
	if !o.Strip {
		origin.Name, origin.Modified = o.Origin.Name, o.Origin.Modified
	}
	return origin
}

// digest is equal for two calls that ask for the same output, but for its format, which the output
// shows. Its text is in files, and must stay as it is.
func (o Options) digest(action Action) header.Digest {
	j := o.job(false)
	scheme := ""
	if j.Scheme.Named() {
		scheme = j.Scheme.String()
	}
	const format = "seal=%t scheme=%s regions=%v quality=%d strip=%t frame=%d"
	text := fmt.Appendf(nil, format, action == Sealing, scheme, j.Regions, j.Quality, j.Strip, j.Frame)
	return header.DigestOf(text)
}

// restoredOrigin returns the origin for a file that was written with some extension. Its name is
// one that can stand for nothing but a file in a folder, whoever made the record.
func restoredOrigin(restored mode.Restored, written string, isConverted bool) Origin {
	name := restored.Origin.Name
	isPath := name == "." || name == ".." || strings.ContainsAny(name, `/\`)
	if name == "" || isPath || strings.ContainsFunc(name, unicode.IsControl) {
		return Origin{}
	}
	if isConverted && !isSameFormat(restored.Origin.Format, imgio.Format(written)) {
		name = strings.TrimSuffix(name, path.Ext(name)) + "." + written
	}
	return Origin{Name: name, Modified: restored.Origin.Modified}
}

func isSameFormat(source, written imgio.Format) bool {
	return source == written || source == imgio.PNM && (written == imgio.PGM || written == imgio.PPM)
}
