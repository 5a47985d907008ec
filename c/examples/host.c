/* Both uses of Heddle from C: running an untrusted script, and running a compiler's assembly. */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "heddle.h"

static void require(heddle_vm *vm, bool has_worked) {
    if (!has_worked) {
        fputs(heddle_error_traceback(vm), stderr);
        exit(1);
    }
}

static void write_output(void *data, int stream, const char *bytes, size_t length) {
    (void)data;
    fwrite(bytes, 1, length, stream == 1 ? stdout : stderr);
}

static heddle_value *with_tax(heddle_vm *vm, const heddle_value *const *arguments, size_t count, void *rate) {
    double price;
    if (count != 1) return heddle_raise(vm, "TypeError", "with_tax() takes one price");
    if (heddle_to_float(vm, arguments[0], &price) != HEDDLE_OK) return NULL;
    return heddle_float(vm, price * (1 + *(double *)rate));
}

static heddle_value *rank(heddle_vm *vm, const heddle_value *const *arguments, size_t count, void *data) {
    (void)data;
    return count == 1 ? heddle_ask(vm, arguments[0]) : heddle_raise(vm, "TypeError", "rank() takes one word");
}

static void call_a_script(heddle_vm *vm) {
    static double rate = 0.25;
    require(vm, heddle_register(vm, "with_tax", with_tax, &rate, NULL) == HEDDLE_OK);
    heddle_value *bill = heddle_eval(vm, "def bill(price):\n"
                                         "    print('billing', price)\n"
                                         "    return with_tax(price)\n"
                                         "bill");
    heddle_value *price = heddle_int(vm, 8);
    heddle_value *total = heddle_call(vm, bill, (const heddle_value *[]){price}, 1);
    double amount;
    require(vm, heddle_to_float(vm, total, &amount) == HEDDLE_OK);
    printf("total %g\n", amount);
    heddle_value_free(total);
    heddle_value_free(price);
    heddle_value_free(bill);

    if (!heddle_eval(vm, "bill('eight')")) printf("%s: %s\n", heddle_error_class(vm), heddle_error_message(vm));
    if (!heddle_eval(vm, "while True: pass")) printf("%s\n", heddle_error_message(vm));
}

static void answer_a_paused_script(heddle_vm *vm) {
    require(vm, heddle_register(vm, "rank", rank, NULL, NULL) == HEDDLE_OK);
    heddle_value *program = heddle_compile(vm, "sort.py", "' '.join(sorted(['three', 'a', 'to'], key=rank))");
    heddle_run *run = heddle_start(vm, program, NULL, 0);
    heddle_value *answer = NULL, *result;
    while (heddle_resume(vm, run, answer, &result) == HEDDLE_ASKED) {
        size_t length;
        require(vm, heddle_length(vm, result, &length) == HEDDLE_OK);
        heddle_value_free(result);
        heddle_value_free(answer);
        answer = heddle_int(vm, (int64_t)length);
    }
    const char *sorted = heddle_to_string(vm, result, NULL);
    require(vm, sorted);
    puts(sorted);
    heddle_value_free(result);
    heddle_value_free(answer);
    heddle_run_free(run);
    heddle_value_free(program);
}

static void run_assembly(void) {
    heddle_vm *vm = heddle_new("bare");
    heddle_value *program = heddle_assemble(vm, "answer.hasm",
                                            "hasm 1\n"
                                            "language bare\n"
                                            "function main()\n"
                                            "    Constant 6\n"
                                            "    Constant 7\n"
                                            "    Binary Mul\n"
                                            "    Return\n"
                                            "end\n");
    heddle_value *value = heddle_call(vm, program, NULL, 0);
    int64_t answer;
    require(vm, heddle_to_int(vm, value, &answer) == HEDDLE_OK);
    printf("assembly gives %" PRId64 "\n", answer);
    heddle_value_free(value);
    heddle_value_free(program);
    heddle_free(vm);
}

int main(void) {
    heddle_vm *vm = heddle_new("python");
    require(vm, heddle_grant(vm, (heddle_grants){.write = write_output}) == HEDDLE_OK);
    require(vm, heddle_set_limits(vm, (heddle_limits){.memory = 16 << 20, .fuel = 100000}) == HEDDLE_OK);
    call_a_script(vm);
    answer_a_paused_script(vm);
    heddle_free(vm);
    run_assembly();
    return 0;
}
