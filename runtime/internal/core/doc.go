// Package core holds what the runtime's public packages share: contexts, handles
// and their liveness, the scopes of callbacks, and building, changing and walking IR.
//
// The public types are defined as core's (type Operation core.Op), so the
// runtime converts between them freely while users see no field or method of
// core. Get and PtrIn check a handle before they give its address; functions
// that take an address of package native trust it.
package core
