//! The classes that the core knows. Their methods come from the [`Language`].

use crate::object::*;

macro_rules! fixed_classes {
    ($($name:ident = $definition:expr;)*) => {
        $(
            #[doc = concat!("`", stringify!($definition), "`")]
            pub static $name: ClassDef = $definition.with_shape(ShapeId::$name);
        )*

        /// The classes that every VM makes first, so that their shapes have constant numbers.
        pub(super) static FIXED: &[&ClassDef] = &[$(&$name),*];

        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "it only numbers the classes")]
        enum Number {
            $($name,)*
        }

        #[allow(dead_code, reason = "not every class has a fast path")]
        impl ShapeId {
            $(pub const $name: Self = Self(Number::$name as u32);)*
        }
    };
}

fixed_classes! {
    OBJECT = ClassDef::ROOT;
    TYPE = ClassDef::primitive("type");
    NONE_TYPE = ClassDef::primitive("NoneType").sealed();
    NOT_IMPLEMENTED_TYPE = ClassDef::primitive("NotImplementedType").sealed();
    ELLIPSIS = ClassDef::primitive("ellipsis").sealed();
    INT = ClassDef::primitive("int");
    BOOL = ClassDef::primitive("bool").extends(&INT).sealed();
    FLOAT = ClassDef::primitive("float");
    STR = ClassDef::primitive("str");
    BYTES = ClassDef::primitive("bytes");
    BYTE_ARRAY = ClassDef::primitive("bytearray");
    TUPLE = ClassDef::primitive("tuple");
    LIST = ClassDef::primitive("list");
    DICT = ClassDef::primitive("dict");
    SET = ClassDef::primitive("set");
    FROZEN_SET = ClassDef::primitive("frozenset");
    RANGE = ClassDef::primitive("range").sealed();
    SLICE = ClassDef::core("slice").fields(Slice::FIELDS).sealed();
    FUNCTION = ClassDef::primitive("function").sealed();
    CODE = ClassDef::primitive("code").sealed();
    CELL = ClassDef::primitive("cell").sealed();
    METHOD = ClassDef::primitive("method").sealed();
    NATIVE = ClassDef::primitive("builtin_function_or_method").sealed();
    NATIVE_METHOD = ClassDef::primitive("method_descriptor").sealed();
    NATIVE_CLASS_METHOD = ClassDef::primitive("classmethod_descriptor").sealed();
    GENERATOR = ClassDef::primitive("generator").sealed();
    COROUTINE = ClassDef::primitive("coroutine").sealed();
    ASYNC_GENERATOR = ClassDef::primitive("async_generator").sealed();
    CONTINUATION = ClassDef::primitive("continuation").sealed();
    LIST_CURSOR = ClassDef::primitive("list_iterator").sealed();
    REVERSED_LIST_CURSOR = ClassDef::primitive("list_reverseiterator").sealed();
    TUPLE_CURSOR = ClassDef::primitive("tuple_iterator").sealed();
    STR_CURSOR = ClassDef::primitive("str_iterator").sealed();
    BYTES_CURSOR = ClassDef::primitive("bytes_iterator").sealed();
    BYTE_ARRAY_CURSOR = ClassDef::primitive("bytearray_iterator").sealed();
    RANGE_CURSOR = ClassDef::primitive("range_iterator").sealed();
    KEY_CURSOR = ClassDef::primitive("dict_keyiterator").sealed();
    VALUE_CURSOR = ClassDef::primitive("dict_valueiterator").sealed();
    ITEM_CURSOR = ClassDef::primitive("dict_itemiterator").sealed();
    SET_CURSOR = ClassDef::primitive("set_iterator").sealed();
    INDEXER = ClassDef::core("iterator").fields(Indexer::FIELDS).sealed();
    ENUMERATE = ClassDef::core("enumerate").fields(Enumerate::FIELDS);
    ZIP = ClassDef::core("zip").fields(Zip::FIELDS);
    PACKED_ARRAY = ClassDef::core("array").module("array").fields(PackedArray::FIELDS);
    TUPLE_FIELD = ClassDef::core("_tuplegetter").module("collections").fields(TupleField::FIELDS).sealed();
    ACCESSOR = ClassDef::core("getset_descriptor").fields(Accessor::FIELDS).sealed();
    SLOT = ClassDef::core("member_descriptor").fields(Slot::FIELDS).sealed();
    PROPERTY = ClassDef::core("property").fields(Property::FIELDS);
    STATIC_METHOD = ClassDef::core("staticmethod").fields(StaticMethod::FIELDS).with_attributes();
    CLASS_METHOD = ClassDef::core("classmethod").fields(ClassMethod::FIELDS).with_attributes();
    TRACEBACK = ClassDef::core("traceback").fields(Traceback::FIELDS).sealed();
}

macro_rules! exceptions {
    ($($name:ident = $text:literal $(+ $record:ident)? : $base:ident;)*) => {$(
        #[doc = concat!("`", $text, "`")]
        pub static $name: ClassDef = ClassDef::core($text).extends(&$base)$(.fields($record::FIELDS))?;
    )*};
}

/// The base of all exceptions.
pub static BASE_EXCEPTION: ClassDef = ClassDef::core("BaseException").fields(Exception::FIELDS).with_attributes();

exceptions! {
    KEYBOARD_INTERRUPT = "KeyboardInterrupt": BASE_EXCEPTION;
    GENERATOR_EXIT = "GeneratorExit": BASE_EXCEPTION;
    ESCAPE = "Escape" + Escape: BASE_EXCEPTION;
    EXCEPTION = "Exception": BASE_EXCEPTION;
    STOP_ITERATION = "StopIteration" + StopIteration: EXCEPTION;
    STOP_ASYNC_ITERATION = "StopAsyncIteration": EXCEPTION;
    ARITHMETIC_ERROR = "ArithmeticError": EXCEPTION;
    OVERFLOW_ERROR = "OverflowError": ARITHMETIC_ERROR;
    ZERO_DIVISION_ERROR = "ZeroDivisionError": ARITHMETIC_ERROR;
    ASSERTION_ERROR = "AssertionError": EXCEPTION;
    ATTRIBUTE_ERROR = "AttributeError" + AttributeError: EXCEPTION;
    BUFFER_ERROR = "BufferError": EXCEPTION;
    LOOKUP_ERROR = "LookupError": EXCEPTION;
    INDEX_ERROR = "IndexError": LOOKUP_ERROR;
    KEY_ERROR = "KeyError": LOOKUP_ERROR;
    MEMORY_ERROR = "MemoryError": EXCEPTION;
    NAME_ERROR = "NameError" + NameError: EXCEPTION;
    UNBOUND_LOCAL_ERROR = "UnboundLocalError": NAME_ERROR;
    RUNTIME_ERROR = "RuntimeError": EXCEPTION;
    NOT_IMPLEMENTED_ERROR = "NotImplementedError": RUNTIME_ERROR;
    RECURSION_ERROR = "RecursionError": RUNTIME_ERROR;
    SYSTEM_ERROR = "SystemError": EXCEPTION;
    TYPE_ERROR = "TypeError": EXCEPTION;
    VALUE_ERROR = "ValueError": EXCEPTION;
}
