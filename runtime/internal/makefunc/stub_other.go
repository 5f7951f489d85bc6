//go:build !amd64

package makefunc

const supported = false

func stubAddress(bool) uintptr { return 0 }
