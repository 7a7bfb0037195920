package seal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"filippo.io/age"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// An opened is an image with the marks of a seal.
type opened struct {
	mode.Known
	image *imgio.Image
}

func find(j mode.Job, f *mode.File) (mode.Opened, error) {
	m, err := f.Image()
	switch {
	case err != nil:
		return nil, err
	case !IsMarked(m):
		return nil, header.ErrNone
	}
	return opened{Known: mode.Known{Job: j, File: f, Says: sealedHeader(m)}, image: m}, checkSealVersion(m)
}

func (o opened) Intact() (bool, error) {
	_, damage := sealedPayload(o.image)
	return damage == nil, nil
}

func (o opened) Restore(_ context.Context, key *mode.Key) (mode.Restored, error) {
	seed, _ := key.Given.Seed()
	if seed == "" {
		return mode.Restored{}, fmt.Errorf("%w: the image was sealed with a seed", header.ErrWrongKey)
	}
	payload, err := sealedPayload(o.image)
	if err != nil {
		return mode.Restored{}, err
	}
	identity, err := age.NewScryptIdentity(seed)
	if err != nil {
		return mode.Restored{}, err
	}
	identity.SetMaxWorkFactor(mostWork)

	decrypting, size, err := age.DecryptReaderAt(bytes.NewReader(payload), int64(len(payload)), identity)
	if _, wrongSeed := errors.AsType[*age.NoIdentityMatchError](err); wrongSeed {
		return mode.Restored{}, header.ErrWrongKey
	} else if err != nil {
		return mode.Restored{}, fmt.Errorf("the sealed image cannot be opened, and may have %w: %w", mode.ErrEdited, err)
	}

	// age checks each 64 KiB as it comes, so nothing is written until the last has passed.
	plain := payload[:size]
	if err := decryptInPlace(plain, decrypting); err != nil {
		return mode.Restored{}, errSealEdited
	}
	extension, origin, file, found := unpack(plain, o.Says.Version)
	if !found {
		return mode.Restored{}, errSealEdited
	}

	o.Ignore("a sealed file needs only its seed", mode.OptionScheme, mode.OptionRegions, mode.OptionOriginalSize)
	restored := mode.Restored{Header: o.Says, File: file, Extension: mode.SafeExtension(extension)}
	restored.Origin = origin
	restored.Verified, restored.Identical = true, true
	return restored, nil
}

// decryptInPlace fills plain, which is also the memory that age reads from. That
// is safe because each piece of plaintext lies before its own ciphertext. The
// pieces are large because every call into age leaves a buffer behind as garbage.
func decryptInPlace(plain []byte, decrypting io.ReaderAt) error {
	const pieceSize = 4 << 20 // a whole number of age's chunks
	piece := make([]byte, min(pieceSize, len(plain)))
	for at := 0; at < len(plain); at += pieceSize {
		piece = piece[:min(pieceSize, len(plain)-at)]
		if n, err := decrypting.ReadAt(piece, int64(at)); n < len(piece) {
			return err
		}
		copy(plain[at:], piece)
	}
	return nil
}
