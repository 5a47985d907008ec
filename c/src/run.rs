//! Runs that can pause.

use std::ptr::null_mut;

use heddle::embed::{Ask, Error, Handle, Progress, Run};

use crate::heddle_status::{self, *};
use crate::{Content, Failure, content, free, handle, handles, heddle_value, heddle_vm, outside, produce, put};

/// A call that pauses at a limit or in `heddle_ask`. A VM can have many, and can be used while they are paused.
pub struct heddle_run(Run<Handle>);

/// Like `heddle_call`, but nothing happens until the run is resumed. Callbacks then run on a stack of 2 MB,
/// of which each can count on 64 KB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_start(
    vm: *mut heddle_vm,
    callee: *const heddle_value,
    arguments: *const *const heddle_value,
    count: usize,
) -> *mut heddle_run {
    let run = outside(vm, |vm| {
        let (callee, arguments) = (content(callee)?.clone(), handles(arguments, count)?);
        vm.start(move |guest| callee.call(guest, arguments))
    });
    run.map_or(null_mut(), |run| Box::into_raw(Box::new(heddle_run(run))))
}

/// Goes on with a run. `answer`, which may be NULL, is for the `heddle_ask` that it has paused in.
///
/// With `HEDDLE_OK` the result is the run's value, with `HEDDLE_ASKED` it is the question, and otherwise it is NULL.
/// With `HEDDLE_PAUSED`, `heddle_error` says which limit was met. Any other status means that the run has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_resume(
    vm: *mut heddle_vm,
    run: *mut heddle_run,
    answer: *const heddle_value,
    result: *mut *mut heddle_value,
) -> heddle_status {
    let progress = outside(vm, |vm| {
        let heddle_run(run) = run.as_mut().ok_or_else(crate::null_value)?;
        if !answer.is_null() {
            run.answer(handle(answer)?.clone());
        }
        vm.resume(run)
    });
    let (status, value) = match progress {
        Ok(Progress::Done(value)) => (HEDDLE_OK, Some(value)),
        Ok(Progress::Asked(question)) => (HEDDLE_ASKED, question.downcast().ok().map(|question| *question)),
        Ok(Progress::Limit(limit)) => {
            (*vm).fail(Failure::new(Error::from(limit)));
            (HEDDLE_PAUSED, None)
        }
        Err(status) => (status, None),
    };
    put(result, value.filter(|_| !result.is_null()).map_or(null_mut(), |value| Content::Value(value).into_raw()));
    status
}

/// From a callback, pauses the run that it is in, and gives the answer. If it gives NULL, the callback should return that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_ask(vm: *mut heddle_vm, question: *const heddle_value) -> *mut heddle_value {
    produce(vm, |guest| guest.convert(Ask(handle(question)?.clone())))
}

/// Frees a run that is not running, or NULL. If it has not ended, no more of its guest code runs, and the callbacks
/// that it is in fail with `HEDDLE_STOPPED` during the VM's next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_run_free(run: *mut heddle_run) {
    free(run);
}
