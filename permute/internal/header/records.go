// Frozen: this file defines how the "Hidden records" of docs/format.md are
// packed and encrypted.

package header

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"fmt"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// Records are what travels encrypted in the header: the original's metadata,
// and whatever else is needed to bring the original back.
type Records []imgio.Chunk

// A record is a type, a length, and that many bytes.
const (
	recordTypeSize   = 4
	recordPrefixSize = recordTypeSize + 4
)

var errDamagedRecords = fmt.Errorf("the header's metadata is %w", imgio.ErrMalformed)

// AEAD returns AES-256-GCM under the key's secret for a purpose. It puts a random nonce before
// the ciphertext.
func AEAD(key permute.Key, purpose string) cipher.AEAD {
	// Neither step can fail, since the key has a size that AES takes.
	secret := key.Subkey(purpose)
	block, _ := aes.NewCipher(secret[:])
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}

const recordsPurpose = "metadata"

func (list Records) encrypt(key permute.Key) []byte {
	var plain []byte
	for _, record := range list {
		plain = append(plain, record.Type...)
		plain = binary.BigEndian.AppendUint32(plain, uint32(len(record.Data)))
		plain = append(plain, record.Data...)
	}
	return AEAD(key, recordsPurpose).Seal(nil, nil, plain, nil)
}

func decryptRecords(key permute.Key, data []byte) (Records, error) {
	if len(data) == 0 {
		return nil, nil
	}
	plain, err := AEAD(key, recordsPurpose).Open(nil, nil, data, nil)
	if err != nil {
		return nil, errDamagedRecords
	}

	var list Records
	for len(plain) > 0 {
		if len(plain) < recordPrefixSize {
			return nil, errDamagedRecords
		}
		recordType := string(plain[:recordTypeSize])
		length := binary.BigEndian.Uint32(plain[recordTypeSize:])
		plain = plain[recordPrefixSize:]
		if int64(length) > int64(len(plain)) {
			return nil, errDamagedRecords
		}
		list = append(list, imgio.Chunk{Type: recordType, Data: plain[:length]})
		plain = plain[length:]
	}
	return list, nil
}

// Find returns the data of the first record of a type.
func (list Records) Find(recordType string) (data []byte, found bool) {
	for _, record := range list {
		if record.Type == recordType {
			return record.Data, true
		}
	}
	return nil, false
}

// Cut returns the data of all records of a type, and the other records.
func (list Records) Cut(recordType string) (data [][]byte, others Records) {
	for _, record := range list {
		if record.Type == recordType {
			data = append(data, record.Data)
		} else {
			others = append(others, record)
		}
	}
	return data, others
}

// Size returns how many bytes the records take before they are encrypted.
func (list Records) Size() int { return imgio.Metadata(list).Size() + recordPrefixSize*len(list) }
