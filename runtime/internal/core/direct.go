package core

import "github.com/mlirgo/mlirgo/runtime/internal/native"

// addPrototypes lets ops of a name be built through native/direct.cpp, where that is possible.
func (c *Context) addPrototypes(name *OpName) {
	// A visiting Context is never closed, so nothing would free them.
	if name.prototypes == 0 && native.HasCXX && name.Registered && !c.visiting {
		prototypes := c.native.NewPrototypes(name.Text)
		c.AddDependent(func() { native.FreePrototypes(prototypes) })
		name.prototypes = prototypes
	}
}

// cachesProperties makes the context's propertyCache, where that is possible.
func (c *Context) cachesProperties() bool {
	if c.propertyCache == 0 && native.HasCXX && !c.visiting {
		cache := native.NewPropertyCache()
		c.AddDependent(func() { native.FreePropertyCache(cache) })
		c.propertyCache = cache
	}
	return c.propertyCache != 0
}
