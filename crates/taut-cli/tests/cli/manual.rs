//! Runs the `console` examples of the README and the manual, and compares what they print.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{Folder, command};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Whether text is as a page shows it, where `…` stands for anything.
fn matches(shown: &str, text: &str) -> bool {
    let Some((start, shown)) = shown.split_once('…') else { return shown == text };
    let Some(text) = text.strip_prefix(start) else { return false };
    (0..=text.len()).filter_map(|skipped| text.get(skipped..)).any(|rest| matches(shown, rest))
}

/// Both streams, as a terminal shows them.
fn printed(folder: &Folder, line: &str) -> String {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = {
        let mut command = command(folder.0.path(), line);
        command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap()
    };
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    child.wait().unwrap();
    text
}

/// Runs a page's examples in order, beside a copy of the example maps. Returns their number.
fn check(page: &Path) -> usize {
    let folder = Folder::with(&[]);
    fs::create_dir_all(folder.file("examples/maps")).unwrap();
    for map in root().join("examples/maps").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(map.path(), folder.file("examples/maps").join(map.file_name())).unwrap();
    }
    let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
    let mut count = 0;
    for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let arguments = ["taut ", "cargo run --release -- "].map(|start| line.strip_prefix(start));
        let text = match (arguments.into_iter().flatten().next(), line.strip_prefix("cat ")) {
            (Some(arguments), _) => printed(&folder, arguments),
            (_, Some(file)) if folder.file(file).exists() => folder.read(file),
            // A file that a page shows before using it.
            (_, Some(file)) => {
                fs::write(folder.file(file), shown).unwrap();
                continue;
            }
            _ => continue,
        };
        let page = page.display();
        assert!(matches(shown.trim_end(), text.trim_end()), "{page}: `{line}` prints:\n{text}");
        count += 1;
    }
    count
}

#[test]
fn the_examples_print_what_the_pages_show() {
    let pages = root().join("docs").read_dir().unwrap().map(|page| page.unwrap().path());
    let pages = pages.chain([root().join("README.md")]);
    let pages = pages.filter(|page| page.is_file() && page.extension() == Some("md".as_ref()));
    assert!(pages.map(|page| check(&page)).sum::<usize>() > 10);
}

#[test]
fn every_option_is_in_the_manual() {
    let manual = ["command", "formats"].map(|page| root().join(format!("docs/{page}.md")));
    let manual = manual.map(|page| fs::read_to_string(page).unwrap()).concat();
    for name in ["path", "batch", "matrix", "crowd", "bench", "info", "convert", "generate"] {
        let help = Folder::with(&[]).run(&format!("{name} --help")).exits(0).out;
        let options = help.lines().filter_map(|line| line.split_whitespace().next());
        for option in options.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(&format!("`{option}")), "{name} {option}");
        }
    }
}
