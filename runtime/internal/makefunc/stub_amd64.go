package makefunc

const supported = true

// stub is the code of a function that Make returns. It is never called by this name.
//
//lint:ignore U1000 only assembly refers to it
func stub()

// integerStub is stub for a function with no float in a register, which saves a twentieth of a call.
//
//lint:ignore U1000 only assembly refers to it
func integerStub()

func stubAddress(hasFloats bool) uintptr
