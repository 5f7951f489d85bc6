// Package core holds what the runtime's public packages share: the link flags,
// contexts, handle liveness, diagnostics, the tables of generated packages, and
// the building of ops.
//
// The public types are defined as core's (type Operation core.Op), so the
// runtime converts between them freely while users see no field or method of
// core. MLIR's objects are held as uintptr. Ptr methods check a handle before
// they give its address; functions that take an address trust it.
package core
