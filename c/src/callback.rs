//! C functions that guest code calls.

use std::ffi::{c_char, c_void};
use std::panic::resume_unwind;
use std::ptr::{NonNull, from_ref};

use heddle::embed::{Error, Guest, Handle, Rest, Result};

use crate::{
    Access, Carried, Content, free, handle, heddle_status, heddle_value, heddle_vm, inside, misuse, produce, status,
    text,
};

/// It borrows its arguments, and can call back into the VM. It returns one of them, or a value that Heddle then frees.
/// If it returns NULL, the last error is raised in the guest.
pub type heddle_function = Option<
    unsafe extern "C" fn(
        vm: *mut heddle_vm,
        arguments: *const *const heddle_value,
        count: usize,
        data: *mut c_void,
    ) -> *mut heddle_value,
>;

/// Frees a function's data. It cannot call back into the VM.
pub type heddle_finalizer = Option<unsafe extern "C" fn(data: *mut c_void)>;

struct Callback {
    vm: *mut heddle_vm,
    function: heddle_function,
    data: *mut c_void,
    finalizer: heddle_finalizer,
}

impl Drop for Callback {
    fn drop(&mut self) {
        // SAFETY: the C program gave the function along with its data.
        self.finalizer.inspect(|finalize| unsafe { finalize(self.data) });
    }
}

impl Carried<Callback> {
    unsafe fn call(&self, guest: &mut Guest, arguments: Vec<Handle>) -> Result<Handle> {
        let Callback { vm, function, data, .. } = self.0;
        let function = function.expect("it was checked when it was registered");
        let values: Vec<_> = arguments.into_iter().map(|handle| heddle_value::new(Content::Value(handle))).collect();
        let pointers: Vec<_> = values.iter().map(from_ref).collect();

        (*vm).failure.take();
        (*vm).access.set(Access::Lent(NonNull::from(guest).cast()));
        let result = function(vm, pointers.as_ptr(), pointers.len(), data);
        (*vm).access.set(Access::Busy);

        let outcome = match (*vm).failure.take() {
            failure if result.is_null() => {
                Err(failure.map_or_else(|| misuse("the function returned NULL"), |failure| failure.error))
            }
            _ => handle(result).cloned(),
        };
        if !pointers.contains(&result.cast_const()) {
            free(result);
        }
        // Now that the C frames have gone, a panic from beneath them can go on.
        (*vm).panic.take().map_or(outcome, |payload| resume_unwind(payload))
    }
}

/// Makes a C function a global. `finalizer` may be NULL. Otherwise it is called once: when the function is
/// collected, when the VM is freed, or at once if this fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_register(
    vm: *mut heddle_vm,
    name: *const c_char,
    function: heddle_function,
    data: *mut c_void,
    finalizer: heddle_finalizer,
) -> heddle_status {
    let callback = Carried(Callback { vm, function, data, finalizer });
    status(inside(vm, |guest| {
        function.ok_or_else(|| misuse("the function is NULL"))?;
        guest.register(text(name)?, move |guest: &mut Guest, Rest(arguments)| callback.call(guest, arguments))
    }))
}

/// Makes an exception the last error, and returns NULL for a callback to return. If the class is no global or
/// builtin, such as "ValueError", the guest gets a RuntimeError.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn heddle_raise(
    vm: *mut heddle_vm,
    class_name: *const c_char,
    message: *const c_char,
) -> *mut heddle_value {
    produce(vm, |_| Err(Error::new(text(class_name)?, text(message)?)))
}

#[cfg(all(test, feature = "python"))]
mod tests {
    use std::ptr::{null, null_mut};

    use super::*;
    use crate::heddle_status::HEDDLE_POISONED;
    use crate::*;

    unsafe extern "C" fn relay(
        vm: *mut heddle_vm,
        arguments: *const *const heddle_value,
        _: usize,
        seen: *mut c_void,
    ) -> *mut heddle_value {
        let result = heddle_call(vm, *arguments, null(), 0);
        seen.cast::<heddle_status>().write(heddle_error(vm));
        assert!(heddle_none(vm).is_null());
        result
    }

    /// A panic that reached `relay` would abort the test.
    #[test]
    fn a_panic_goes_round_the_frames_of_a_callback() {
        let mut seen = heddle_status::HEDDLE_OK;
        // SAFETY: the pointers are valid, and the VM is freed last.
        unsafe {
            let vm = heddle_new(c"python".as_ptr());
            outside(vm, |vm| vm.register("bug", || -> () { panic!("oops") })).unwrap();
            heddle_register(vm, c"relay".as_ptr(), Some(relay), (&raw mut seen).cast(), None);
            assert_eq!(heddle_eval(vm, c"relay(bug)".as_ptr()), null_mut());
            assert_eq!((seen, heddle_error(vm)), (HEDDLE_POISONED, HEDDLE_POISONED));
            assert_eq!(text(heddle_error_message(vm)).unwrap(), "internal error: oops");
            heddle_free(vm);
        }
    }
}
