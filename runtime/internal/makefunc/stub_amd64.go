package makefunc

const supported = true

// stub is the code of every function that Make returns. It is never called by this name.
func stub()

func stubAddress() uintptr
