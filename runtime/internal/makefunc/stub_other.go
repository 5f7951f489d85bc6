//go:build !amd64

package makefunc

const supported = false

func stubAddress() uintptr { return 0 }
