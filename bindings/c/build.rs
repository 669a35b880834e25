//! Gives the shared library its versioned name, by which programs find it wherever it is installed.

include!("src/abi.rs");

fn main() {
    let is = |key, value| std::env::var(key).is_ok_and(|found| found == value);
    let link = "cargo::rustc-link-arg-cdylib=-Wl";
    if is("CARGO_CFG_TARGET_VENDOR", "apple") {
        println!("{link},-install_name,@rpath/libtaut_c.{TAUT_ABI_VERSION}.dylib");
    } else if is("CARGO_CFG_TARGET_FAMILY", "unix") {
        println!("{link},-soname,libtaut_c.so.{TAUT_ABI_VERSION}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
