/* The rest of the interface, and its misuse. */

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "heddle.h"

static heddle_vm *vm;
static heddle_value *kept[200];
static size_t kept_count;
static int finalized;
static heddle_status seen;

static heddle_value *keep(heddle_value *value) { return kept[kept_count++] = value; }
static heddle_value *eval(const char *source) { return keep(heddle_eval(vm, source)); }

static bool shows(const heddle_value *value, const char *expected) {
    const char *text = heddle_to_string(vm, keep(heddle_show(vm, value)), NULL);
    if (!text || strcmp(text, expected)) fprintf(stderr, "%s\n", text ? text : heddle_error_traceback(vm));
    return text && !strcmp(text, expected);
}

static bool fails(const void *result, heddle_status status, const char *part) {
    if (!strstr(heddle_error_traceback(vm), part)) fputs(heddle_error_traceback(vm), stderr);
    return !result && heddle_error(vm) == status && strstr(heddle_error_traceback(vm), part);
}

/* Does what its data says. */
static heddle_value *act(heddle_vm *same, const heddle_value *const *arguments, size_t count, void *data) {
    assert(same == vm && count == 1);
    heddle_value *result = NULL;
    if (!strcmp(data, "echo")) return (heddle_value *)arguments[0];
    if (!strcmp(data, "apply")) result = heddle_call(vm, arguments[0], NULL, 0);
    if (!strcmp(data, "ask")) result = heddle_ask(vm, arguments[0]);
    if (!strcmp(data, "meddle")) heddle_free(vm), heddle_set_limits(vm, (heddle_limits){0});
    seen = heddle_error(vm);
    return result;
}

static void finalize(void *data) { (void)data, finalized++; }

static const char *load(void *data, const char *path) {
    (void)data;
    assert(!heddle_none(vm) && heddle_error(vm) == HEDDLE_MISUSE);
    return strcmp(path, "util.py") ? NULL : "answer = 42";
}

static void check_values(void) {
    const heddle_value *items[] = {keep(heddle_none(vm)),        keep(heddle_bool(vm, true)),
                                   keep(heddle_int(vm, INT64_MIN)), keep(heddle_float(vm, 0.5)),
                                   keep(heddle_string(vm, "\xc3\xa9\0", 3)), keep(heddle_bytes(vm, "\xff", 1)),
                                   keep(heddle_list(vm, NULL, 0)),  keep(heddle_dict(vm))};
    heddle_value *list = keep(heddle_list(vm, items, 8));
    for (size_t index = 0; index < 8; index++) assert(heddle_type_of(vm, keep(heddle_at(vm, list, index))) == index + 1);
    assert(heddle_set_item(vm, items[7], items[3], items[1]) == HEDDLE_OK && heddle_set(vm, "all", list) == HEDDLE_OK);
    assert(shows(eval("all"), "[None, True, -9223372036854775808, 0.5, '\xc3\xa9\\x00', b'\\xff', [], {0.5: True}]"));
    assert(shows(keep(heddle_items(vm, items[7])), "[0.5]") && shows(keep(heddle_attribute(vm, items[3], "real")), "0.5"));
    assert(shows(keep(heddle_call_method(vm, keep(heddle_value_copy(list)), "index", items + 3, 1)), "3"));
    bool truth = false;
    size_t length;
    assert(heddle_to_bool(vm, keep(heddle_item(vm, items[7], items[3])), &truth) == HEDDLE_OK && truth);
    assert(!memcmp(heddle_to_string(vm, items[4], &length), "\xc3\xa9\0", 4) && length == 3);
    assert(!strcmp(heddle_to_string(vm, items[5], NULL), "\xff"));
    assert(heddle_to_int(vm, eval("2 ** 63"), NULL) == HEDDLE_EXCEPTION && !strcmp(heddle_error_class(vm), "OverflowError"));
}

static void check_errors(void) {
    assert(!heddle_new("cobol") && !heddle_new(NULL) && !heddle_eval(NULL, "1") && heddle_error(NULL) == HEDDLE_MISUSE);
    assert(fails(heddle_eval(vm, NULL), HEDDLE_MISUSE, "the text is NULL"));
    assert(fails(heddle_eval(vm, "'\xff'"), HEDDLE_EXCEPTION, "not UTF-8"));
    assert(fails(heddle_call(vm, heddle_get(vm, "absent"), NULL, 0), HEDDLE_EXCEPTION, "NameError"));
    assert(fails(heddle_compile(vm, "bad.py", "\n("), HEDDLE_EXCEPTION, "File \"bad.py\", line 2"));
    assert(fails(heddle_assemble(vm, "bad.hasm", "hasm 1\nlanguage python\nfunction main()\nPop\nend\n"), HEDDLE_EXCEPTION,
                 "stack underflow"));
    assert(fails(eval("import os\nos._exit(0)"), HEDDLE_EXITED, "status 0"));
    heddle_stop(vm);
    assert(fails(eval("while True: pass"), HEDDLE_STOPPED, "stopped"));
    assert(heddle_set_limits(vm, (heddle_limits){.seconds = -1}) == HEDDLE_MISUSE);
    assert(heddle_set_limits(vm, (heddle_limits){.seconds = 0.2, .memory = 8 << 20}) == HEDDLE_OK);
    assert(fails(eval("while True: pass"), HEDDLE_TIME_LIMIT, "time limit"));
    assert(fails(eval("bytes(10 ** 8)"), HEDDLE_MEMORY_LIMIT, "memory limit"));
    assert(heddle_set_limits(vm, (heddle_limits){0}) == HEDDLE_OK);
    heddle_vm *other = heddle_new("bare");
    assert(fails(heddle_show(vm, keep(heddle_dict(other))), HEDDLE_EXCEPTION, "another VM"));
    heddle_free(other);
}

static void check_grants(void) {
    assert(fails(eval("open('checks.c')"), HEDDLE_EXCEPTION, "PermissionError"));
    assert(heddle_grant(vm, (heddle_grants){.folder = "no such folder"}) == HEDDLE_EXCEPTION);
    assert(heddle_grant(vm, (heddle_grants){.load = load, .folder = "tests", .clock = true}) == HEDDLE_OK);
    assert(shows(eval("import time, util\nutil.answer, open('checks.c').read(2), time.time() > 0"), "(42, '/*', True)"));
    assert(fails(eval("open('../Cargo.toml')"), HEDDLE_EXCEPTION, "PermissionError"));
}

static void check_callbacks_and_runs(void) {
    static char *names[] = {"echo", "apply", "ask", "meddle", "nothing"};
    for (size_t index = 0; index < 5; index++) assert(heddle_register(vm, names[index], act, names[index], finalize) == HEDDLE_OK);
    assert(heddle_register(vm, "none", NULL, NULL, finalize) == HEDDLE_MISUSE && finalized == 1);
    assert(shows(eval("apply(lambda: apply(lambda: echo([1])))"), "[1]"));
    assert(fails(eval("apply(lambda: 1 / 0)"), HEDDLE_EXCEPTION, "ZeroDivisionError"));
    assert(fails(eval("def again(): apply(again)\nagain()"), HEDDLE_EXCEPTION, "RecursionError"));
    assert(fails(eval("meddle(0)"), HEDDLE_EXCEPTION, "cannot be called from a callback") && seen == HEDDLE_MISUSE);
    assert(fails(eval("nothing(0)"), HEDDLE_EXCEPTION, "returned NULL"));
    assert(fails(eval("ask(0)"), HEDDLE_EXCEPTION, "a run that can pause"));

    heddle_value *result, *asking = eval("lambda: apply(lambda: ask(1))");
    heddle_run *freed = heddle_start(vm, asking, NULL, 0), *left = heddle_start(vm, asking, NULL, 0);
    heddle_run *slow = heddle_start(vm, eval("lambda: apply(lambda: sum(n for n in range(1000)))"), NULL, 0);
    assert(heddle_resume(vm, freed, NULL, NULL) == HEDDLE_ASKED && heddle_resume(vm, left, NULL, NULL) == HEDDLE_ASKED);
    heddle_set_limits(vm, (heddle_limits){.fuel = 100});
    assert(heddle_resume(vm, slow, NULL, &result) == HEDDLE_PAUSED && !result && heddle_error(vm) == HEDDLE_FUEL_LIMIT);
    heddle_run_free(freed);
    assert(shows(eval("1"), "1") && seen == HEDDLE_STOPPED);
    while (heddle_resume(vm, slow, NULL, &result) == HEDDLE_PAUSED) {}
    assert(shows(keep(result), "499500") && heddle_resume(vm, slow, NULL, NULL) == HEDDLE_EXCEPTION);
    heddle_run_free(slow);

    heddle_free(vm);
    assert(seen == HEDDLE_STOPPED && finalized == 6);
    heddle_run_free(left);
}

int main(void) {
    vm = heddle_new("python");
    check_values();
    check_errors();
    check_grants();
    check_callbacks_and_runs();
    while (kept_count) heddle_value_free(kept[--kept_count]);
    puts(heddle_version());
    return 0;
}
