//! The built-in exception classes that the core does not define.

use heddle::ClassDef;
use heddle::classes::*;

use super::details::{ImportError, ImportErrorMembers, SystemExit, SystemExitMembers};
use super::group::{Group, GroupMembers};
use super::os::{OsError, OsErrorMembers};
use super::syntax::{SyntaxError, SyntaxErrorMembers};
use super::unicode::{CodecFault, CodecFaultMembers};
use crate::lang::python::objects::Subscriptable;

macro_rules! hierarchy {
    ($($name:ident = $text:literal : $base:ident $(+ $record:ident, $($members:ident),+)?;)*) => {
        $(pub(crate) static $name: ClassDef =
            ClassDef::new($text).extends(&$base)$(.fields($record::FIELDS).members(&[$($members::ALL),+]))?;)*

        /// Every exception class in `builtins` but `ExceptionGroup`, which has two bases.
        pub(super) const ALL: &[&ClassDef] = &[
            &BASE_EXCEPTION, &KEYBOARD_INTERRUPT, &GENERATOR_EXIT, &EXCEPTION, &STOP_ITERATION, &STOP_ASYNC_ITERATION,
            &ARITHMETIC_ERROR, &OVERFLOW_ERROR, &ZERO_DIVISION_ERROR, &ASSERTION_ERROR, &ATTRIBUTE_ERROR, &BUFFER_ERROR,
            &LOOKUP_ERROR, &INDEX_ERROR, &KEY_ERROR, &MEMORY_ERROR, &NAME_ERROR, &UNBOUND_LOCAL_ERROR, &RUNTIME_ERROR,
            &NOT_IMPLEMENTED_ERROR, &RECURSION_ERROR, &SYSTEM_ERROR, &TYPE_ERROR, &VALUE_ERROR,
            $(&$name),*
        ];
    };
}

hierarchy! {
    BASE_EXCEPTION_GROUP = "BaseExceptionGroup": BASE_EXCEPTION + Group, GroupMembers, Subscriptable;
    SYSTEM_EXIT = "SystemExit": BASE_EXCEPTION + SystemExit, SystemExitMembers;
    EOF_ERROR = "EOFError": EXCEPTION;
    REFERENCE_ERROR = "ReferenceError": EXCEPTION;
    FLOATING_POINT_ERROR = "FloatingPointError": ARITHMETIC_ERROR;
    FINALIZATION_ERROR = "PythonFinalizationError": RUNTIME_ERROR;

    IMPORT_ERROR = "ImportError": EXCEPTION + ImportError, ImportErrorMembers;
    MODULE_NOT_FOUND_ERROR = "ModuleNotFoundError": IMPORT_ERROR;

    SYNTAX_ERROR = "SyntaxError": EXCEPTION + SyntaxError, SyntaxErrorMembers;
    INDENTATION_ERROR = "IndentationError": SYNTAX_ERROR;
    TAB_ERROR = "TabError": INDENTATION_ERROR;

    UNICODE_ERROR = "UnicodeError": VALUE_ERROR;
    UNICODE_ENCODE_ERROR = "UnicodeEncodeError": UNICODE_ERROR + CodecFault, CodecFaultMembers;
    UNICODE_DECODE_ERROR = "UnicodeDecodeError": UNICODE_ERROR + CodecFault, CodecFaultMembers;
    UNICODE_TRANSLATE_ERROR = "UnicodeTranslateError": UNICODE_ERROR + CodecFault, CodecFaultMembers;

    OS_ERROR = "OSError": EXCEPTION + OsError, OsErrorMembers;
    BLOCKING_IO_ERROR = "BlockingIOError": OS_ERROR;
    CHILD_PROCESS_ERROR = "ChildProcessError": OS_ERROR;
    CONNECTION_ERROR = "ConnectionError": OS_ERROR;
    BROKEN_PIPE_ERROR = "BrokenPipeError": CONNECTION_ERROR;
    CONNECTION_ABORTED_ERROR = "ConnectionAbortedError": CONNECTION_ERROR;
    CONNECTION_REFUSED_ERROR = "ConnectionRefusedError": CONNECTION_ERROR;
    CONNECTION_RESET_ERROR = "ConnectionResetError": CONNECTION_ERROR;
    FILE_EXISTS_ERROR = "FileExistsError": OS_ERROR;
    FILE_NOT_FOUND_ERROR = "FileNotFoundError": OS_ERROR;
    INTERRUPTED_ERROR = "InterruptedError": OS_ERROR;
    IS_A_DIRECTORY_ERROR = "IsADirectoryError": OS_ERROR;
    NOT_A_DIRECTORY_ERROR = "NotADirectoryError": OS_ERROR;
    PERMISSION_ERROR = "PermissionError": OS_ERROR;
    PROCESS_LOOKUP_ERROR = "ProcessLookupError": OS_ERROR;
    TIMEOUT_ERROR = "TimeoutError": OS_ERROR;

    WARNING = "Warning": EXCEPTION;
    BYTES_WARNING = "BytesWarning": WARNING;
    DEPRECATION_WARNING = "DeprecationWarning": WARNING;
    ENCODING_WARNING = "EncodingWarning": WARNING;
    FUTURE_WARNING = "FutureWarning": WARNING;
    IMPORT_WARNING = "ImportWarning": WARNING;
    PENDING_DEPRECATION_WARNING = "PendingDeprecationWarning": WARNING;
    RESOURCE_WARNING = "ResourceWarning": WARNING;
    RUNTIME_WARNING = "RuntimeWarning": WARNING;
    SYNTAX_WARNING = "SyntaxWarning": WARNING;
    UNICODE_WARNING = "UnicodeWarning": WARNING;
    USER_WARNING = "UserWarning": WARNING;
}
