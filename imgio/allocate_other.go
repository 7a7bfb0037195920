//go:build !linux

package imgio

func allocate(n int) []byte { return make([]byte, n) }
