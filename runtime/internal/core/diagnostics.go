package core

/*
#include "guard.h"
#include <mlir-c/Diagnostics.h>

typedef struct {
  uintptr_t location;
  MlirgoText message;
  int severity, isNote;
} Record;

// A Sink collects in C, so that no Go code runs under MLIR's diagnostic lock.
typedef struct {
  MlirDiagnosticHandlerID id;
  MlirgoText records;
} Sink;

// A message may name a type that is none. Jumping out to the guard around the
// whole call would leave MLIR's diagnostic lock held.
static void printMessage(MlirDiagnostic diagnostic, MlirgoText *message) {
  bool crashed;
  GUARDED(crashed, mlirDiagnosticPrint(diagnostic, mlirgoAppend, message));
  if (crashed)
    mlirgoAppend(mlirStringRefCreateFromCString("... (MLIR cannot print the rest)"), message);
}

static void record(Sink *sink, MlirDiagnostic diagnostic, int isNote) {
  Record r = {ADDRESS(mlirDiagnosticGetLocation(diagnostic)), {0}, mlirDiagnosticGetSeverity(diagnostic), isNote};
  printMessage(diagnostic, &r.message);
  mlirgoAppend(mlirStringRefCreate((const char *)&r, sizeof r), &sink->records);
}

static MlirLogicalResult collect(MlirDiagnostic diagnostic, void *sink) {
  record(sink, diagnostic, 0);
  for (intptr_t i = 0, n = mlirDiagnosticGetNumNotes(diagnostic); i < n; i++)
    record(sink, mlirDiagnosticGetNote(diagnostic, i), 1);
  return mlirLogicalResultSuccess();
}

static Sink *openSink(uintptr_t context) {
  Sink *sink = calloc(1, sizeof *sink);
  sink->id = mlirContextAttachDiagnosticHandler(AS(MlirContext, context), collect, sink, free);
  return sink;
}

static MlirgoText closeSink(uintptr_t context, Sink *sink) {
  MlirgoText records = sink->records;
  mlirContextDetachDiagnosticHandler(AS(MlirContext, context), sink->id);
  return records;
}
*/
import "C"

import (
	"slices"
	"strings"
	"unsafe"
)

// Severity has the values of MlirDiagnosticSeverity.
type Severity int

// The severities.
const (
	SeverityError Severity = iota
	SeverityWarning
	SeverityNote
	SeverityRemark
)

// Diagnostic is one of MLIR's diagnostics, copied out of its context.
type Diagnostic struct {
	Severity Severity
	Location string // as MLIR prints it
	Message  string
	Notes    []Diagnostic
}

// Capture runs f and returns the diagnostics that MLIR emitted meanwhile.
// Nothing else sees them. Calls may nest.
func (c *Context) Capture(f func()) []Diagnostic { return c.capture(func(uint64) { f() }) }

// capture tells f the ID of the handler that collects.
func (c *Context) capture(f func(sink uint64)) (diagnostics []Diagnostic) {
	context := C.uintptr_t(c.Ptr())
	sink := C.openSink(context)
	defer func() { diagnostics = c.takeDiagnostics(C.closeSink(context, sink)) }()
	f(uint64(sink.id))
	return nil
}

func (c *Context) takeDiagnostics(records C.MlirgoText) []Diagnostic {
	defer C.free(unsafe.Pointer(records.data))
	var all []Diagnostic
	for _, r := range unsafe.Slice((*C.Record)(unsafe.Pointer(records.data)), records.length/C.sizeof_Record) {
		d := Diagnostic{
			Severity: Severity(r.severity),
			Location: c.LocationText(uintptr(r.location)),
			Message:  withOurAdvice(TakeText(c, r.message)),
		}
		if r.isNote != 0 {
			parent := &all[len(all)-1]
			parent.Notes = append(parent.Notes, d)
		} else {
			all = append(all, d)
		}
	}
	return all
}

// withOurAdvice replaces advice that is for users of mlir-opt.
func withOurAdvice(message string) string {
	if fault, advice, _ := strings.Cut(message, ". If this is intended, please "); strings.Contains(advice, "-allow-unregistered-dialect") {
		return fault + ": import its generated package, or call Context.AllowUnregisteredDialects"
	}
	return message
}

// Run runs a step that depends on input, and shows its diagnostics to the
// user's handlers. If f returns false, Run returns an *mlir.Error with the message.
func (c *Context) Run(message string, f func() bool) error {
	var ok bool
	diagnostics := c.Capture(func() { ok = f() })
	c.Deliver(diagnostics)
	if ok {
		return nil
	}
	return Failure{Message: message, Diagnostics: diagnostics}.Err()
}

// Must runs a checked constructor. If f returns false, Must panics with the
// message and MLIR's diagnostics.
func (c *Context) Must(message string, f func() bool) {
	var ok bool
	if diagnostics := c.Capture(func() { ok = f() }); !ok {
		Failure{Message: message, Diagnostics: diagnostics}.Panic()
	}
}

// Deliver shows diagnostics to the user's handlers. These may do anything, even
// close the context, so call it when no raw address is needed any more.
func (c *Context) Deliver(diagnostics []Diagnostic) {
	for _, d := range diagnostics {
		for _, handler := range c.handlers {
			(*handler)(d)
		}
	}
}

// AddHandler registers a handler for [Context.Deliver] and returns its removal.
func (c *Context) AddHandler(handler func(Diagnostic)) (remove func()) {
	c.Ptr()
	c.handlers = append(c.handlers, &handler)
	return func() {
		// A copy, since a handler may remove itself during delivery.
		c.handlers = slices.DeleteFunc(slices.Clone(c.handlers), func(h *func(Diagnostic)) bool { return h == &handler })
	}
}
