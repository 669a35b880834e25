/// The number at the end of the shared library's name. It grows whenever a compiled program would
/// no longer work with the library, so that such a program fails to load.
pub const TAUT_ABI_VERSION: u32 = 1;
