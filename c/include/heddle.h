/* Heddle's C interface.
 *
 * - Text is UTF-8, and ends in a NUL unless it comes with a length.
 * - A function that fails returns NULL, or a status other than `HEDDLE_OK`, and `heddle_error` says why.
 *   A NULL value makes a function fail in turn and keeps that error, so one check can cover several calls.
 * - Any other pointer has to be valid, and not yet freed.
 * - Free each value that you are returned. No function takes over a value that it is passed.
 * - One thread at a time may use a VM. Only `heddle_stop` may be called meanwhile.
 * - No panic leaves a function. A callback must not leave by `longjmp` or by a C++ exception. */

/* Generated from the sources of heddle-c. */

#ifndef HEDDLE_H
#define HEDDLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One virtual machine. Its globals last from one call to the next, and it stays usable after an error or a limit. */
typedef struct heddle_vm heddle_vm;

/* Keeps a guest value, or a compiled program, alive. It belongs to one VM. */
typedef struct heddle_value heddle_value;

/* A call that pauses at a limit or in `heddle_ask`. A VM can have many, and can be used while they are paused. */
typedef struct heddle_run heddle_run;

/* ---- Errors ---- */

/* How a call ended. */
typedef enum heddle_status {
    /* It succeeded. */
    HEDDLE_OK = 0,
    /* An exception was not caught. Syntax errors and failed conversions are exceptions too. */
    HEDDLE_EXCEPTION = 1,
    /* The time limit passed. */
    HEDDLE_TIME_LIMIT = 2,
    /* Live data outgrew the memory limit. */
    HEDDLE_MEMORY_LIMIT = 3,
    /* The fuel ran out. */
    HEDDLE_FUEL_LIMIT = 4,
    /* `heddle_stop` was called, or the run that a callback is in was freed. */
    HEDDLE_STOPPED = 5,
    /* The guest ended itself without an exception. */
    HEDDLE_EXITED = 6,
    /* A rule of this interface was broken. */
    HEDDLE_MISUSE = 7,
    /* Heddle met a bug of its own. The VM can only be freed. */
    HEDDLE_POISONED = 8,
    /* A run has paused at a limit. */
    HEDDLE_PAUSED = 9,
    /* A run has paused in `heddle_ask`. */
    HEDDLE_ASKED = 10
} heddle_status;

/* The status of the last call that failed. It and the texts below last until a callback starts or another call fails. */
heddle_status heddle_error(const heddle_vm *vm);

/* The class of its exception, or "". */
const char *heddle_error_class(const heddle_vm *vm);

/* What it says. */
const char *heddle_error_message(const heddle_vm *vm);

/* The lines that the language would print for it. */
const char *heddle_error_traceback(const heddle_vm *vm);

/* ---- Virtual machines, their limits and their grants ---- */

/* Heddle's version, such as "0.1.0". */
const char *heddle_version(void);

/* A VM for "python", "koskari", "kiwi" or "bare", or NULL if this build lacks that language.
 * It has no limits, and reaches nothing outside itself. */
heddle_vm *heddle_new(const char *language);

/* Frees a VM, and ends its runs. Its values and runs may be freed before or after. It does nothing from a callback. */
void heddle_free(heddle_vm *vm);

/* What a call may use. Zero means no limit. */
typedef struct heddle_limits {
    /* Wall-clock time. */
    double seconds;
    /* Bytes of live guest data. */
    size_t memory;
    /* Calls, passes of loops, and polls in built-in functions. */
    uint64_t fuel;
} heddle_limits;

/* Sets what each later call, or each stretch of a run, may use. */
heddle_status heddle_set_limits(heddle_vm *vm, heddle_limits limits);

/* Ends the call that is under way, or else the next, with `HEDDLE_STOPPED`. Any thread, or a signal handler, may call it. */
void heddle_stop(const heddle_vm *vm);

/* Takes output. The stream is 1 for standard output, and 2 for standard error. */
typedef void (*heddle_writer)(void *data, int stream, const char *bytes, size_t length);

/* Gives the source at a relative path such as "util.py" or "shapes/__init__.py", or NULL. It is copied at once. */
typedef const char *(*heddle_loader)(void *data, const char *path);

/* What guest code may reach. A field that is zero grants nothing. */
typedef struct heddle_grants {
    /* Passed to the two functions, which cannot call back into the VM. */
    void *data;
    /* Where output goes. */
    heddle_writer write;
    /* What imports ask first. */
    heddle_loader load;
    /* A folder whose files can be read, and which neither ".." nor a link leads out of. */
    const char *folder;
    /* Whether those can also be made, changed and removed. */
    bool writable;
    /* Whether the guest can read the clocks, and sleep. */
    bool clock;
    /* Whether it can have random bytes from the operating system. */
    bool entropy;
} heddle_grants;

/* Replaces what guest code may reach. */
heddle_status heddle_grant(heddle_vm *vm, heddle_grants grants);

/* ---- Values ---- */

/* Frees a value, or NULL. */
void heddle_value_free(heddle_value *value);

/* Another hold on the same value, as a callback needs to keep an argument. */
heddle_value *heddle_value_copy(const heddle_value *value);

/* The absent value. */
heddle_value *heddle_none(heddle_vm *vm);

/* A boolean. */
heddle_value *heddle_bool(heddle_vm *vm, bool truth);

/* An integer. */
heddle_value *heddle_int(heddle_vm *vm, int64_t number);

/* A float. */
heddle_value *heddle_float(heddle_vm *vm, double number);

/* A string. */
heddle_value *heddle_string(heddle_vm *vm, const char *text, size_t length);

/* Bytes. */
heddle_value *heddle_bytes(heddle_vm *vm, const void *bytes, size_t length);

/* A list of some values. */
heddle_value *heddle_list(heddle_vm *vm, const heddle_value *const *items, size_t count);

/* An empty dict. */
heddle_value *heddle_dict(heddle_vm *vm);

/* The sorts of value that C can take apart. */
typedef enum heddle_type {
    /* None of those below, or no value at all. */
    HEDDLE_OTHER = 0,
    /* The absent value. */
    HEDDLE_NONE = 1,
    /* A boolean. */
    HEDDLE_BOOL = 2,
    /* An integer of any size. */
    HEDDLE_INT = 3,
    /* A float. */
    HEDDLE_FLOAT = 4,
    /* A string. */
    HEDDLE_STRING = 5,
    /* Bytes, or an array of them. */
    HEDDLE_BYTES = 6,
    /* A list or a tuple. */
    HEDDLE_LIST = 7,
    /* A dict. */
    HEDDLE_DICT = 8
} heddle_type;

/* A value's sort. */
heddle_type heddle_type_of(heddle_vm *vm, const heddle_value *value);

/* Reads a boolean. */
heddle_status heddle_to_bool(heddle_vm *vm, const heddle_value *value, bool *result);

/* Reads an integer that fits. */
heddle_status heddle_to_int(heddle_vm *vm, const heddle_value *value, int64_t *result);

/* Reads a float, or an integer as one. */
heddle_status heddle_to_float(heddle_vm *vm, const heddle_value *value, double *result);

/* Reads a string, or bytes as they were when first read. The result ends in a NUL, and lasts until the value is freed.
 * `length` may be NULL. */
const char *heddle_to_string(heddle_vm *vm, const heddle_value *value, size_t *length);

/* The string that the language would print for any value. */
heddle_value *heddle_show(heddle_vm *vm, const heddle_value *value);

/* Reads how many items a container has. */
heddle_status heddle_length(heddle_vm *vm, const heddle_value *container, size_t *result);

/* A new list of what an iterable gives, which for a dict is its keys. */
heddle_value *heddle_items(heddle_vm *vm, const heddle_value *iterable);

/* The item at a position in a sequence. */
heddle_value *heddle_at(heddle_vm *vm, const heddle_value *sequence, size_t index);

/* The item with a key. */
heddle_value *heddle_item(heddle_vm *vm, const heddle_value *container, const heddle_value *key);

/* Stores an item under a key. */
heddle_status heddle_set_item(heddle_vm *vm, const heddle_value *container, const heddle_value *key, const heddle_value *item);

/* An attribute of an object. */
heddle_value *heddle_attribute(heddle_vm *vm, const heddle_value *object, const char *name);

/* ---- Programs, globals and calls ---- */

/* Runs a program, and gives the value of its last top-level expression statement. */
heddle_value *heddle_eval(heddle_vm *vm, const char *source);

/* Compiles a program, to be called any number of times with no arguments. Tracebacks give it this name. */
heddle_value *heddle_compile(heddle_vm *vm, const char *name, const char *source);

/* The same for text assembly that names the VM's language. It is verified, so any text is safe to run. */
heddle_value *heddle_assemble(heddle_vm *vm, const char *name, const char *assembly);

/* Reads a global, or else a builtin. */
heddle_value *heddle_get(heddle_vm *vm, const char *name);

/* Assigns a global. */
heddle_status heddle_set(heddle_vm *vm, const char *name, const heddle_value *value);

/* Calls a value, or runs a compiled program. */
heddle_value *heddle_call(heddle_vm *vm, const heddle_value *callee, const heddle_value *const *arguments, size_t count);

/* Calls a method of an object. */
heddle_value *heddle_call_method(heddle_vm *vm, const heddle_value *object, const char *name, const heddle_value *const *arguments, size_t count);

/* ---- C functions that guest code calls ---- */

/* It borrows its arguments, and can call back into the VM. It returns one of them, or a value that Heddle then frees.
 * If it returns NULL, the last error is raised in the guest. */
typedef heddle_value *(*heddle_function)(heddle_vm *vm, const heddle_value *const *arguments, size_t count, void *data);

/* Frees a function's data. It cannot call back into the VM. */
typedef void (*heddle_finalizer)(void *data);

/* Makes a C function a global. `finalizer` may be NULL. Otherwise it is called once: when the function is
 * collected, when the VM is freed, or at once if this fails. */
heddle_status heddle_register(heddle_vm *vm, const char *name, heddle_function function, void *data, heddle_finalizer finalizer);

/* Makes an exception the last error, and returns NULL for a callback to return. If the class is no global or
 * builtin, such as "ValueError", the guest gets a RuntimeError. */
heddle_value *heddle_raise(heddle_vm *vm, const char *class_name, const char *message);

/* ---- Runs that can pause ---- */

/* Like `heddle_call`, but nothing happens until the run is resumed. Callbacks then run on a stack of 2 MB,
 * of which each can count on 64 KB. */
heddle_run *heddle_start(heddle_vm *vm, const heddle_value *callee, const heddle_value *const *arguments, size_t count);

/* Goes on with a run. `answer`, which may be NULL, is for the `heddle_ask` that it has paused in.
 *
 * With `HEDDLE_OK` the result is the run's value, with `HEDDLE_ASKED` it is the question, and otherwise it is NULL.
 * With `HEDDLE_PAUSED`, `heddle_error` says which limit was met. Any other status means that the run has ended. */
heddle_status heddle_resume(heddle_vm *vm, heddle_run *run, const heddle_value *answer, heddle_value **result);

/* From a callback, pauses the run that it is in, and gives the answer. If it gives NULL, the callback should return that. */
heddle_value *heddle_ask(heddle_vm *vm, const heddle_value *question);

/* Frees a run that is not running, or NULL. If it has not ended, no more of its guest code runs, and the callbacks
 * that it is in fail with `HEDDLE_STOPPED` during the VM's next call. */
void heddle_run_free(heddle_run *run);

#ifdef __cplusplus
}
#endif

#endif
